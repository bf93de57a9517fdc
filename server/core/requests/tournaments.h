/* The requests that open, direct and show a tournament. These helpers fail as a handler does. */
#ifndef INAROW_SERVER_CORE_REQUESTS_TOURNAMENTS_H
#define INAROW_SERVER_CORE_REQUESTS_TOURNAMENTS_H

#include "server/core/requests/call.h"
#include "server/core/tournaments/tournament.h"

Tournament *tournaments_find(Call *call, const char *id, ErrorCode missing);
bool tournaments_need_live(Call *call, const Tournament *tournament);
/* By any name that looks the same; or NULL. */
Entrant *tournaments_find_entrant(const Hub *hub, const Tournament *tournament, const char *name);
void tournaments_tell_of_removal(Hub *hub, Peer *peer);

#endif
