#include "client/screen/grid.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"
#include "common/render/drawing.h"

enum { LABEL_COLS = 3, HEIGHT_MAX = 5 };

static void set_scale(Grid *grid, int height, bool ruled)
{
    /* A large mark is `height` marks across, with a space between them unless they are wide. */
    const int inner = height == 1 ? grid->mark_width + 2 : 2 * height + 2 + grid->mark_width;

    grid->ruled = ruled;
    grid->cell_rows = height + ruled;
    grid->cell_cols = inner + ruled;
    grid->shown.rows = (grid->area.rows - 1 + ruled) / grid->cell_rows;
    grid->shown.cols = (grid->area.cols - LABEL_COLS - 1 + ruled) / grid->cell_cols;
}

static int scroll_to(int first, int shown, int total, int focus)
{
    const int margin = shown > 4 ? 1 : 0;
    const int near = CLAMP(first, focus - shown + 1 + margin, focus - margin);

    return CLAMP(near, 0, total - shown);
}

static void lay_out(Grid *grid, const Rules *rules, Cell focus)
{
    Area *shown = &grid->shown;
    const Area before = *shown;
    bool fits = false;

    for (int height = HEIGHT_MAX; height > 0 && !fits; height -= 2) {
        set_scale(grid, height, true);
        fits = shown->rows >= rules->rows && shown->cols >= rules->cols;
    }
    if (!fits)
        set_scale(grid, 1, false);
    shown->rows = MIN(shown->rows, rules->rows);
    shown->cols = MIN(shown->cols, rules->cols);
    if (shown->rows != before.rows || shown->cols != before.cols) {
        shown->row = rules_row(rules, focus) - 1 - shown->rows / 2;
        shown->col = rules_col(rules, focus) - 1 - shown->cols / 2;
    }
    shown->row = scroll_to(shown->row, shown->rows, rules->rows, rules_row(rules, focus) - 1);
    shown->col = scroll_to(shown->col, shown->cols, rules->cols, rules_col(rules, focus) - 1);
}

static Area cell_area(const Grid *grid, int row, int col)
{
    return (Area){grid->area.row + 1 + row * grid->cell_rows,
                  grid->area.col + LABEL_COLS + col * grid->cell_cols,
                  grid->cell_rows - grid->ruled, grid->cell_cols - grid->ruled};
}

static bool is_in_line(const State *state, Cell cell)
{
    for (int i = 0; i < state->result.line.length; i++)
        if (state->result.line.cells[i] == cell)
            return true;
    return false;
}

/* Drawn large, the first mark forms a cross and the second a ring, unless they look otherwise. */
static bool forms_cross(const TextWriter *writer, Side side)
{
    const bool swapped =
        strstr("oO0○◯〇⭕", writer->marks[SIDE_X]) || strstr("xX×✕❌", writer->marks[SIDE_O]);

    return (side == SIDE_X) != swapped;
}

static bool is_inked(bool cross, int size, int row, int col)
{
    const bool on_edge = row == 0 || col == 0 || row == size - 1 || col == size - 1;
    const bool on_diagonal = row == col || row + col == size - 1;

    return size == 1 || (cross ? on_diagonal : on_edge && (size < HEIGHT_MAX || !on_diagonal));
}

static void draw_number(Area area, unsigned style, int number)
{
    g_autofree char *text = g_strdup_printf("%2d ", number);

    text[3] = '\0';
    terminal_put(area.row + area.rows / 2, area.col + (area.cols - 3) / 2, style, text);
}

static void draw_cell(const Grid *grid, Area area, const TextWriter *writer, const State *state,
                      Cell cell, bool is_cursor)
{
    const Side side = state->marks[cell];
    const bool won = is_in_line(state, cell);
    const char *hint = side == SIDE_NONE ? drawing_hint_at(state, cell) : NULL;
    const char *sides = won ? "==" : is_cursor ? "[]" : cell == state->last ? "()" : "  ";
    const unsigned style =
        (side == SIDE_X   ? STYLE_FIRST
         : side == SIDE_O ? STYLE_SECOND
                          : STYLE_PLAIN) |
        (side != SIDE_NONE                              ? STYLE_STRONG
         : state_forbids(state, cell)                   ? STYLE_ALERT
         : proposals_number(&state->due.proposed, cell) ? STYLE_FIRST | STYLE_STRONG
         : is_cursor || hint                            ? STYLE_PLAIN
                                                        : STYLE_FAINT) |
        (won || is_cursor ? STYLE_CHOSEN : 0);

    for (int row = 0; row < area.rows; row++) {
        g_autoptr(GString) line = g_string_new(NULL);
        const bool middle = row == area.rows / 2;

        g_string_append_printf(line, "%c%s", middle ? sides[0] : ' ', area.rows > 1 ? " " : "");
        for (int col = 0; col < area.rows; col++) {
            const char *mark =
                side != SIDE_NONE && is_inked(forms_cross(writer, side), area.rows, row, col)
                    ? writer->marks[side]
                : middle && col == area.rows / 2 && hint ? hint
                : grid->ruled                            ? " "
                                                         : ".";
            text_append_padded(line, mark, col < area.rows - 1 ? 2 : grid->mark_width);
        }
        g_string_append_printf(line, "%s%c", area.rows > 1 ? " " : "", middle ? sides[1] : ' ');
        terminal_put(area.row + row, area.col, style, line->str);
    }
    if (grid->numbers && grid->numbers[cell] > 0)
        draw_number(area, style | (cell == state->last ? STYLE_CHOSEN : 0), grid->numbers[cell]);
}

