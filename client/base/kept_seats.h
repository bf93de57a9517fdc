/* A guest's seats in correspondence games, as files under XDG_STATE_HOME. Unlike those in seats.h,
 * they stay when the player goes on to another game. */
#ifndef INAROW_CLIENT_BASE_KEPT_SEATS_H
#define INAROW_CLIENT_BASE_KEPT_SEATS_H

#include "client/base/seats.h"

bool kept_seats_add(const Seats *seats, const char *game, const char *token, GError **error);
void kept_seats_remove(const Seats *seats, const char *token);

/* A new table from each token to the id of its game. */
GHashTable *kept_seats_load(const Seats *seats);

#endif
