#include "server/config/file.h"

#include <stdio.h>
#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"

enum { FILE_BYTES_MAX = 1 << 20 };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

static char *trim(char *text)
{
    const char *start = text;
    size_t length = strlen(text);

    text_trim(&start, &length);
    memmove(text, start, length);
    text[length] = '\0';
    return text;
}

static bool is_comment(const char *text)
{
    return !*text || *text == '#' || g_str_has_prefix(text, "＃");
}

static bool ends_in_space(const char *start, const char *end)
{
    const char *last = g_utf8_find_prev_char(start, end);

    return last && g_unichar_isspace(g_utf8_get_char_validated(last, end - last));
}

/* Cuts off quotes, or a comment. NULL if a quote is not closed or more than a comment follows. */
static char *unwrap(char *value)
{
    static const char *const quotes[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}};

    for (size_t i = 0; i < G_N_ELEMENTS(quotes); i++) {
        if (!g_str_has_prefix(value, quotes[i][0]))
            continue;
        char *inner = value + strlen(quotes[i][0]);
        char *close = strstr(inner, quotes[i][1]);
        if (!close || !is_comment(trim(close + strlen(quotes[i][1]))))
            return NULL;
        *close = '\0';
        return inner;
    }
    for (char *at = value; *at; at++)
        if (*at == '#' && (at == value || ends_in_space(value, at)))
            *at = '\0';
    return trim(value);
}

/* Ends the name at the first equals sign, of either width, and returns what follows it. */
static char *split(char *line)
{
    char *plain = strchr(line, '=');
    char *wide = strstr(line, "＝");
    char *sign = wide && (!plain || wide < plain) ? wide : plain;

    if (!sign)
        return NULL;
    char *rest = g_utf8_next_char(sign);
    *sign = '\0';
    return trim(rest);
}

static bool read_line(Settings *settings, char *line, const char *directory, GError **error)
{
    line = trim(line);
    if (is_comment(line))
        return true;
    char *rest = split(line);
    if (!rest)
        return problem(error, "\"%.80s\" is not of the form name = value", line);
    g_autofree char *name = g_strdelimit(text_fold(line), "_", '-');
    const Setting *setting = settings_find(name);
    if (!setting)
        return problem(error, "there is no setting \"%.80s\"", name);
    const char *value = unwrap(rest);
    if (!value)
        return problem(error, "the quotes around the value of %s do not match", name);
    return settings_set(settings, setting, value, directory, error);
}

static char *read_text(const char *path, GError **error)
{
    g_autoptr(FILE) file = fopen(path, "re");
    g_autofree char *bytes = g_malloc0(FILE_BYTES_MAX + 2);
    const size_t length = file ? fread(bytes, 1, FILE_BYTES_MAX + 1, file) : 0;
    const char *marked = text_encoding_by_mark(bytes, length);
    gsize size = 0;

    if (!file || ferror(file)) {
        problem_errno(error, "cannot read %s", path);
        return NULL;
    }
    if (length > FILE_BYTES_MAX) {
        problem(error, "%s is larger than the limit of 1 MiB", path);
        return NULL;
    }
    g_autofree char *text =
        g_convert(bytes, (gssize)length, "UTF-8", marked ? marked : "UTF-8", NULL, &size, NULL);
    if (text && strlen(text) == size)
        return g_steal_pointer(&text);
    problem(error, "%s is not text in UTF-8; save it as that", path);
    return NULL;
}

bool config_text_read(Settings *settings, char *text, const char *name, const char *directory,
                      GError **error)
{
    int number = 1;

    for (char *line = text; *line; number++) {
        char *end = line + strcspn(line, "\r\n");
        char *next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');

        *end = '\0';
        if (!read_line(settings, line, directory, error)) {
            g_prefix_error(error, "%s:%d: ", name, number);
            return false;
        }
        line = next;
    }
    return true;
}

bool config_file_read(Settings *settings, const char *path, const char *directory, GError **error)
{
    g_autofree char *text = read_text(path, error);

    return text && config_text_read(settings, text, path, directory, error);
}
