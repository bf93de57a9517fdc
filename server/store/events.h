/* The one encoding of a game's events. A finished game has its whole log in its row. A commit
 * appends the new events of all running games as one row of live_events, since a database's cost is
 * by the row. */
#ifndef INAROW_SERVER_STORE_EVENTS_H
#define INAROW_SERVER_STORE_EVENTS_H

#include "server/base/stored_game.h"
#include "server/store/columns.h"

GByteArray *events_pack_log(const GameLog *log);
/* False for bytes that are no log. The events are not checked against the rules. */
bool events_unpack_log(const GByteArray *bytes, GameLog *log);

/* For live_events, each comes after its game's serial and its number. */
GByteArray *events_pack_live(const StoredEvent *events, size_t count);
/* Adds those in the cursor's first column to an array of StoredEvent. False, and none, for a row
 * that is no list of events. */
bool events_read_live(const Cursor *cursor, GArray *events);

#endif
