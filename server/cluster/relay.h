/* Carries a server's connections to whichever server owns the games. It keeps each one's session,
 * and its requests until they are answered, and hands both to the next owner. It does no I/O. */
#ifndef INAROW_SERVER_CLUSTER_RELAY_H
#define INAROW_SERVER_CLUSTER_RELAY_H

#include "server/cluster/packet.h"
#include "server/edge/edge.h"

typedef struct Relay Relay;

/* Of the ports, it needs none for jobs or the store. */
Relay *relay_new(const Ports *ports, Moment now);
void relay_free(Relay *relay);
Edge *relay_edge(const Relay *relay);

/* From now on, packets for the owner are added to `out`. With NULL there are none, and no one is
 * told. */
void relay_link(Relay *relay, GString *out);
void relay_unlink(Relay *relay);
void relay_take(Relay *relay, const Packet *packet);
/* For the operator's list of addresses. */
void relay_report_work(Relay *relay);
/* Tells those who wait for a welcome, or everyone, to try again. */
void relay_send_away(Relay *relay, bool everyone);

#endif
