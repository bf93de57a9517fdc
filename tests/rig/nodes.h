/* Several servers in front of the rig's hub: the real relays and hosts, with strings for wires. */
#ifndef INAROW_TESTS_RIG_NODES_H
#define INAROW_TESTS_RIG_NODES_H

#include "server/cluster/owner_link.h"
#include "server/cluster/relay.h"

enum { NODES = 3 };

typedef struct {
    Relay *relay;
    OwnerLink *owner_link; /* NULL while its link is down */
    GString *unsent;
} RigNode;

typedef struct {
    HubSetup setup; /* of which the relays take the ports and the limits */
    RigNode nodes[NODES];
    GPtrArray *closing; /* the hosts of links that were cut */
} Nodes;

Nodes *nodes_new(const HubSetup *setup);
void nodes_free(Nodes *self);
/* Links those that are down to the owner, and carries their packets there; and back. */
void nodes_send(Nodes *self, Hub *owner, Moment now);
void nodes_receive(Nodes *self, Moment now);
bool nodes_have_work(const Nodes *self);

/* What is on its way is lost. */
void nodes_cut(Nodes *self, int index);
/* Its connections must be forgotten. */
void nodes_restart(Nodes *self, int index);
/* Before the owner's hub is freed. */
void nodes_lose_owner(Nodes *self);

#endif
