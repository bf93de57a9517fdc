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

/* Any other argument is a manager's, and is ignored. */
static const char *answer_to(const char *flag)
{
    if (g_strcmp0(flag, "--version") == 0)
        return "pbrain-inarow " PACKAGE_VERSION;
    if (g_strcmp0(flag, "--help") == 0 || g_strcmp0(flag, "-h") == 0)
        return "pbrain-inarow reads Gomocup commands, such as START 15; see pbrain-inarow(6).";
    return NULL;
}

int main(int argc, char **argv)
{
    if (argc > 1 && answer_to(argv[1]))
        return puts(answer_to(argv[1])) < 0 ? EXIT_FAILURE : EXIT_SUCCESS;

    g_autoptr(GString) line = g_string_new(NULL);
    g_autoptr(GString) answer = g_string_new(NULL);
    Brain *brain = brain_new((uint64_t)g_get_real_time());

    while (read_line(line) && brain_take(brain, line->str, g_string_truncate(answer, 0)))
        if (answer->len > 0 && (puts(answer->str) < 0 || fflush(stdout) != 0))
            break;
    brain_free(brain);
    return EXIT_SUCCESS;
}
