#include "common/drawing.h"

#include "common/text.h"

static void put_mark(const Page *page, uint8_t mark, const char *empty)
{
    text_append_padded(page->out, mark == SIDE_NONE ? empty : page->marks[mark],
                       page_mark_width(page));
}

static void put_rule(const Page *page, int cols)
{
    g_string_append(page->out, "   ");
    for (int col = 0; col < cols; col++)
        g_string_append_printf(page->out, "%s%.*s", col > 0 ? "+" : "", page_mark_width(page) + 2,
                               "----");
    page_end_line(page);
}

static void draw_grid(const Page *page, const Rules *rules, const uint8_t *marks)
{
    g_string_append(page->out, "    ");
    for (int col = 1; col <= rules->cols; col++)
        g_string_append_printf(page->out, "%-*d", page_mark_width(page) + 3, col);
    page_end_line(page);
    for (int row = 1; row <= rules->rows; row++) {
        if (row > 1)
            put_rule(page, rules->cols);
        g_string_append_printf(page->out, "%-4d", row);
        for (int col = 1; col <= rules->cols; col++) {
            g_string_append(page->out, col > 1 ? " | " : "");
            put_mark(page, *marks++, " ");
        }
        page_end_line(page);
    }
}

/* Without lines, 25 columns fit in 80. Brackets stand around the last move. */
static void draw_dots(const Page *page, const Rules *rules, const uint8_t *marks, Cell last)
{
    g_string_append(page->out, "  ");
    for (int col = 1; col <= rules->cols; col++)
        g_string_append_printf(page->out, "%2d%*s", col, page_mark_width(page), "");
    page_end_line(page);
    for (int row = 1; row <= rules->rows; row++) {
        g_string_append_printf(page->out, "%2d", row);
        for (int col = 1; col <= rules->cols; col++) {
            const Cell cell = rules_cell(rules, row, col);
            g_string_append_c(page->out, cell == last ? '[' : ' ');
            put_mark(page, marks[cell], ".");
            g_string_append_c(page->out, cell == last ? ']' : ' ');
        }
        page_end_line(page);
    }
}

void drawing_board(const Page *page, const Rules *rules, const uint8_t *marks, Cell last)
{
    if (rules_single_digits(rules))
        draw_grid(page, rules, marks);
    else
        draw_dots(page, rules, marks, last);
}
