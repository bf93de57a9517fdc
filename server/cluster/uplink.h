/* While a server does not own the games: its relay's link to the one that does. */
#ifndef INAROW_SERVER_CLUSTER_UPLINK_H
#define INAROW_SERVER_CLUSTER_UPLINK_H

#include "server/cluster/relay.h"
#include "server/cluster/wire.h"
#include "server/store/postgres/lease.h"

typedef struct {
    Network *network;
    Relay *relay;
    const Lease *lease;
    GPtrArray *neighbours; /* the addresses to try while the database cannot name the owner */
    Wire *wire;
    char *secret; /* from which `tls` was made */
    TlsContext *tls;
    char *dialled;
    Millis dialled_at;
    guint attempts;
    bool owner_paused;
} Uplink;

/* Dials, sends, and notices a loss. */
void uplink_tend(Uplink *self);
void uplink_close(Uplink *self);
void uplink_clear(Uplink *self);

static inline bool uplink_is_up(const Uplink *self)
{
    return self->wire && self->wire->is_known;
}

#endif
