/* Lets clients in, or tells them why not, and sees them out. */
#ifndef INAROW_SERVER_EDGE_ADMISSION_H
#define INAROW_SERVER_EDGE_ADMISSION_H

#include "server/edge/context.h"

/* NULL if it is refused, and closed. */
Client *admission_connect(Edge *edge, const Arrival *arrival);
/* For one that is still arriving. If it is refused, it is freed. */
void admission_step(Edge *edge, Client *client);
/* It takes no more input. */
void admission_begin_closing(Edge *edge, Client *client);
/* Closes the connection of a client that is closing, which may free it. */
void admission_finish(Edge *edge, Client *client);
void admission_free(Edge *edge, Client *client);

#endif
