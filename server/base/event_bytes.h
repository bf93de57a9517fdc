/* The one encoding of a game's events. A finished game has its whole log in its row. A commit
 * appends the new events of all running games as one row of live_events, since a database's cost is
 * by the row. */
#ifndef INAROW_SERVER_BASE_EVENT_BYTES_H
#define INAROW_SERVER_BASE_EVENT_BYTES_H

#include "server/base/stored_game.h"

GByteArray *events_pack_log(const GameLog *log);
/* False for bytes that are no log. The events are not checked against the rules. */
bool events_unpack_log(const GByteArray *bytes, GameLog *log);

/* For live_events, each comes after its game's serial and its number. */
GByteArray *events_pack_live(const StoredEvent *events, size_t count);
/* Adds them to an array of StoredEvent. False, and none, for bytes that are no list of events. */
bool events_unpack_live(const uint8_t *bytes, size_t size, GArray *events);

#endif