static void draw_rules(const Grid *grid, Area cell, bool right, bool below)
{
    g_autofree char *rule = g_strnfill((gsize)cell.cols, '-');

    for (int row = 0; grid->ruled && right && row < cell.rows; row++)
        terminal_put(cell.row + row, cell.col + cell.cols, STYLE_FAINT, "|");
    if (grid->ruled && below)
        terminal_put(cell.row + cell.rows,
                     terminal_put(cell.row + cell.rows, cell.col, STYLE_FAINT, rule), STYLE_FAINT,
                     right ? "+" : "");
}

static void draw_label(int row, int col, const char *name, bool lit)
{
    g_autofree char *label = g_strdup_printf("%2s", name);

    terminal_put(row, col, lit ? STYLE_STRONG : STYLE_FAINT, label);
}

/* Arrows stand at each edge beyond which the board goes on. */
static void draw_labels(const Grid *grid, const TextWriter *writer, const Rules *rules, Cell lit)
{
    const Area *shown = &grid->shown;
    const Area last = cell_area(grid, shown->rows - 1, shown->cols - 1);
    char digits[TEXT_INTEGER_SIZE];

    for (int row = 0; row < shown->rows; row++)
        draw_label(
            cell_area(grid, row, 0).row + last.rows / 2, grid->area.col,
            text_from_integer(digits, drawing_row_label(writer, rules, shown->row + row + 1)),
            lit != CELL_NONE && rules_row(rules, lit) == shown->row + row + 1);
    for (int col = 0; col < shown->cols; col++)
        draw_label(grid->area.row,
                   cell_area(grid, 0, col).col + (last.cols - grid->mark_width) / 2 - 1,
                   drawing_col_label(writer, shown->col + col + 1).text,
                   lit != CELL_NONE && rules_col(rules, lit) == shown->col + col + 1);
    terminal_put(grid->area.row, grid->area.col + 1, STYLE_STRONG, shown->col > 0 ? "<" : "");
    terminal_put(grid->area.row, last.col + last.cols, STYLE_STRONG,
                 shown->col + shown->cols < rules->cols ? ">" : "");
    terminal_put(grid->area.row + 1, grid->area.col + 2, STYLE_STRONG, shown->row > 0 ? "^" : "");
    terminal_put(last.row, grid->area.col + 2, STYLE_STRONG,
                 shown->row + shown->rows < rules->rows ? "v" : "");
}

int grid_draw(Grid *grid, Area area, const TextWriter *writer, const State *state, Cell focus,
              bool with_cursor)
{
    const Rules *rules = &state->game.rules;
    const Area *shown = &grid->shown;

    grid->area = area;
    grid->mark_width = write_mark_width(writer);
    lay_out(grid, rules, focus);
    draw_labels(grid, writer, rules, (Cell)(with_cursor ? focus : CELL_NONE));
    for (int row = 0; row < shown->rows; row++) {
        for (int col = 0; col < shown->cols; col++) {
            const Cell cell = rules_cell(rules, shown->row + row + 1, shown->col + col + 1);
            draw_cell(grid, cell_area(grid, row, col), writer, state, cell,
                      with_cursor && cell == focus);
            draw_rules(grid, cell_area(grid, row, col), col < shown->cols - 1,
                       row < shown->rows - 1);
        }
    }
    return cell_area(grid, 0, shown->cols).col + 1;
}

Cell grid_cell_at(const Grid *grid, const Rules *rules, Input click)
{
    const Area first = cell_area(grid, 0, 0);

    if (grid->cell_rows == 0 || click.row < first.row || click.col < first.col)
        return CELL_NONE;
    const div_t row = div(click.row - first.row, grid->cell_rows);
    const div_t col = div(click.col - first.col, grid->cell_cols);
    if (row.quot >= grid->shown.rows || col.quot >= grid->shown.cols || row.rem >= first.rows ||
        col.rem >= first.cols)
        return CELL_NONE;
    return rules_cell(rules, grid->shown.row + row.quot + 1, grid->shown.col + col.quot + 1);
}
