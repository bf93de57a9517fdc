/* Shares the loop between addresses. Each has a short turn in a pass, in which its players come
 * before its other clients, and pays for the time that it takes and the messages that it causes.
 * One that has used up its budget waits, and is refused nothing. */
#ifndef INAROW_SERVER_EDGE_SCHEDULER_H
#define INAROW_SERVER_EDGE_SCHEDULER_H

#include "server/edge/origins.h"

/* Does one step of the client's work. True if there may be more, and the client is not freed. */
typedef bool ClientStep(Edge *edge, Client *client);

/* Gives the client a place in its address's next turn. */
void scheduler_wake(Edge *edge, Client *client);
void scheduler_remove(Client *client);

void scheduler_run(Edge *edge, ClientStep *step);
bool scheduler_has_work(const Edge *edge);
/* Whether its address has enough of its share left for more than its players. */
bool scheduler_can_afford(const Edge *edge, const Client *client);

#endif
