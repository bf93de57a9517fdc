#include "server/core/people/scheduler.h"

#include "server/core/people/outbox.h"

enum {
    PEERS_A_PASS = 512,
    STEPS_A_PEER = 32,
    OUTPUT_A_PEER = 64 * 1024,
    TURN_MICROS = 1000,
    /* For what no step measures: the read that woke the peer, and a part of the commit. */
    WAKE_MICROS = 10,
    STEP_MICROS = 2,
    /* A step that takes longer has more likely been kept from the CPU. */
    STEP_MICROS_MAX = 15000,
    REPORT_EVERY_MS = 60000,
};

static void queue_turn(Hub *hub, Origin *origin)
{
    if (origin->turn_link.data)
        return;
    origin->turn_link.data = origin;
    g_queue_push_tail_link(&hub->origins->turns, &origin->turn_link);
}

/* Half of the budget is kept for players, so that an address's flood slows its games last. */
static Millis wait_for(const Hub *hub, const Origin *origin, Rank rank)
{
    return origins_wait(hub, origin, SHARE_WORK,
                        rank == RANK_PLAYER ? 0 : origins_burst(SHARE_WORK) / 2);
}

bool scheduler_can_afford(const Hub *hub, const Peer *watcher)
{
    return wait_for(hub, watcher->origin, RANK_OTHER) == 0;
}

static void on_rested(Hub *hub, Deadline *deadline)
{
    queue_turn(hub, OWNER_OF(deadline, Origin, rested));
}

static void rest(Hub *hub, Origin *origin, Millis wait)
{
    origin->rested.expire = on_rested;
    deadline_set(hub->deadlines, &origin->rested, hub->now + wait);
    if (origin->reported_at != MILLIS_NEVER && hub->now < origin->reported_at + REPORT_EVERY_MS)
        return;
    origin->reported_at = hub->now;
    hub->stats.refusals[REFUSAL_WORK]++;
    context_log(hub, LOG_LEVEL_WARN, "%s: slowed down, for using more than its share of the server",
                prefix_text(&origin->network).text);
}

static Rank first_rank(const Origin *origin)
{
    return origin->ready[RANK_PLAYER].head  ? RANK_PLAYER
           : origin->ready[RANK_OTHER].head ? RANK_OTHER
                                            : RANKS;
}

static void plan_turn(Hub *hub, Origin *origin)
{
    const Rank rank = first_rank(origin);

    if (rank == RANKS)
        return;
    const Millis wait = wait_for(hub, origin, rank);
    if (wait > 0)
        rest(hub, origin, wait);
    else
        queue_turn(hub, origin);
}

static void enqueue(Peer *peer)
{
    if (peer->ready_link.data || peer_is_closed(peer))
        return;
    /* Trusted peers are served in the order in which they came. */
    peer->rank =
        peer->side != SIDE_NONE || origin_is_trusted(peer->origin) ? RANK_PLAYER : RANK_OTHER;
    peer->ready_link.data = peer;
    g_queue_push_tail_link(&peer->origin->ready[peer->rank], &peer->ready_link);
}

void scheduler_wake(Hub *hub, Peer *peer)
{
    enqueue(peer);
    queue_turn(hub, peer->origin);
}

void scheduler_remove(Peer *peer)
{
    if (g_steal_pointer(&peer->ready_link.data))
        g_queue_unlink(&peer->origin->ready[peer->rank], &peer->ready_link);
}

void scheduler_release(Hub *hub, Peer *peer)
{
    peer->hold = HOLD_NONE;
    scheduler_wake(hub, peer);
}

typedef struct {
    Origin *origin;
    PeerStep *step;
    int64_t spent; /* in microseconds */
} Turn;

static void charge(Hub *hub, Turn *turn, int64_t micros)
{
    if (origin_is_trusted(turn->origin))
        return;
    turn->spent += micros;
    origins_spend(hub, turn->origin, SHARE_WORK, micros);
}

static bool take_step(Hub *hub, Turn *turn, Peer *peer)
{
    if (origin_is_trusted(turn->origin))
        return turn->step(hub, peer);
    const int64_t began = hub->ports.micros(hub->ports.context);
    const int64_t sends = outbox_cost(hub);
    const bool more = turn->step(hub, peer);
    const int64_t taken = hub->ports.micros(hub->ports.context) - began;

    charge(hub, turn, STEP_MICROS + MIN(taken, STEP_MICROS_MAX) + outbox_cost(hub) - sends);
    return more;
}

static void serve(Hub *hub, Turn *turn, Peer *peer)
{
    scheduler_remove(peer);
    charge(hub, turn, WAKE_MICROS);
    for (int steps = 1; take_step(hub, turn, peer); steps++) {
        if (steps == STEPS_A_PEER || turn->spent >= TURN_MICROS ||
            (peer->out && peer->out->len > OUTPUT_A_PEER)) {
            enqueue(peer);
            return;
        }
    }
}

/* Returns the number of peers served. One that is queued again waits for the next pass. */
static guint run_turn(Hub *hub, Origin *origin, PeerStep *step, guint peers_max)
{
    Turn turn = {origin, step, 0};
    guint served = 0;

    for (int rank = 0; rank < RANKS; rank++) {
        const GQueue *ready = &origin->ready[rank];
        for (guint left = ready->length;
             left > 0 && ready->head && served < peers_max && turn.spent < TURN_MICROS &&
             wait_for(hub, origin, (Rank)rank) == 0;
             left--, served++)
            serve(hub, &turn, ready->head->data);
    }
    plan_turn(hub, origin);
    return served;
}

void scheduler_run(Hub *hub, PeerStep *step)
{
    GQueue *turns = &hub->origins->turns;
    const size_t rows_max = journal_rows(hub->journal) + JOURNAL_ROWS_A_PASS;
    guint served = 0;

    for (guint left = turns->length;
         left > 0 && served < PEERS_A_PASS && journal_rows(hub->journal) < rows_max; left--)
        served += run_turn(hub, g_steal_pointer(&g_queue_pop_head_link(turns)->data), step,
                           PEERS_A_PASS - served);
}

bool scheduler_has_work(const Hub *hub)
{
    return hub->origins->turns.length > 0;
}
