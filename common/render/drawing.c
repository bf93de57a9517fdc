#include "common/render/drawing.h"

#include "common/base/text.h"

static void put_mark(const TextWriter *writer, uint8_t mark, const char *empty)
{
    text_append_padded(writer->out, mark == SIDE_NONE ? empty : writer->marks[mark],
                       write_mark_width(writer));
}

static void put_rule(const TextWriter *writer, int cols)
{
    g_string_append(writer->out, "   ");
    for (int col = 0; col < cols; col++)
        g_string_append_printf(writer->out, "%s%.*s", col > 0 ? "+" : "",
                               write_mark_width(writer) + 2, "----");
    write_end_line(writer);
}

static void draw_grid(const TextWriter *writer, const Rules *rules, const uint8_t *marks)
{
    g_string_append(writer->out, "    ");
    for (int col = 1; col <= rules->cols; col++)
        g_string_append_printf(writer->out, "%-*d", write_mark_width(writer) + 3, col);
    write_end_line(writer);
    for (int row = 1; row <= rules->rows; row++) {
        if (row > 1)
            put_rule(writer, rules->cols);
        g_string_append_printf(writer->out, "%-4d", row);
        for (int col = 1; col <= rules->cols; col++) {
            g_string_append(writer->out, col > 1 ? " | " : "");
            put_mark(writer, *marks++, " ");
        }
        write_end_line(writer);
    }
}

/* Without lines, 25 columns fit in 80. Brackets stand around the last move. */
static void draw_dots(const TextWriter *writer, const Rules *rules, const uint8_t *marks, Cell last)
{
    g_string_append(writer->out, "  ");
    for (int col = 1; col <= rules->cols; col++)
        g_string_append_printf(writer->out, "%2d%*s", col, write_mark_width(writer), "");
    write_end_line(writer);
    for (int row = 1; row <= rules->rows; row++) {
        g_string_append_printf(writer->out, "%2d", row);
        for (int col = 1; col <= rules->cols; col++) {
            const Cell cell = rules_cell(rules, row, col);
            g_string_append_c(writer->out, cell == last ? '[' : ' ');
            put_mark(writer, marks[cell], ".");
            g_string_append_c(writer->out, cell == last ? ']' : ' ');
        }
        write_end_line(writer);
    }
}

void drawing_board(const TextWriter *writer, const Rules *rules, const uint8_t *marks, Cell last)
{
    if (rules_single_digits(rules))
        draw_grid(writer, rules, marks);
    else
        draw_dots(writer, rules, marks, last);
}
