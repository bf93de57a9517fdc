#include "server/cluster/uplink.h"

#include <string.h>

#include "server/system/log.h"

enum { DIAL_EVERY_MS = 50, DIAL_PATIENCE_MS = 1000 };

/* The owner sends nothing until it has had our hello, so its first packet opens the link. */
static void take(void *context, const Packet *packet)
{
    Uplink *self = context;

    if (!self->wire->is_known) {
        log_limited(LOG_LEVEL_INFO, "relaying to the server at %s, which owns the games",
                    self->dialled);
        relay_link(self->relay, self->wire->out);
    }
    self->wire->is_known = true;
    if (packet->kind == PACKET_BEAT)
        self->owner_paused = packet->number != 0;
    else
        relay_take(self->relay, packet);
}

void uplink_close(Uplink *self)
{
    if (uplink_is_up(self))
        relay_unlink(self->relay);
    g_clear_pointer(&self->wire, wire_close);
    g_clear_pointer(&self->dialled, g_free);
}

void uplink_clear(Uplink *self)
{
    uplink_close(self);
    g_ptr_array_unref(self->neighbours);
    tls_context_free(self->tls);
    g_free(self->secret);
}

/* A restored database may have another secret. */
static TlsContext *current_tls(Uplink *self)
{
    if (g_strcmp0(self->secret, self->lease->secret) != 0) {
        tls_context_free(self->tls);
        g_free(self->secret);
        self->secret = g_strdup(self->lease->secret);
        self->tls = tls_context_new_shared(self->secret);
    }
    return self->tls;
}

static void dial(Uplink *self)
{
    const Lease *lease = self->lease;
    const GPtrArray *neighbours = self->neighbours;
    const char *address = lease->failing && neighbours->len > 0
                              ? neighbours->pdata[self->attempts++ % neighbours->len]
                              : lease->holder;

    self->dialled_at = millis_steady();
    self->wire = address ? wire_dial(self->network, address, current_tls(self), take, self) : NULL;
    if (!self->wire)
        return;
    g_autofree char *hello = g_strjoin("\n", lease->name, lease->address, NULL);
    self->dialled = g_strdup(address);
    packet_put(self->wire->out, &(Packet){PACKET_HELLO, .body = hello, strlen(hello)});
}

static bool is_lost(const Uplink *self)
{
    const Lease *lease = self->lease;

    return wire_is_lost(self->wire, uplink_is_up(self) ? lease->span : DIAL_PATIENCE_MS) ||
           (!lease->failing && lease->holder && strcmp(lease->holder, self->dialled) != 0 &&
            lease->heard_at > self->wire->heard_at);
}

void uplink_tend(Uplink *self)
{
    if (self->wire && is_lost(self)) {
        if (uplink_is_up(self))
            log_limited(LOG_LEVEL_WARN,
                        "lost the server at %s; paused until the games have an owner",
                        self->dialled);
        self->wire->broken = true;
        uplink_close(self);
    }
    if (!self->wire && millis_steady() >= self->dialled_at + DIAL_EVERY_MS)
        dial(self);
    if (self->wire)
        wire_flush(self->wire, 0);
}
