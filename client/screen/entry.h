/* The line that is typed at the board: a cell, a key or chat. Nothing in it acts before Enter, and
 * then only if the whole line means something, so that stray text and pastes do no harm. */
#ifndef INAROW_CLIENT_SCREEN_ENTRY_H
#define INAROW_CLIENT_SCREEN_ENTRY_H

#include "client/screen/frame.h"
#include "client/screen/keys.h"

typedef struct {
    GString *line;
    GString *chat;          /* it is kept until it is sent */
    const Binding *binding; /* what the line's first key meant when it was pressed */
    bool talking;
    Millis deaf_until;
} Entry;

typedef struct {
    enum {
        ENTRY_NOTHING,
        ENTRY_UNUSED,
        ENTRY_CELL,
        ENTRY_KEY
    } kind; /* unused: the board may have it */
    Spot spot;
    const Binding *binding;
} EntryResult;

void entry_init(Entry *entry);
void entry_clear(Entry *entry);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Entry, entry_clear)

EntryResult entry_take(Entry *entry, Screen *screen, Input input);
/* Draws the line or, without one, the keys; and shows the screen. */
void entry_finish(const Entry *entry, const Screen *screen);

#endif
