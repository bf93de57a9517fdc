#include "common/render/text_writer.h"

#include "common/base/text.h"

enum { COLUMN_GAP = 2 };

void write_text(const TextWriter *writer, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_string_append_vprintf(writer->out, i18n(writer->lang, format), arguments);
    va_end(arguments);
}

void write_line(const TextWriter *writer, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_string_append_vprintf(writer->out, i18n(writer->lang, format), arguments);
    va_end(arguments);
    write_end_line(writer);
}

void write_end_line(const TextWriter *writer)
{
    GString *out = writer->out;

    while (out->len > 0 && out->str[out->len - 1] == ' ')
        g_string_truncate(out, out->len - 1);
    g_string_append_c(out, '\n');
}

int write_mark_width(const TextWriter *writer)
{
    const int first = text_width(writer->marks[SIDE_X]);
    const int second = text_width(writer->marks[SIDE_O]);

    return MAX(first, second);
}

void write_table(const TextWriter *writer, const GPtrArray *cells, int columns)
{
    g_autofree int *widths = g_new0(int, columns);

    for (int i = 0; i < (int)cells->len; i++) {
        const int width = text_width(cells->pdata[i]);
        widths[i % columns] = MAX(widths[i % columns], width);
    }
    for (int i = 0; i < (int)cells->len; i++) {
        text_append_padded(writer->out, cells->pdata[i], widths[i % columns] + COLUMN_GAP);
        if (i % columns == columns - 1)
            write_end_line(writer);
    }
}
