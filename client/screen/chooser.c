#include "client/screen/chooser.h"

static int rows_shown(const Chooser *chooser)
{
    return MIN(chooser->count, terminal_rows() - FRAME_FOOT_ROWS - chooser->top_row);
}

void chooser_draw(Chooser *chooser, int top_row, const char *const *rows, int count)
{
    chooser->count = count;
    chooser->top_row = top_row;
    chooser->chosen = MAX(MIN(chooser->chosen, count - 1), 0);

    const int shown = rows_shown(chooser);
    const int first = CLAMP(chooser->first_shown, chooser->chosen - shown + 1, chooser->chosen);
    chooser->first_shown = CLAMP(first, 0, count - shown);
    for (int i = 0; i < shown; i++) {
        const int index = chooser->first_shown + i;
        const bool chosen = index == chooser->chosen;
        const char *more = i == 0 && index > 0                   ? "^"
                           : i == shown - 1 && index < count - 1 ? "v"
                                                                 : "";

        terminal_put(top_row + i, 1, STYLE_STRONG, chosen ? ">" : more);
        terminal_put(top_row + i, CHOOSER_TEXT_COL, chosen ? STYLE_CHOSEN : STYLE_PLAIN,
                     rows[index]);
    }
}

bool chooser_take(Chooser *chooser, Input input)
{
    const int count = chooser->count;

    if (count == 0)
        return false;
    if (input.kind == INPUT_UP || input.kind == INPUT_DOWN)
        chooser->chosen = (chooser->chosen + (input.kind == INPUT_UP ? count - 1 : 1)) % count;
    if (input.kind == INPUT_HOME || input.kind == INPUT_END)
        chooser->chosen = input.kind == INPUT_HOME ? 0 : count - 1;
    if (input.kind == INPUT_CLICK && input.row >= chooser->top_row &&
        input.row < chooser->top_row + rows_shown(chooser)) {
        chooser->chosen = chooser->first_shown + input.row - chooser->top_row;
        return true;
    }
    return input.kind == INPUT_ENTER || (input.kind == INPUT_CHARACTER && input.character == ' ');
}
