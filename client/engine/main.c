/* pbrain-inarow: the hard computer, for any manager of Gomocup engines. */
#include <stdio.h>
#include <stdlib.h>

#include "client/engine/brain.h"

enum { LINE_LENGTH_MAX = 1024 };

/* It ends in CR or LF, and what is past the limit is dropped. False at the end of input. */
static bool read_line(GString *line)
{
    int byte = 0;

    g_string_truncate(line, 0);
    while ((byte = getchar()) != EOF && byte != '\n' && byte != '\r')
        if (line->len < LINE_LENGTH_MAX)
            g_string_append_c(line, (char)byte);
    return byte != EOF || line->len > 0;
}

int main(int argc, char **argv G_GNUC_UNUSED)
{
    if (argc > 1)
        fputs("pbrain-inarow takes no flags. It reads Gomocup commands, such as START 15; see "
              "pbrain-inarow(6).\n",
              stderr);

    g_autoptr(GString) line = g_string_new(NULL);
    g_autoptr(GString) answer = g_string_new(NULL);
    Brain *brain = brain_new((uint64_t)g_get_real_time());

    while (read_line(line) && brain_take(brain, line->str, g_string_truncate(answer, 0)))
        if (answer->len > 0 && (puts(answer->str) < 0 || fflush(stdout) != 0))
            break;
    brain_free(brain);
    return EXIT_SUCCESS;
}
