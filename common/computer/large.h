/* Memory for the computer's tables, which it reads at random. */
#ifndef INAROW_COMMON_COMPUTER_LARGE_H
#define INAROW_COMMON_COMPUTER_LARGE_H

#include <stddef.h>

enum { CACHE_LINE = 64 };

/* Zeroed, and in huge pages where the kernel has them. To be freed with free(). */
void *large_new(size_t size);

#endif
