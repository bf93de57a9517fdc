/* The front door of the edge, which lets connections in and shares the loop between their
 * addresses. */
#ifndef INAROW_SERVER_EDGE_EDGE_H
#define INAROW_SERVER_EDGE_EDGE_H

#include "server/base/policy.h"
#include "server/edge/context.h"

Edge *edge_new(const Ports *ports, const EdgeService *service, Moment now);
/* Closes and says nothing. */
void edge_free(Edge *edge);
/* The limits on connections count here. */
void edge_set_policy(Edge *edge, const Policy *policy);
/* Says bye, and closes every client. No pass may follow. */
void edge_shut_down(Edge *edge);

/* A connection that is ready is let in at once. A refused one is closed, and the answer is NULL. */
Client *edge_connect(Edge *edge, const Arrival *arrival);
/* Its transport may have more input. */
void edge_wake(Edge *edge, Client *client);
void edge_hang_up(Edge *edge, Client *client);
/* While a client is far behind with reading, its requests wait. */
void edge_set_congested(Edge *edge, Client *client, bool congested);
/* Whether its address has used half of its connections. */
bool edge_is_crowded(const Edge *edge, const Client *client);
/* For a client that was closed with output unsent, once that is over. */
void edge_forget(Edge *edge, Client *client);
void edge_count_refusal(Edge *edge, Refusal refusal);

void edge_set_time(Edge *edge, Moment now);
/* Gives each address that has work a turn. */
void edge_serve(Edge *edge);
/* When, on the steady clock, that is due even if nothing comes in. It may be in the past. */
Millis edge_next_pass(const Edge *edge);

#endif
