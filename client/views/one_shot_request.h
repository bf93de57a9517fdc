/* The typed requests about accounts and tournaments, for the menus and for --ask. */
#ifndef INAROW_CLIENT_VIEWS_ONE_SHOT_REQUEST_H
#define INAROW_CLIENT_VIEWS_ONE_SHOT_REQUEST_H

#include "client/net/session.h"

/* It fills in the token of a tournament that the player has opened, and reads start=19:30 by their
 * own clock. `setups` may be NULL, and is taken over. */
bool one_shot_send(Session *session, const char *line, cJSON *setups, Failure *failure);
/* Appends the answer as text. */
void one_shot_describe(const TextWriter *writer, const Model *model, const Message *message);

#endif
