/* The rooms' lists, and the queues in which games wait to be paired. Both exist only while they
 * hold a game. A room's name is in lower case, or NULL for the public lobby. */
#ifndef INAROW_SERVER_CORE_LOBBY_H
#define INAROW_SERVER_CORE_LOBBY_H

#include "server/core/world.h"

Lobby *lobby_new(void);
void lobby_free(Lobby *lobby);
bool lobby_is_empty(const Lobby *lobby);

/* Invitations are never listed. */
void lobby_list(Lobby *lobby, Game *game);
void lobby_unlist(Lobby *lobby, const Game *game);
/* Up to `max` of the room's games with a serial past `after`, oldest first. */
int lobby_page(const Lobby *lobby, const char *room, Serial after, Game **games, int max);

void lobby_enqueue(Lobby *lobby, Game *game, Side wanted_seat);
void lobby_dequeue(Lobby *lobby, Game *game);
/* The longest-waiting game that has this seat to offer, or NULL. */
Game *lobby_match(const Lobby *lobby, const char *room, const Rules *rules,
                  const TimeControl *control, Side wanted_seat);

#endif
