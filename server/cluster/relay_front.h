/* While a server owns the games: its links from the other servers, and the one from its own relay.
 */
#ifndef INAROW_SERVER_CLUSTER_RELAY_FRONT_H
#define INAROW_SERVER_CLUSTER_RELAY_FRONT_H

#include "server/cluster/relay.h"
#include "server/net/network.h"

typedef struct RelayFront RelayFront;

RelayFront *relay_front_new(Network *network, Hub *hub, Relay *own, const char *secret);
/* The hub must make no more passes. */
void relay_front_free(RelayFront *self);
void relay_front_accept(RelayFront *self, int fd);
/* Before a pass of the hub, and after it. A link that is silent for so long is dropped. */
void relay_front_take_own(RelayFront *self);
void relay_front_speak(RelayFront *self, Millis patience);
void relay_front_stop_reading(RelayFront *self);
/* Adds where those servers are reached, as new strings. */
void relay_front_list(const RelayFront *self, GPtrArray *addresses);

#endif
