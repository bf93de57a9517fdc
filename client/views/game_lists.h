/* The lists of games that both views show. */
#ifndef INAROW_CLIENT_VIEWS_GAME_LISTS_H
#define INAROW_CLIENT_VIEWS_GAME_LISTS_H

#include "client/net/session.h"

typedef enum { GAME_LIST_LIVE, GAME_LIST_FINISHED, GAME_LIST_MINE, GAME_LIST_PLAYER } GameListKind;

/* The player's own games come at once, in `mine`, and the answer is true. Others come as a reply.
 */
bool game_lists_ask(Session *session, GameListKind list_kind, const char *owner, const char *after,
                    Decoded *mine);
/* Joins it, watches it, or asks for its record. */
void game_lists_open(Session *session, const Summary *game);

#endif
