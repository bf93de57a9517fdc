/* The owner's end of one relay's link: to the hub with the games, a transport like any other. It
 * does no I/O. */
#ifndef INAROW_SERVER_CLUSTER_OWNER_LINK_H
#define INAROW_SERVER_CLUSTER_OWNER_LINK_H

#include "server/cluster/packet.h"
#include "server/core/hub.h"

typedef struct OwnerLink OwnerLink;

extern const PeerPorts OWNER_LINK_PORTS;

OwnerLink *owner_link_new(Hub *hub);
/* Hangs up its peers. It must stay until it is empty, or the hub is freed. */
void owner_link_close(OwnerLink *owner_link);
/* See hub_excuse(). */
void owner_link_excuse(const OwnerLink *owner_link, Millis silent, bool lost);
void owner_link_free(OwnerLink *owner_link);
bool owner_link_is_empty(const OwnerLink *owner_link);

void owner_link_take(OwnerLink *owner_link, const Packet *packet);
/* From now on, the hub gets no more requests from it. */
void owner_link_stop_reading(OwnerLink *owner_link);
/* Adds all that the hub has said since the last call. */
void owner_link_speak(OwnerLink *owner_link, GString *out);

#endif
