/* While a server owns the games: its links from the other servers, and the one from its own relay.
 */
#ifndef INAROW_SERVER_CLUSTER_RECEPTION_H
#define INAROW_SERVER_CLUSTER_RECEPTION_H

#include "server/cluster/relay.h"
#include "server/net/network.h"

typedef struct Reception Reception;

Reception *reception_new(Network *network, Hub *hub, Relay *own, const char *secret);
/* The hub must make no more passes. */
void reception_free(Reception *self);
void reception_accept(Reception *self, int fd);
/* Before a pass of the hub, and after it. A link that is silent for so long is dropped. */
void reception_listen(Reception *self);
void reception_speak(Reception *self, Millis patience);
void reception_stop_reading(Reception *self);
/* Adds where those servers are reached, as new strings. */
void reception_list(const Reception *self, GPtrArray *addresses);

#endif
