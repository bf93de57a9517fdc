#include "common/render/text_writer.h"

#include "common/base/text.h"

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
    text_end_line(writer->out);
}

int write_mark_width(const TextWriter *writer)
{
    const int first = text_width(writer->marks[SIDE_X]);
    const int second = text_width(writer->marks[SIDE_O]);

    return MAX(first, second);
}
