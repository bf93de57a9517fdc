/* All that the view needs of ncurses: text in, text out. Rows and columns count from 0. */
#ifndef INAROW_CLIENT_SCREEN_TERMINAL_H
#define INAROW_CLIENT_SCREEN_TERMINAL_H

#include <glib.h>
#include <stdbool.h>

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

typedef enum {
    INPUT_NONE,
    INPUT_CHARACTER,
    INPUT_UP,
    INPUT_DOWN,
    INPUT_LEFT,
    INPUT_RIGHT,
    INPUT_HOME,
    INPUT_END,
    INPUT_ENTER,
    INPUT_ESCAPE,
    INPUT_ERASE,
    INPUT_ERASE_ALL,
    INPUT_CLICK,
    INPUT_OTHER, /* such as a resize */
} InputKind;

typedef struct {
    InputKind kind;
    gunichar character;
    int row; /* of a click */
    int col;
} Input;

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

/* Never waits. */
Input terminal_read(void);
/* The same key as a command: in lower case, and with hjkl as arrows. */
Input terminal_as_command(Input input);

#endif
