#include "client/bridge/program.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "client/base/locale.h"
#include "common/base/text.h"

char **program_split_command(const char *command)
{
    char **argv = NULL;

    if (strchr(command, '/') && g_file_test(command, G_FILE_TEST_IS_REGULAR))
        return g_strdupv((char *[]){(char *)command, NULL});
    g_shell_parse_argv(command, NULL, &argv, NULL);
    return argv;
}

void program_remark(const Program *program, const char *line)
{
    if (!program->quiet)
        program_warn(program, "  %s", line);
}

void program_warn(const Program *program, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *sentence = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (program->log < 0)
        locale_print(stderr, "%s", sentence);
    else
        dprintf(program->log, "%s\n", sentence);
}

char *program_log_tail(int log, size_t bytes)
{
    g_autofree char *raw = g_malloc0(bytes + 1);
    const off_t size = lseek(log, 0, SEEK_END);
    const ssize_t count = pread(log, raw, bytes, MAX(size - (off_t)bytes, 0));
    g_autofree char *valid = g_strdelimit(g_utf8_make_valid(raw, MAX(count, 0)), "\t\r", ' ');
    g_auto(GStrv) lines = g_strsplit(g_strchomp(valid), "\n", -1);

    for (char **line = lines; *line; line++) {
        g_autofree char *unsafe = *line;

        *line = text_safe(unsafe, bytes);
    }
    return g_strjoinv("\n", lines);
}
