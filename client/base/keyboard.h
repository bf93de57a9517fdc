/* Turns the bytes that a terminal sends into keys, clicks and pastes. A sequence is taken whole,
 * however its bytes arrive, and one that is unknown does nothing. */
#ifndef INAROW_CLIENT_BASE_KEYBOARD_H
#define INAROW_CLIENT_BASE_KEYBOARD_H

#include <glib.h>
#include <stdbool.h>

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
    INPUT_PASTE,
    INPUT_REDRAW,
    INPUT_OTHER, /* such as a resize */
} InputKind;

enum { PASTE_MAX = 1 << 20 }; /* bytes; the rest of a longer paste is dropped */

typedef struct {
    InputKind kind;
    gunichar character;
    int row; /* of a click */
    int col;
    const char *text; /* of a paste, in the terminal's character set; valid until the next input */
} Input;

typedef struct {
    GString *bytes; /* those not yet taken */
    GString *paste;
    bool pasting;
} InputReader;

void input_reader_init(InputReader *reader);
void input_reader_clear(InputReader *reader);
/* INPUT_NONE while the bytes hold nothing whole. ESC alone is a key only once it is `overdue`. */
Input input_take(InputReader *reader, bool overdue);

#endif
