#include "common/computer/large.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20 };

void *large_new(size_t size)
{
    const size_t whole = (size + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
    void *memory = aligned_alloc(HUGE_PAGE, whole);

    if (!memory)
        g_error("no memory for the computer's tables");
    madvise(memory, whole, MADV_HUGEPAGE);
    return memset(memory, 0, size);
}
