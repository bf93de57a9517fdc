#include "server/edge/admission.h"

#include "server/edge/addresses.h"
#include "server/edge/origins.h"
#include "server/edge/outbox.h"
#include "server/edge/scheduler.h"

/* So many may arrive past a limit, to be told of it once their transport is ready. */
enum { ARRIVALS_PAST_A_LIMIT = 4, CONNECT_MICROS = 50 };

/* REFUSAL_KINDS if neither limit is passed by more than `spare`. */
static Refusal find_excess(const Edge *edge, const Arrival *arrival, int64_t spare)
{
    if (edge->clients.length >= edge->max_connections + spare)
        return REFUSAL_CONNECTIONS;
    if (!arrival->trusted &&
        origins_connections(edge, edge->ports.peer.endpoint(arrival->handle)) >=
            edge->max_per_address + spare)
        return REFUSAL_ADDRESS;
    return REFUSAL_KINDS;
}

static Refusal find_refusal(const Edge *edge, const Arrival *arrival, int64_t spare)
{
    if (arrival->role == ROLE_OPERATOR)
        return REFUSAL_KINDS;
    if (edge_is_banned(edge, edge->ports.peer.endpoint(arrival->handle)))
        return REFUSAL_BANNED;
    if (arrival->returning)
        return REFUSAL_KINDS;
    const Refusal excess = find_excess(edge, arrival, spare);
    return excess == REFUSAL_KINDS && edge->paused ? REFUSAL_PAUSED : excess;
}

static char *explain(const Edge *edge, Refusal refusal)
{
    const bool by_address = refusal == REFUSAL_ADDRESS;

    if (refusal == REFUSAL_BANNED)
        return g_strdup("The operator has banned your address.");
    if (refusal == REFUSAL_PAUSED)
        return g_strdup("The server cannot store games just now. Try again soon.");
    return g_strdup_printf("The server takes at most %" G_GINT64_FORMAT " connections%s.",
                           by_address ? edge->max_per_address : edge->max_connections,
                           by_address ? " from one address" : "");
}

/* Limits what refusals cost. It also counts the address, so that the operator's `status` lists it.
 */
static bool may_complain(Edge *edge, const Arrival *arrival)
{
    Origin *origin =
        origins_enter(edge, arrival->trusted ? NULL : edge->ports.peer.endpoint(arrival->handle));
    const bool may = origins_try(edge, origin, SHARE_COMPLAINTS);

    origins_spend(edge, origin, SHARE_WORK, CONNECT_MICROS);
    origins_exit(edge, origin);
    return may;
}

static bool is_worth_a_handshake(Edge *edge, const Arrival *arrival)
{
    return !edge_is_banned(edge, edge->ports.peer.endpoint(arrival->handle)) ||
           may_complain(edge, arrival);
}

static void refuse(Edge *edge, const Arrival *arrival, Refusal refusal)
{
    g_autofree char *sentence = explain(edge, refusal);
    const ByeReason reason = refusal == REFUSAL_PAUSED   ? BYE_PAUSED
                             : refusal == REFUSAL_BANNED ? BYE_BANNED
                                                         : BYE_SERVER_FULL;

    edge->stats.refusals[refusal]++;
    if (may_complain(edge, arrival))
        edge_log(edge, LOG_LEVEL_INFO, "%s: refused: %s",
                 endpoint_text(edge->ports.peer.endpoint(arrival->handle)).text, sentence);
    if (arrival->ready)
        outbox_send_now(edge, arrival->handle, FORM_JSON,
                        &(Message){MESSAGE_BYE, sentence, .bye = reason});
}

static void welcome(Edge *edge, Client *client, const Arrival *arrival)
{
    client->phase = CLIENT_OPEN;
    edge->stats.connections += client->role == ROLE_PLAYER;
    edge->service.admit(edge->service.context, client, arrival);
}

static Client *add_client(Edge *edge, const Arrival *arrival)
{
    Client *client = edge->service.create(edge->service.context);

    *client = (Client){
        arrival->handle,
        origins_enter(edge, arrival->trusted ? NULL : edge->ports.peer.endpoint(arrival->handle)),
        .link.data = client, .role = arrival->role};
    g_queue_push_tail_link(&edge->clients, &client->link);
    return client;
}

static void turn_away(Edge *edge, Client *client)
{
    admission_begin_closing(edge, client);
    admission_finish(edge, client);
}

Client *admission_connect(Edge *edge, const Arrival *arrival)
{
    const Refusal refusal = arrival->ready ? find_refusal(edge, arrival, 0)
                                           : find_excess(edge, arrival, ARRIVALS_PAST_A_LIMIT);

    if (refusal != REFUSAL_KINDS) {
        refuse(edge, arrival, refusal);
        edge->ports.peer.close(arrival->handle);
        return NULL;
    }
    if (!arrival->ready && !is_worth_a_handshake(edge, arrival)) {
        edge->stats.refusals[REFUSAL_BANNED]++;
        edge->ports.peer.close(arrival->handle);
        return NULL;
    }
    Client *client = add_client(edge, arrival);
    origins_spend(edge, client->origin, SHARE_WORK, CONNECT_MICROS);
    if (arrival->ready)
        welcome(edge, client, arrival);
    return client;
}

/* False if it is refused, and freed. */
static bool settle_address(Edge *edge, Client *client, bool trusted, bool for_good)
{
    const Arrival arrival = {client->handle, client->role, trusted, .ready = true};
    Origin *earlier = client->origin;

    scheduler_remove(client);
    client->origin =
        origins_enter(edge, trusted ? NULL : edge->ports.peer.endpoint(client->handle));
    origins_exit(edge, earlier);
    /* It is counted already. */
    const Refusal refusal = find_refusal(edge, &arrival, for_good ? 1 : ARRIVALS_PAST_A_LIMIT + 1);
    if (refusal == REFUSAL_KINDS || (refusal == REFUSAL_PAUSED && !for_good)) {
        scheduler_wake(edge, client);
        return true;
    }
    refuse(edge, &arrival, refusal);
    turn_away(edge, client);
    return false;
}

void admission_step(Edge *edge, Client *client)
{
    const PeerInput input =
        client->hung_up ? (PeerInput){.kind = INPUT_ENDED} : edge->ports.peer.peek(client->handle);

    if (input.kind == INPUT_READY) {
        edge->ports.peer.take(client->handle);
        if (settle_address(edge, client, input.trusted, true))
            welcome(edge, client,
                    &(Arrival){client->handle, client->role, input.trusted, .ready = true});
    } else if (input.kind == INPUT_ADDRESS) {
        settle_address(edge, client, input.trusted, false);
    } else if (input.kind == INPUT_ENDED) {
        turn_away(edge, client);
    }
}

void admission_begin_closing(Edge *edge, Client *client)
{
    edge->stats.connections -= client->phase == CLIENT_OPEN && client->role == ROLE_PLAYER;
    client->phase = CLIENT_CLOSING;
    scheduler_remove(client);
}

void admission_finish(Edge *edge, Client *client)
{
    if (client->phase != CLIENT_CLOSING)
        return;
    edge->service.forget(edge->service.context, client);
    client->phase = CLIENT_FLUSHING;
    if (edge->ports.peer.close(client->handle))
        admission_free(edge, client);
}

void admission_free(Edge *edge, Client *client)
{
    g_queue_unlink(&edge->clients, &client->link);
    origins_exit(edge, client->origin);
    if (client->out)
        g_string_free(client->out, TRUE);
    if (client->sealed)
        g_string_free(client->sealed, TRUE);
    g_free(client);
}
