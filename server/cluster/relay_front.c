#include "server/cluster/relay_front.h"

#include <string.h>

#include "server/cluster/owner_link.h"
#include "server/cluster/wire.h"
#include "server/system/log.h"

enum { STRANGERS_MAX = 16 };
/* A relay beats ten times a second. */
enum { SILENT_MS = 400, EXCUSE_EVERY_MS = 100 };
enum { HELLO_NAME, HELLO_ADDRESS, HELLO_LINES };

typedef struct {
    RelayFront *front;
    Wire *wire;            /* NULL once it is lost */
    OwnerLink *owner_link; /* NULL until it has greeted, like the next */
    GStrv hello;
    Millis excused_at; /* when its players were last excused for its silence */
} LinkedServer;

struct RelayFront {
    Network *network;
    Hub *hub;
    char *secret;
    TlsContext *tls;
    GPtrArray *servers;
    Relay *relay;
    OwnerLink *own;
    GString *inward; /* these two stand in for a wire */
    GString *outward;
};

static void server_free(gpointer data)
{
    LinkedServer *server = data;

    g_clear_pointer(&server->wire, wire_close);
    g_clear_pointer(&server->owner_link, owner_link_free);
    g_strfreev(server->hello);
    g_free(server);
}

RelayFront *relay_front_new(Network *network, Hub *hub, Relay *own, const char *secret)
{
    RelayFront *self = g_new(RelayFront, 1);

    *self = (RelayFront){network,
                         hub,
                         g_strdup(secret),
                         NULL,
                         g_ptr_array_new_with_free_func(server_free),
                         own,
                         owner_link_new(hub),
                         g_string_new(NULL),
                         g_string_new(NULL)};
    self->tls = tls_context_new_shared(self->secret);
    relay_link(own, self->inward);
    return self;
}

void relay_front_free(RelayFront *self)
{
    relay_unlink(self->relay);
    g_ptr_array_unref(self->servers);
    owner_link_free(self->own);
    g_string_free(self->inward, TRUE);
    g_string_free(self->outward, TRUE);
    tls_context_free(self->tls);
    g_free(self->secret);
    g_free(self);
}

/* The silence that has not been excused yet. */
static Millis new_silence(const LinkedServer *server)
{
    return millis_steady() - MAX(server->wire->heard_at, server->excused_at);
}

static void excuse_if_silent(LinkedServer *server)
{
    if (!wire_is_lost(server->wire, SILENT_MS) || new_silence(server) < EXCUSE_EVERY_MS)
        return;
    owner_link_excuse(server->owner_link, new_silence(server), false);
    server->excused_at = millis_steady();
}

static void drop(LinkedServer *server)
{
    if (server->owner_link)
        owner_link_excuse(server->owner_link, new_silence(server), true);
    else
        log_limited(LOG_LEVEL_WARN,
                    "refused a connection to node-listen: it did not send the cluster's secret");
    server->wire->broken = true;
    g_clear_pointer(&server->wire, wire_close);
    if (!server->owner_link)
        return;
    log_limited(LOG_LEVEL_INFO, "the server at %s has gone", server->hello[HELLO_ADDRESS]);
    owner_link_close(server->owner_link);
}

/* A server's earlier link must give up its seats before the new one asks for them. */
static void greet(LinkedServer *server, const Packet *packet)
{
    const RelayFront *self = server->front;
    g_autofree char *text = g_strndup(packet->body, packet->size);
    g_auto(GStrv) hello = g_strsplit(text, "\n", -1);

    if (packet->kind != PACKET_HELLO || g_strv_length(hello) < HELLO_LINES) {
        server->wire->broken = true;
        return;
    }
    for (guint i = 0; i < self->servers->len; i++) {
        LinkedServer *other = self->servers->pdata[i];

        if (other->wire && other->owner_link &&
            strcmp(other->hello[HELLO_NAME], hello[HELLO_NAME]) == 0)
            drop(other);
    }
    log_limited(LOG_LEVEL_INFO, "the server at %s relays to this one", hello[HELLO_ADDRESS]);
    server->hello = g_steal_pointer(&hello);
    server->owner_link = owner_link_new(self->hub);
    server->wire->is_known = true;
}

static void take(void *context, const Packet *packet)
{
    LinkedServer *server = context;

    if (server->owner_link)
        owner_link_take(server->owner_link, packet);
    else
        greet(server, packet);
}

/* Past the limit, the oldest stranger goes, so that none can keep a server out by waiting. */
void relay_front_accept(RelayFront *self, int fd)
{
    LinkedServer *server = g_new0(LinkedServer, 1);
    int strangers = 0;

    for (guint i = self->servers->len; i-- > 0;) {
        LinkedServer *other = self->servers->pdata[i];

        if (other->wire && !other->owner_link && ++strangers >= STRANGERS_MAX)
            drop(other);
    }
    server->front = self;
    server->wire = wire_accept(self->network, fd, self->tls, take, server);
    g_ptr_array_add(self->servers, server);
}

void relay_front_take_own(RelayFront *self)
{
    size_t at = 0;

    for (Packet packet; packet_next(self->inward, &at, &packet);)
        owner_link_take(self->own, &packet);
    g_string_truncate(self->inward, 0);
}

void relay_front_speak(RelayFront *self, Millis patience)
{
    size_t at = 0;

    for (guint i = self->servers->len; i-- > 0;) {
        LinkedServer *server = self->servers->pdata[i];

        if (server->wire && wire_is_lost(server->wire, patience))
            drop(server);
        if (server->owner_link && server->wire)
            excuse_if_silent(server);
        if (server->owner_link)
            owner_link_speak(server->owner_link, server->wire ? server->wire->out : self->outward);
        if (server->owner_link && server->wire)
            wire_flush(server->wire, hub_stats(self->hub)->paused);
        if (!server->wire && (!server->owner_link || owner_link_is_empty(server->owner_link)))
            g_ptr_array_remove_index(self->servers, i);
    }
    owner_link_speak(self->own, g_string_truncate(self->outward, 0));
    for (Packet packet; packet_next(self->outward, &at, &packet);)
        relay_take(self->relay, &packet);
}

void relay_front_stop_reading(RelayFront *self)
{
    owner_link_stop_reading(self->own);
    for (guint i = 0; i < self->servers->len; i++)
        if (((LinkedServer *)self->servers->pdata[i])->owner_link)
            owner_link_stop_reading(((LinkedServer *)self->servers->pdata[i])->owner_link);
}

void relay_front_list(const RelayFront *self, GPtrArray *addresses)
{
    for (guint i = 0; i < self->servers->len; i++) {
        const LinkedServer *server = self->servers->pdata[i];

        if (server->hello)
            g_ptr_array_add(addresses, g_strdup(server->hello[HELLO_ADDRESS]));
    }
}
