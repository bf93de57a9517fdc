#include "common/render/drawing.h"

#include "common/base/text.h"

int drawing_row_label(const TextWriter *writer, const Rules *rules, int row)
{
    return writer->notation == NOTATION_LETTERS ? rules->rows + 1 - row : row;
}

CellName drawing_col_label(const TextWriter *writer, int col)
{
    CellName label;

    g_snprintf(label.text, sizeof label.text, writer->notation == NOTATION_LETTERS ? "%c" : "%d",
               writer->notation == NOTATION_LETTERS ? 'a' + col - 1 : col);
    return label;
}

const char *drawing_hint_at(const State *state, Cell cell)
{
    /* One character each: the tenth is 0. */
    static const char *const numbers[PROPOSALS_MAX] = {"1", "2", "3", "4", "5",
                                                       "6", "7", "8", "9", "0"};
    const int number = proposals_number(&state->due.proposed, cell);

    if (number > 0)
        return numbers[number - 1];
    if (state_forbids(state, cell))
        return MARK_FORBIDDEN;
    return state->due.zone.kind != ZONE_ANYWHERE && state_allows(state, cell) ? MARK_ALLOWED : NULL;
}

static void put_mark(const TextWriter *writer, const State *state, Cell cell, const char *empty)
{
    const uint8_t mark = state->marks[cell];
    const char *sign = mark != SIDE_NONE ? writer->marks[mark] : drawing_hint_at(state, cell);

    text_append_padded(writer->out, sign ? sign : empty, write_mark_width(writer));
}

static void put_rule(const TextWriter *writer, int cols)
{
    g_string_append(writer->out, "   ");
    for (int col = 0; col < cols; col++)
        g_string_append_printf(writer->out, "%s%.*s", col > 0 ? "+" : "",
                               write_mark_width(writer) + 2, "----");
    write_end_line(writer);
}

static void draw_grid(const TextWriter *writer, const State *state)
{
    const Rules *rules = &state->game.rules;

    g_string_append(writer->out, "    ");
    for (int col = 1; col <= rules->cols; col++)
        g_string_append_printf(writer->out, "%-*s", write_mark_width(writer) + 3,
                               drawing_col_label(writer, col).text);
    write_end_line(writer);
    for (int row = 1; row <= rules->rows; row++) {
        if (row > 1)
            put_rule(writer, rules->cols);
        g_string_append_printf(writer->out, "%-4d", drawing_row_label(writer, rules, row));
        for (int col = 1; col <= rules->cols; col++) {
            g_string_append(writer->out, col > 1 ? " | " : "");
            put_mark(writer, state, rules_cell(rules, row, col), " ");
        }
        write_end_line(writer);
    }
}

/* Without lines, 25 columns fit in 80. Brackets stand around the last move. */
static void draw_dots(const TextWriter *writer, const State *state)
{
    const Rules *rules = &state->game.rules;
    const Cell last = state->last;

    g_string_append(writer->out, "  ");
    for (int col = 1; col <= rules->cols; col++)
        g_string_append_printf(writer->out, "%2s%*s", drawing_col_label(writer, col).text,
                               write_mark_width(writer), "");
    write_end_line(writer);
    for (int row = 1; row <= rules->rows; row++) {
        g_string_append_printf(writer->out, "%2d", drawing_row_label(writer, rules, row));
        for (int col = 1; col <= rules->cols; col++) {
            const Cell cell = rules_cell(rules, row, col);
            g_string_append_c(writer->out, cell == last ? '[' : ' ');
            put_mark(writer, state, cell, ".");
            g_string_append_c(writer->out, cell == last ? ']' : ' ');
        }
        write_end_line(writer);
    }
}

void drawing_state(const TextWriter *writer, const State *state)
{
    if (rules_single_digits(&state->game.rules))
        draw_grid(writer, state);
    else
        draw_dots(writer, state);
}

void drawing_numbered(const TextWriter *writer, const Record *record, int ply)
{
    const Rules *rules = &record->game.rules;
    const int width = ply < 100 ? 3 : 4;
    int numbers[CELLS_MAX] = {0};

    for (int i = 0; i < ply; i++)
        if (record->moves[i] != CELL_PASS)
            numbers[record->moves[i]] = i + 1;
    g_string_append(writer->out, "   ");
    for (int col = 1; col <= rules->cols; col++)
        g_string_append_printf(writer->out, "%*s", width, drawing_col_label(writer, col).text);
    write_end_line(writer);
    for (int row = 1; row <= rules->rows; row++) {
        g_string_append_printf(writer->out, "%2d|", drawing_row_label(writer, rules, row));
        for (int col = 1; col <= rules->cols; col++) {
            char digits[TEXT_INTEGER_SIZE];
            const Cell cell = rules_cell(rules, row, col);
            const Side given = record->has_position ? record->position[cell] : SIDE_NONE;
            const char *sign = numbers[cell]        ? text_from_integer(digits, numbers[cell])
                               : given != SIDE_NONE ? writer->marks[given]
                                                    : ".";

            g_string_append_printf(writer->out, "%*s%s", width - text_width(sign), "", sign);
        }
        write_end_line(writer);
    }
}
