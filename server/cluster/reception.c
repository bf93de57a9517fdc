#include "server/cluster/reception.h"

#include <sodium.h>
#include <string.h>

#include "server/cluster/host.h"
#include "server/cluster/wire.h"
#include "server/system/log.h"

enum { STRANGERS_MAX = 16 };
enum { HELLO_SECRET, HELLO_NAME, HELLO_ADDRESS, HELLO_LINES };

typedef struct {
    Reception *reception;
    Wire *wire; /* NULL once it is lost */
    Host *host; /* NULL until it has shown the secret, like the next */
    GStrv hello;
} Guest;

struct Reception {
    Network *network;
    Hub *hub;
    char *secret;
    GPtrArray *guests;
    Relay *relay;
    Host *own;
    GString *inward; /* these two stand in for a wire */
    GString *outward;
};

static void guest_free(gpointer data)
{
    Guest *guest = data;

    g_clear_pointer(&guest->wire, wire_close);
    g_clear_pointer(&guest->host, host_free);
    g_strfreev(guest->hello);
    g_free(guest);
}

Reception *reception_new(Network *network, Hub *hub, Relay *own, const char *secret)
{
    Reception *self = g_new(Reception, 1);

    *self = (Reception){
        network, hub,           g_strdup(secret),   g_ptr_array_new_with_free_func(guest_free),
        own,     host_new(hub), g_string_new(NULL), g_string_new(NULL)};
    relay_link(own, self->inward);
    return self;
}

void reception_free(Reception *self)
{
    relay_unlink(self->relay);
    g_ptr_array_unref(self->guests);
    host_free(self->own);
    g_string_free(self->inward, TRUE);
    g_string_free(self->outward, TRUE);
    g_free(self->secret);
    g_free(self);
}

static void drop(Guest *guest)
{
    guest->wire->broken = true;
    g_clear_pointer(&guest->wire, wire_close);
    if (!guest->host)
        return;
    log_limited(LOG_LEVEL_INFO, "the server at %s has gone", guest->hello[HELLO_ADDRESS]);
    host_close(guest->host);
}

/* A server's earlier link must give up its seats before the new one asks for them. */
static void greet(Guest *guest, const Packet *packet)
{
    const Reception *self = guest->reception;
    g_autofree char *text = g_strndup(packet->body, packet->size);
    g_auto(GStrv) hello = g_strsplit(text, "\n", -1);

    if (packet->kind != PACKET_HELLO || g_strv_length(hello) < HELLO_LINES ||
        strlen(hello[HELLO_SECRET]) != strlen(self->secret) ||
        sodium_memcmp(hello[HELLO_SECRET], self->secret, strlen(self->secret)) != 0) {
        log_limited(LOG_LEVEL_WARN,
                    "refused a connection to node-listen, which did not have the secret");
        guest->wire->broken = true;
        return;
    }
    for (guint i = 0; i < self->guests->len; i++) {
        Guest *other = self->guests->pdata[i];

        if (other->wire && other->host && strcmp(other->hello[HELLO_NAME], hello[HELLO_NAME]) == 0)
            drop(other);
    }
    log_limited(LOG_LEVEL_INFO, "the server at %s relays to this one", hello[HELLO_ADDRESS]);
    guest->hello = g_steal_pointer(&hello);
    guest->host = host_new(self->hub);
    guest->wire->is_known = true;
}

static void take(void *context, const Packet *packet)
{
    Guest *guest = context;

    if (guest->host)
        host_take(guest->host, packet);
    else
        greet(guest, packet);
}

/* Past the limit, the oldest stranger goes, so that none can keep a server out by waiting. */
void reception_accept(Reception *self, int fd)
{
    Guest *guest = g_new0(Guest, 1);
    int strangers = 0;

    for (guint i = self->guests->len; i-- > 0;) {
        Guest *other = self->guests->pdata[i];

        if (other->wire && !other->host && ++strangers >= STRANGERS_MAX)
            drop(other);
    }
    guest->reception = self;
    guest->wire = wire_accept(self->network, fd, take, guest);
    g_ptr_array_add(self->guests, guest);
}

void reception_listen(Reception *self)
{
    size_t at = 0;

    for (Packet packet; packet_next(self->inward, &at, &packet);)
        host_take(self->own, &packet);
    g_string_truncate(self->inward, 0);
}

void reception_speak(Reception *self, Millis patience)
{
    size_t at = 0;

    for (guint i = self->guests->len; i-- > 0;) {
        Guest *guest = self->guests->pdata[i];

        if (guest->wire && wire_is_lost(guest->wire, patience))
            drop(guest);
        if (guest->host)
            host_speak(guest->host, guest->wire ? guest->wire->out : self->outward);
        if (guest->host && guest->wire)
            wire_flush(guest->wire, hub_stats(self->hub)->paused);
        if (!guest->wire && (!guest->host || host_is_empty(guest->host)))
            g_ptr_array_remove_index(self->guests, i);
    }
    host_speak(self->own, g_string_truncate(self->outward, 0));
    for (Packet packet; packet_next(self->outward, &at, &packet);)
        relay_take(self->relay, &packet);
}

void reception_stop_reading(Reception *self)
{
    host_stop_reading(self->own);
    for (guint i = 0; i < self->guests->len; i++)
        if (((Guest *)self->guests->pdata[i])->host)
            host_stop_reading(((Guest *)self->guests->pdata[i])->host);
}

void reception_list(const Reception *self, GPtrArray *addresses)
{
    for (guint i = 0; i < self->guests->len; i++) {
        const Guest *guest = self->guests->pdata[i];

        if (guest->hello)
            g_ptr_array_add(addresses, g_strdup(guest->hello[HELLO_ADDRESS]));
    }
}
