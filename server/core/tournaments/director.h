/* The course of a tournament. It does its work at its deadline, which anything that may have made
 * work brings forward. */
#ifndef INAROW_SERVER_CORE_TOURNAMENTS_DIRECTOR_H
#define INAROW_SERVER_CORE_TOURNAMENTS_DIRECTOR_H

#include "server/core/tournaments/tournament.h"

void director_wake(Hub *hub, Tournament *tournament);
/* There must be enough entrants. */
void director_begin(Hub *hub, Tournament *tournament);
bool director_can_begin(const Tournament *tournament);
/* The organiser who asks, unless that is NULL, gets the standings as its reply. Running games are
 * aborted, but an organiser cannot undo one that has ratings at stake, which goes on by itself. */
void director_cancel(Hub *hub, Tournament *tournament, Peer *asker);
/* Before the start it is gone for good. After it, a running game goes on, unless the entrant is
 * removed and no rating is at stake. */
void director_take_out(Hub *hub, Tournament *tournament, Entrant *entrant, Presence presence);
/* Drops from the open tournaments all who are under the ban. */
void director_drop_banned(Hub *hub, const Sanction *ban);
/* For a restored one: ties the live games to their fixtures. Breaks begin anew. */
void director_restore(Hub *hub, Tournament *tournament);
void director_on_game_end(Hub *hub, Game *game);

/* In place of any other. With an entrant, the peer plays for it. */
void director_follow(Hub *hub, Peer *peer, Tournament *tournament, Entrant *entrant,
                     const Token *token);
/* For one who was out, and has come back. */
void director_reinstate(Hub *hub, Entrant *entrant);
void director_unfollow(Hub *hub, Peer *peer);
/* An arena has had its time, or all the games that it can hold. */
bool director_time_is_up(const Hub *hub, const Tournament *tournament);

#endif
