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

TextTable write_table_of(int columns)
{
    return (TextTable){g_ptr_array_new_with_free_func(g_free), columns};
}

TextTable write_table_begin(const TextWriter *writer, const char *const *headings)
{
    TextTable table = write_table_of(0);

    while (headings[table.columns]) {
        const char *heading = headings[table.columns++];
        write_cell(&table, "%s", *heading ? i18n(writer->lang, heading) : "");
    }
    return table;
}

void write_cell(const TextTable *table, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_ptr_array_add(table->cells, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void write_table_end(const TextWriter *writer, const TextTable *table)
{
    text_append_table(writer->out, table->cells, table->columns);
    g_ptr_array_unref(table->cells);
}
