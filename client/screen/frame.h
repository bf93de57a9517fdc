/* What every screen shares: a title at the top, a notice and the keys at the bottom, and the wait
 * for the next key. */
#ifndef INAROW_CLIENT_SCREEN_FRAME_H
#define INAROW_CLIENT_SCREEN_FRAME_H

#include "client/net/session.h"
#include "client/screen/terminal.h"

enum { FRAME_FOOT_ROWS = 3, FRAME_ROWS_MIN = 12, FRAME_COLS_MIN = 40 };

typedef struct {
    Session *session;
    const Model *model;
    TextWriter writer; /* scratch space; see frame_writer() */
    char *notice;
    Style notice_style;
    Millis pressed_at; /* the last key */
    bool ended;
    const Message *message;  /* what the last wait brought, or NULL */
    struct Study *set_aside; /* an analysis board with unsaved work, which a game has interrupted */
} Screen;

/* The screen's writer, emptied. */
const TextWriter *frame_writer(Screen *screen);

/* Clears the screen. False, having said so, if the terminal is too small for more. */
bool frame_begin(const char *title);
/* Draws the notice, and the keys: entries that are kept whole, with two spaces between. */
void frame_finish(const Screen *screen, const char *keys);
/* Returns the row after the text. */
int frame_paragraph(int row, unsigned style, const char *text);
void frame_notice(Screen *screen, Style style, const char *sentence);

/* Waits for a key, for news from the server, or until the moment. */
Input frame_wait(Screen *screen, Millis until);

/* Takes a key into a line that is being typed. */
void frame_edit(GString *line, Input input, int max);
/* Draws such a line in place of the keys, with what Enter would do, and shows the screen. */
void frame_finish_with_line(const Screen *screen, const char *label, const char *line,
                            const char *meaning);
/* A screen that asks for one line. Returns it folded, or NULL if the player backs out. */
char *frame_ask(Screen *screen, const char *title, const char *label, int max);
/* The same, as it was typed. A secret is not shown. */
char *frame_ask_exactly(Screen *screen, const char *title, const char *label, int max, bool secret);

#endif
