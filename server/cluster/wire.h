/* A socket between two servers, which carries packets. Its TLS lets in only those that have the
 * secret from the database. */
#ifndef INAROW_SERVER_CLUSTER_WIRE_H
#define INAROW_SERVER_CLUSTER_WIRE_H

#include "server/cluster/packet.h"
#include "server/net/connection.h"

typedef struct Wire Wire;
typedef void WireTake(void *context, const Packet *packet);

struct Wire {
    Connection connection;
    WireTake *take;
    void *context;
    GString *in;
    GString *out;  /* until the next wire_flush() */
    bool is_known; /* the other side has greeted */
    bool broken;
    Millis heard_at; /* on the steady clock, like the next */
    Millis beat_at;
};

Wire *wire_accept(Network *network, int fd, TlsContext *tls, WireTake *take, void *context);
/* NULL if it fails at once. */
Wire *wire_dial(Network *network, const char *address, TlsContext *tls, WireTake *take,
                void *context);
/* Sends what is in `out`, and now and then a beat with this number. */
void wire_flush(Wire *wire, uint32_t beat);
void wire_close(Wire *wire);

static inline bool wire_is_lost(const Wire *wire, Millis patience)
{
    return wire->broken || millis_steady() > wire->heard_at + patience;
}

#endif
