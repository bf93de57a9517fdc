/* The owner's end of one relay's link: to the hub with the games, a transport like any other. It
 * does no I/O. */
#ifndef INAROW_SERVER_CLUSTER_HOST_H
#define INAROW_SERVER_CLUSTER_HOST_H

#include "server/cluster/packet.h"
#include "server/core/hub.h"

typedef struct Host Host;

extern const PeerPorts HOST_PORTS;

Host *host_new(Hub *hub);
/* Hangs up its peers. It must stay until it is empty, or the hub is freed. */
void host_close(Host *host);
void host_free(Host *host);
bool host_is_empty(const Host *host);

void host_take(Host *host, const Packet *packet);
/* From now on, the hub gets no more requests from it. */
void host_stop_reading(Host *host);
/* Adds all that the hub has said since the last call. */
void host_speak(Host *host, GString *out);

#endif
