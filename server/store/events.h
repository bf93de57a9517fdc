/* Events as bytes. A commit appends those of all running games as one row of live_moves, since a
 * database's cost is by the row. A finished game has its whole log in its own row. */
#ifndef INAROW_SERVER_STORE_EVENTS_H
#define INAROW_SERVER_STORE_EVENTS_H

#include "server/store/columns.h"

/* A row of live_moves. */
typedef struct {
    GBytes *moves;
    GBytes *events;
} PackedEvents;

PackedEvents events_pack(const StoredEvent *events, size_t count);
void events_clear(PackedEvents *packed);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PackedEvents, events_clear)
/* Adds the events in the cursor's first two columns to an array of StoredEvent. False for a row
 * that is no list of events. */
bool events_read(const Cursor *cursor, GArray *events);

GByteArray *events_pack_log(const GameLog *log);
/* False for bytes that are no log. The events are not checked against the rules. */
bool events_unpack_log(const uint8_t *bytes, size_t size, GameLog *log);

#endif
