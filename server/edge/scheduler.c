#include "server/edge/scheduler.h"

enum {
    CLIENTS_PER_PASS = 512,
    STEPS_PER_CLIENT = 32,
    OUTPUT_PER_CLIENT = 64 * 1024,
    TURN_MICROS = 1000,
    /* For what no step measures: the read that woke the client, and a part of the commit. */
    WAKE_MICROS = 10,
    STEP_MICROS = 2,
    /* A step that takes longer has more likely been kept from the CPU. */
    STEP_MICROS_MAX = 15000,
    REPORT_EVERY_MS = 60000,
};

static void queue_turn(Edge *edge, Origin *origin)
{
    if (origin->turn_link.data)
        return;
    origin->turn_link.data = origin;
    g_queue_push_tail_link(&edge->origins->turns, &origin->turn_link);
}

/* Half of the budget is kept for players, so that an address's flood slows its games last. */
static Millis wait_for(const Edge *edge, const Origin *origin, Rank rank)
{
    return origins_wait(edge, origin, SHARE_WORK,
                        rank == RANK_PLAYER ? 0 : origins_burst(SHARE_WORK) / 2);
}

bool scheduler_can_afford(const Edge *edge, const Client *client)
{
    return wait_for(edge, client->origin, RANK_OTHER) == 0;
}

static void on_rested(void *context, Deadline *deadline)
{
    Edge *edge = context;
    queue_turn(edge, OWNER_OF(deadline, Origin, rested));
}

static void rest(Edge *edge, Origin *origin, Millis wait)
{
    origin->rested.expire = on_rested;
    deadline_set(edge->deadlines, &origin->rested, edge->now + wait);
    if (origin->reported_at != MILLIS_NEVER && edge->now < origin->reported_at + REPORT_EVERY_MS)
        return;
    origin->reported_at = edge->now;
    edge->stats.refusals[REFUSAL_WORK]++;
    edge_log(edge, LOG_LEVEL_WARN, "%s: slowed down, for using more than its share of the server",
             prefix_text(&origin->network).text);
}

static Rank first_rank(const Origin *origin)
{
    return origin->ready[RANK_PLAYER].head  ? RANK_PLAYER
           : origin->ready[RANK_OTHER].head ? RANK_OTHER
                                            : RANKS;
}

static void plan_turn(Edge *edge, Origin *origin)
{
    const Rank rank = first_rank(origin);

    if (rank == RANKS)
        return;
    const Millis wait = wait_for(edge, origin, rank);
    if (wait > 0)
        rest(edge, origin, wait);
    else
        queue_turn(edge, origin);
}

static void enqueue(const Edge *edge, Client *client)
{
    if (client->ready_link.data || client_is_closed(client))
        return;
    /* Trusted clients are served in the order in which they came. */
    client->rank = origin_is_trusted(client->origin) ||
                           (edge->service.is_player && edge->service.is_player(client))
                       ? RANK_PLAYER
                       : RANK_OTHER;
    client->ready_link.data = client;
    g_queue_push_tail_link(&client->origin->ready[client->rank], &client->ready_link);
}

void scheduler_wake(Edge *edge, Client *client)
{
    enqueue(edge, client);
    queue_turn(edge, client->origin);
}

void scheduler_remove(Client *client)
{
    if (g_steal_pointer(&client->ready_link.data))
        g_queue_unlink(&client->origin->ready[client->rank], &client->ready_link);
}

typedef struct {
    Origin *origin;
    ClientStep *step;
    int64_t spent; /* in microseconds */
} Turn;

static void charge(Edge *edge, Turn *turn, int64_t micros)
{
    if (origin_is_trusted(turn->origin))
        return;
    turn->spent += micros;
    origins_spend(edge, turn->origin, SHARE_WORK, micros);
}

static bool take_step(Edge *edge, Turn *turn, Client *client)
{
    if (origin_is_trusted(turn->origin))
        return turn->step(edge, client);
    const int64_t began = edge->ports.micros(edge->ports.context);
    const int64_t sends = edge->send_cost;
    const bool more = turn->step(edge, client);
    const int64_t taken = edge->ports.micros(edge->ports.context) - began;

    charge(edge, turn, STEP_MICROS + MIN(taken, STEP_MICROS_MAX) + edge->send_cost - sends);
    return more;
}

static void serve(Edge *edge, Turn *turn, Client *client)
{
    scheduler_remove(client);
    charge(edge, turn, WAKE_MICROS);
    for (int steps = 1; take_step(edge, turn, client); steps++) {
        if (steps == STEPS_PER_CLIENT || turn->spent >= TURN_MICROS ||
            (client->out && client->out->len > OUTPUT_PER_CLIENT)) {
            enqueue(edge, client);
            return;
        }
    }
}

/* Returns the number of clients served. One that is queued again waits for the next pass. */
static guint run_turn(Edge *edge, Origin *origin, ClientStep *step, guint clients_max)
{
    Turn turn = {origin, step, 0};
    guint served = 0;

    for (int rank = 0; rank < RANKS; rank++) {
        const GQueue *ready = &origin->ready[rank];
        for (guint left = ready->length;
             left > 0 && ready->head && served < clients_max && turn.spent < TURN_MICROS &&
             wait_for(edge, origin, (Rank)rank) == 0;
             left--, served++)
            serve(edge, &turn, ready->head->data);
    }
    plan_turn(edge, origin);
    return served;
}

void scheduler_run(Edge *edge, ClientStep *step)
{
    GQueue *turns = &edge->origins->turns;
    const EdgeService *service = &edge->service;
    guint served = 0;

    for (guint left = turns->length;
         left > 0 && served < CLIENTS_PER_PASS &&
         !(service->has_enough && service->has_enough(service->context));
         left--)
        served += run_turn(edge, g_steal_pointer(&g_queue_pop_head_link(turns)->data), step,
                           CLIENTS_PER_PASS - served);
}

bool scheduler_has_work(const Edge *edge)
{
    return edge->origins->turns.length > 0;
}
