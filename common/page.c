#include "common/page.h"

#include "common/text.h"

enum { COLUMN_GAP = 2 };

void page_put(const Page *page, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_string_append_vprintf(page->out, i18n(page->lang, format), arguments);
    va_end(arguments);
}

void page_line(const Page *page, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_string_append_vprintf(page->out, i18n(page->lang, format), arguments);
    va_end(arguments);
    page_end_line(page);
}

void page_end_line(const Page *page)
{
    GString *out = page->out;

    while (out->len > 0 && out->str[out->len - 1] == ' ')
        g_string_truncate(out, out->len - 1);
    g_string_append_c(out, '\n');
}

int page_mark_width(const Page *page)
{
    const int first = text_width(page->marks[SIDE_X]);
    const int second = text_width(page->marks[SIDE_O]);

    return MAX(first, second);
}

void page_table(const Page *page, const GPtrArray *cells, int columns)
{
    g_autofree int *widths = g_new0(int, columns);

    for (int i = 0; i < (int)cells->len; i++) {
        const int width = text_width(cells->pdata[i]);
        widths[i % columns] = MAX(widths[i % columns], width);
    }
    for (int i = 0; i < (int)cells->len; i++) {
        text_append_padded(page->out, cells->pdata[i], widths[i % columns] + COLUMN_GAP);
        if (i % columns == columns - 1)
            page_end_line(page);
    }
}
