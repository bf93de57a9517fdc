/* Runs the fuzz target on the saved corpus, with any compiler. */
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/fuzz/target.h"

int main(void)
{
    g_autoptr(GDir) corpus = g_dir_open(TEST_DATA "/corpus", 0, NULL);
    int count = 0;

    for (const char *name; corpus && (name = g_dir_read_name(corpus)); count++) {
        g_autofree char *path = g_build_filename(TEST_DATA "/corpus", name, NULL);
        g_autofree char *bytes = NULL;
        gsize size = 0;

        if (!g_file_get_contents(path, &bytes, &size, NULL))
            return EXIT_FAILURE;
        LLVMFuzzerTestOneInput((const uint8_t *)bytes, size);
    }
    printf("fuzz corpus: %d inputs\n", count);
    return count > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
