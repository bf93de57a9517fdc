#include "server/edge/edge.h"

#include "server/edge/addresses.h"
#include "server/edge/admission.h"
#include "server/edge/origins.h"
#include "server/edge/outbox.h"
#include "server/edge/scheduler.h"

enum { DEADLINES_A_PASS = 512 };

Edge *edge_new(const Ports *ports, const EdgeService *service, Moment now)
{
    Edge *edge = g_new(Edge, 1);

    *edge = (Edge){*ports,
                   *service,
                   .deadlines = g_ptr_array_new(),
                   .bans = g_array_new(FALSE, FALSE, sizeof(Ban)),
                   .origins = origins_new(),
                   .outbox = outbox_new()};
    edge_set_time(edge, now);
    return edge;
}

void edge_free(Edge *edge)
{
    while (edge->clients.head) {
        Client *client = edge->clients.head->data;

        if (client->phase != CLIENT_FLUSHING)
            edge->service.forget(edge->service.context, client);
        admission_free(edge, client);
    }
    outbox_free(edge->outbox);
    origins_free(edge->origins);
    g_array_unref(edge->bans);
    g_ptr_array_unref(edge->deadlines);
    g_free(edge);
}

void edge_set_policy(Edge *edge, const Policy *policy)
{
    edge->max_connections = policy->max_connections;
    edge->max_per_address = policy->max_per_address;
}

void edge_shut_down(Edge *edge)
{
    for (const GList *link = edge->clients.head; link; link = link->next) {
        const Client *client = link->data;
        const Message bye = {MESSAGE_BYE, i18n(client->lang, "The server is shutting down."),
                             .bye = BYE_SHUTDOWN};

        if (client->phase == CLIENT_FLUSHING)
            continue;
        if (client->phase != CLIENT_ARRIVING)
            outbox_send_now(edge, client->handle, client->form, &bye);
        edge->ports.peer.close(client->handle);
    }
}

Client *edge_connect(Edge *edge, const Arrival *arrival)
{
    return admission_connect(edge, arrival);
}

void edge_wake(Edge *edge, Client *client)
{
    scheduler_wake(edge, client);
}

void edge_hang_up(Edge *edge, Client *client)
{
    client->hung_up = true;
    scheduler_wake(edge, client);
}

void edge_set_congested(Edge *edge, Client *client, bool congested)
{
    client->congested = congested;
    scheduler_wake(edge, client);
}

bool edge_is_crowded(const Edge *edge, const Client *client)
{
    return !origin_is_trusted(client->origin) &&
           client->origin->connections > edge->max_per_address / 2;
}

void edge_forget(Edge *edge, Client *client)
{
    admission_free(edge, client);
}

void edge_count_refusal(Edge *edge, Refusal refusal)
{
    edge->stats.refusals[refusal]++;
}

void edge_set_time(Edge *edge, Moment now)
{
    edge->now = now.steady;
    edge->wall = now.wall;
}

static bool step(Edge *edge, Client *client)
{
    if (client->phase != CLIENT_ARRIVING)
        return edge->service.step(edge->service.context, client);
    admission_step(edge, client);
    return false;
}

void edge_serve(Edge *edge)
{
    for (int done = 0;
         done < DEADLINES_A_PASS && deadline_run_first(edge->deadlines, edge->now, edge); done++)
        continue;
    scheduler_run(edge, step);
}

Millis edge_next_pass(const Edge *edge)
{
    const Deadline *first = deadline_first(edge->deadlines);

    return scheduler_has_work(edge) ? 0 : first ? first->at : MILLIS_NEVER;
}
