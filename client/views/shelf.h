/* The lists of games that both views show. */
#ifndef INAROW_CLIENT_VIEWS_SHELF_H
#define INAROW_CLIENT_VIEWS_SHELF_H

#include "client/net/session.h"

typedef enum { SHELF_LIVE, SHELF_FINISHED, SHELF_MINE, SHELF_PLAYER } Shelf;

/* The player's own games come at once, in `mine`, and the answer is true. Others come as a reply.
 */
bool shelf_ask(Session *session, Shelf shelf, const char *owner, const char *after, Decoded *mine);
/* Joins it, watches it, or asks for its record. */
void shelf_open(Session *session, const Summary *game);

#endif
