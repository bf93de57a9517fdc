/* All that the view needs of ncurses: text in, text out. Rows and columns count from 0. */
#ifndef INAROW_CLIENT_SCREEN_TERMINAL_H
#define INAROW_CLIENT_SCREEN_TERMINAL_H

#include <glib.h>
#include <stdbool.h>

#include "client/base/keyboard.h"

/* Each reads well without colour too. They can be combined. */
typedef enum {
    STYLE_PLAIN = 0,
    STYLE_STRONG = 1 << 0,
    STYLE_FAINT = 1 << 1,
    STYLE_CHOSEN = 1 << 2,
    STYLE_FIRST = 1 << 3,
    STYLE_SECOND = 1 << 4,
    STYLE_ALERT = 1 << 5,
} Style;

bool terminal_open(void);
void terminal_close(void);
int terminal_rows(void);
int terminal_cols(void);

void terminal_erase(void);
/* Cuts the text at the edge of the screen. Returns the column after it. */
int terminal_put(int row, int col, unsigned style, const char *text);
/* Breaks the text into lines of that width, as a new list. */
GPtrArray *terminal_wrap(const char *text, int width);
void terminal_ring(void);
/* Shows the screen, with the cursor at that place or, for row -1, hidden. */
void terminal_show(int row, int col);

/* Waits only to tell Esc from the start of a sequence. */
Input terminal_read(void);
/* Whether more has come already, as in a paste. */
bool terminal_has_input(void);
/* In lower case, and of plain width. */
gunichar terminal_fold(gunichar character);
/* The same key as a command in a list: folded, and with hjkl as arrows. */
Input terminal_as_command(Input input);

#endif
