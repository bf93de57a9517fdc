/* The typed requests about accounts and tournaments, for the menus and for --ask. */
#ifndef INAROW_CLIENT_VIEWS_ERRAND_H
#define INAROW_CLIENT_VIEWS_ERRAND_H

#include "client/net/session.h"

/* It fills in the token of a tournament that the player has opened, and reads start=19:30 by their
 * own clock. `setups` may be NULL, and is taken over. */
bool errand_send(Session *session, const char *line, cJSON *setups, Failure *failure);
/* Appends the answer as text. */
void errand_describe(const TextWriter *writer, const Model *model, const Message *message);

#endif
