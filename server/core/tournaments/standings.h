/* A tournament's standings, and the messages that show them. */
#ifndef INAROW_SERVER_CORE_TOURNAMENTS_STANDINGS_H
#define INAROW_SERVER_CORE_TOURNAMENTS_STANDINGS_H

#include "common/protocol/message.h"
#include "server/core/tournaments/tournament.h"

typedef enum { DETAIL_BRIEF, DETAIL_STANDINGS, DETAIL_ALL } Detail;

/* The entrants, best first, in a new array. */
GPtrArray *standings_order(const Tournament *tournament);
/* Stores the points and tiebreaks of one that is about to end, so that no later rule changes them.
 */
void standings_freeze(Hub *hub, Tournament *tournament);
/* Without standings. */
TournamentView standings_terms(const Hub *hub, const Tournament *tournament);
/* The token may be NULL. */
void standings_send(Hub *hub, const Tournament *tournament, Peer *peer, Detail detail,
                    const Token *token);
/* To all its followers, or only to those who do not play. */
void standings_announce(Hub *hub, const Tournament *tournament, bool to_entrants);

#endif
