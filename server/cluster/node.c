#include "server/cluster/node.h"

#include <unistd.h>

#include "server/cluster/owner_link.h"
#include "server/cluster/relay_front.h"
#include "server/cluster/uplink.h"
#include "server/store/postgres/ownership.h"
#include "server/system/log.h"

enum {
    TICK_MICROS = 25 * 1000,
    /* So many renewals show that an owner whom this server cannot reach is alive. */
    RENEWALS_OF_PROOF = 4,
    TAKEOVER_MS = 2000,
    REPORT_EVERY_MS = 1000,
};

struct Node {
    NodeSetup setup;
    Network *network;
    Relay *relay;
    Lease lease;
    Uplink uplink;
    Ownership *ownership; /* while it holds the lease */
    Hub *hub;             /* once it has read the games too, like the next */
    RelayFront *front;
    struct event *tick;
    Millis served_at; /* when it last had an owner */
    Millis reported_at;
    bool has_served;
    bool retiring;
    bool cut_off;
};

static void on_tick(evutil_socket_t fd G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                    void *argument G_GNUC_UNUSED)
{
}

Node *node_new(Network *network, Relay *relay, const NodeSetup *setup)
{
    Node *node = g_new(Node, 1);

    *node = (Node){*setup,
                   network,
                   relay,
                   .uplink = {network, relay, &node->lease,
                              .neighbours = g_ptr_array_new_with_free_func(g_free)},
                   .tick = event_new(network->base, -1, EV_PERSIST, on_tick, NULL),
                   .served_at = millis_steady()};
    lease_init(&node->lease, network->base, setup->database, setup->address, setup->lease);
    event_add(node->tick, &(struct timeval){.tv_usec = TICK_MICROS});
    return node;
}

/* Whatever was not confirmed has not been said, so nothing needs undoing. */
static void give_up_lease(Node *node)
{
    lease_abandon(&node->lease);
    g_clear_pointer(&node->ownership, ownership_free);
    if (!g_steal_pointer(&node->hub))
        return;
    g_ptr_array_set_size(node->uplink.neighbours, 0);
    relay_front_list(node->front, node->uplink.neighbours);
    g_clear_pointer(&node->front, relay_front_free);
    node->setup.stop_games(node->setup.context);
}

void node_free(Node *node)
{
    relay_link(node->relay, NULL);
    give_up_lease(node);
    uplink_clear(&node->uplink);
    lease_clear(&node->lease);
    event_free(node->tick);
    g_free(node);
}

void node_accept(Node *node, int fd)
{
    if (node->front && !node->retiring)
        relay_front_accept(node->front, fd);
    else
        close(fd);
}

static bool take_over(Node *node, GError **error)
{
    Recovered recovered;

    if (!node->ownership) {
        uplink_close(&node->uplink);
        node->ownership = ownership_new(&node->lease);
    }
    if (!ownership_take_recovered(node->ownership, &recovered))
        return true;
    log_line(LOG_LEVEL_INFO, "this server now owns the games; %u are live", recovered.games->len);
    node->hub = node->setup.start_games(node->setup.context, &OWNER_LINK_PORTS,
                                        ownership_archive(node->ownership), &recovered, error);
    recovered_clear(&recovered);
    if (!node->hub)
        return false;
    node->front = relay_front_new(node->network, node->hub, node->relay, node->lease.secret);
    lease_serve(&node->lease);
    return true;
}

static bool has_owner(const Node *node)
{
    return node->hub || uplink_is_up(&node->uplink);
}

static bool has_wait_expired(const Node *node)
{
    return node->cut_off || millis_steady() > node->served_at + node->lease.span + TAKEOVER_MS;
}

/* Where the games go on without this server, its players must try another before they lose their
 * seats. */
static void serve_waiting_callers(Node *node)
{
    const bool cut_off = node->lease.renewals >= RENEWALS_OF_PROOF;

    if (cut_off && !node->cut_off && !uplink_is_up(&node->uplink))
        log_limited(LOG_LEVEL_ERROR,
                    "cannot reach the owner at %s, so players are sent away; see node-listen and "
                    "node-address",
                    node->lease.holder);
    node->cut_off = cut_off;
    if (has_owner(node)) {
        node->served_at = millis_steady();
        node->has_served = true;
        node->lease.renewals = 0;
    } else if (has_wait_expired(node)) {
        relay_send_away(node->relay, cut_off);
    }
}

bool node_tend(Node *node, const Retention *retention, GError **error)
{
    Lease *lease = &node->lease;

    if (node->ownership && (!lease_is_held(lease) || ownership_has_failed(node->ownership))) {
        log_limited(LOG_LEVEL_WARN,
                    "this server has lost its hold on the games (its lease in the database has "
                    "ended, or it could not read them); paused until they have an owner");
        give_up_lease(node);
    }
    if (millis_steady() >= node->reported_at + REPORT_EVERY_MS) {
        node->reported_at = millis_steady();
        relay_report_work(node->relay);
    }
    if (!node->retiring && !lease_tend(lease, !uplink_is_up(&node->uplink), error))
        return false;
    if (lease_is_held(lease) && !node->hub && !node->retiring && !take_over(node, error))
        return false;
    if (node->hub) {
        ownership_maintain(node->ownership, retention);
        relay_front_take_own(node->front);
    } else if (!node->ownership) {
        uplink_tend(&node->uplink);
    }
    serve_waiting_callers(node);
    return true;
}

void node_speak(Node *node)
{
    if (node->front)
        relay_front_speak(node->front, node->lease.span);
}

bool node_retire(Node *node)
{
    Lease *lease = &node->lease;

    node->retiring = true;
    if (node->front)
        relay_front_stop_reading(node->front);
    if (!lease->busy && !(node->hub && hub_next_pass(node->hub) == 0) && lease_is_held(lease) &&
        !lease->releasing)
        lease_release(lease);
    return !lease->busy && !lease_is_held(lease);
}

bool node_is_paused(const Node *node)
{
    return node->hub ? hub_stats(node->hub)->paused
                     : !uplink_is_up(&node->uplink) || node->uplink.owner_paused;
}

bool node_awaits_takeover(const Node *node)
{
    return node->has_served && !has_owner(node) && !has_wait_expired(node);
}

const StoreStats *node_store_stats(const Node *node)
{
    return node->hub ? ownership_stats(node->ownership) : NULL;
}
