/* Drives the core from a seed with many peers, while time jumps, writes fail and the server
 * crashes. usage: sim [FIRST_SEED [SEEDS]] */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/protocol/message.h"
#include "tests/sim/actor.h"
#include "tests/sim/ledger.h"

enum { STEPS = 3000, USUAL_SEEDS = 30, LONG_ENOUGH_MS = 25 * 3600 * 1000 };

static uint64_t seed;
static int step;
static int rated_games;
static int tournament_games;
static int correspondence_games;
static char abort_note[64];
static size_t abort_note_length;

void sim_fail(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(stderr, "seed %" G_GUINT64_FORMAT ", step %d: %s\n", seed, step, text);
    _Exit(EXIT_FAILURE);
}

/* A failed assertion or a sanitizer must name the seed too. */
static void on_abort(int number G_GNUC_UNUSED)
{
    _Exit(write(STDERR_FILENO, abort_note, abort_note_length) < 0 ? 2 : EXIT_FAILURE);
}

static void check_seats(const Sim *sim)
{
    for (const Actor *a = sim->actors; a < sim->actors + ACTORS; a++)
        for (const Actor *b = sim->actors; b < a; b++)
            if (a->seat != SIDE_NONE && a->seat == b->seat && strcmp(a->game, b->game) == 0)
                sim_fail("two connections hold a seat in game %s", a->game);
}

static void read_all(Sim *sim)
{
    for (int i = 0; i < ACTORS; i++)
        actor_read(sim, &sim->actors[i]);
    history_end_pass(sim->history);
}

static void pass(Sim *sim)
{
    const GQueue *calls = &sim->rig->store_calls;

    while (calls->length > 0 && rng_below(&sim->rng, 3) > 0)
        rig_answer_store(sim->rig, (guint)rng_below(&sim->rng, (int)calls->length));
    while (sim->rig->jobs.length > 0 && rng_below(&sim->rng, 2) > 0)
        rig_finish_job(sim->rig);
    rig_pass(sim->rig);
    read_all(sim);
    check_seats(sim);
}

static void jump(Sim *sim, Millis span)
{
    sim->rig->now.steady += span;
    sim->rig->now.wall += span;
}

static void audit(Sim *sim, RigClient *auditor, const char *command, const char *id)
{
    g_autofree char *request = g_strdup_printf("{\"type\":\"%s\",\"game\":\"%s\"}\n", command, id);
    g_auto(Decoded) decoded = {0};

    g_string_truncate(auditor->received, 0);
    rig_send(auditor, request, strlen(request));
    rig_run(sim->rig);
    g_autofree char *line = rig_take_line(auditor);
    if (!line || !decode_line(&decoded, line, strlen(line)) ||
        decoded.message.type == MESSAGE_ERROR)
        sim_fail("the crash has lost game %s: %s", id, line ? line : "no reply");
    if (decoded.message.type == MESSAGE_RECORD)
        history_note_record(sim->history, &decoded.message.record);
}

static void kill_node(Sim *sim, int index)
{
    const Edge *edge = relay_edge(sim->rig->nodes->nodes[index].relay);
    bool lost[ACTORS];

    for (int i = 0; i < ACTORS; i++)
        lost[i] = sim->actors[i].client && sim->actors[i].client->edge == edge;
    nodes_restart(sim->rig->nodes, index);
    for (int i = 0; i < ACTORS; i++)
        if (lost[i])
            actor_cut_off(&sim->actors[i]);
}

/* The owner goes on, and may have just answered. */
static void cut_link(Sim *sim, int index)
{
    sim->rig->deliveries_lost = true;
    rig_pass(sim->rig);
    sim->rig->deliveries_lost = false;
    if (rng_below(&sim->rng, 3) == 0)
        kill_node(sim, index);
    else
        nodes_cut(sim->rig->nodes, index);
    nodes_send(sim->rig->nodes, sim->rig->hub, sim->rig->now);
    nodes_receive(sim->rig->nodes, sim->rig->now);
    read_all(sim);
}

/* Relays bring back entries and repeat what was not answered, and either may rightly end it. */
static bool invitation_must_last(const Sim *sim, const Actor *host)
{
    for (const Actor *actor = sim->actors; sim->rig->nodes && actor < sim->actors + ACTORS; actor++)
        if (actor == host ? actor->follows || actor->awaited.length > 0 : actor_may_intrude(actor))
            return false;
    return host->invites;
}

/* A relay may be full. */
static RigClient *connect_auditor(Rig *rig)
{
    RigClient *auditor = NULL;

    while (!(auditor = rig_connect(rig, 0))->peer)
        rig_forget(auditor);
    return auditor;
}

static void crash(Sim *sim)
{
    Rig *rig = sim->rig;
    g_autoptr(GPtrArray) told = history_take_recent(sim->history);
    g_autoptr(GPtrArray) invitations = g_ptr_array_new_with_free_func(g_free);
    /* Sometimes it gets as far as a commit of which no one hears. */
    const bool unheard = rng_below(&sim->rng, 2) == 0;

    rig->deliveries_lost = unheard;
    if (unheard)
        rig_pass(rig);
    while (unheard && rig->store_calls.length > 0)
        rig_answer_store(rig, 0);
    rig->writes_fail = rig->slow_store = false;
    rig_crash(rig);
    ledger_check_ratings(rig->db);
    ledger_check_tournaments(rig->db, false);
    for (Actor *actor = sim->actors; actor < sim->actors + ACTORS; actor++) {
        if (!unheard && invitation_must_last(sim, actor))
            g_ptr_array_add(invitations, g_strdup(actor->game));
        if (!rig->nodes)
            actor_cut_off(actor);
    }
    if (rig->nodes)
        kill_node(sim, 0);
    RigClient *auditor = connect_auditor(rig);
    static const char hello[] = "{\"type\":\"hello\"}\n";
    rig_send(auditor, hello, strlen(hello));
    rig_run(rig);
    for (guint i = 0; i < told->len; i++)
        audit(sim, auditor, "record", told->pdata[i]);
    for (guint i = 0; i < invitations->len; i++)
        audit(sim, auditor, "peek", invitations->pdata[i]);
    edge_hang_up(auditor->edge, auditor->peer);
    if (rig->nodes) {
        rig_run(rig);
        read_all(sim);
    }
}

/* With nothing in the way, every request must have had its reply. */
static void check_all_answered(Sim *sim)
{
    Rig *rig = sim->rig;

    rig->writes_fail = false;
    for (Actor *actor = sim->actors; actor < sim->actors + ACTORS; actor++) {
        if (actor->stalled && actor->client->peer)
            edge_set_congested(actor->client->edge, actor->client->peer, false);
        actor->stalled = false;
    }
    for (int round = 0;; round++) {
        guint awaited = 0;
        while (rig->searches->len > 0)
            rig_finish_search(rig, 0);
        pass(sim);
        for (int i = 0; i < ACTORS; i++)
            awaited += sim->actors[i].awaited.length;
        if (awaited == 0)
            return;
        if (round == 1000)
            sim_fail("%u requests never had a reply", awaited);
        jump(sim, 100);
    }
}

static void take_step(Sim *sim)
{
    Rig *rig = sim->rig;
    const int dice = rng_below(&sim->rng, 1000);

    for (int acts = rng_below(&sim->rng, 5); acts > 0; acts--)
        actor_act(sim, &sim->actors[rng_below(&sim->rng, ACTORS)]);
    if (rig->searches->len > 0 && dice % 4 == 0)
        rig_finish_search(rig, (guint)rng_below(&sim->rng, (int)rig->searches->len));
    if (dice < 5 || (rig->writes_fail && dice < 20))
        crash(sim);
    else if (dice < 15 || (rig->writes_fail && dice < 200))
        rig->writes_fail = !rig->writes_fail;
    else if (dice < 20)
        check_all_answered(sim);
    else if (dice < 25)
        store_maintain(rig->store, &(Retention){0}, rig->now.wall);
    else if (dice < 35)
        rig->slow_store = !rig->slow_store;
    else if (dice < 45 && rig->nodes)
        cut_link(sim, dice % NODES);
    jump(sim, rng_below(&sim->rng, dice < 990 ? 40 : sim->lasts_weeks ? 2 * DAY_MS : 30000));
    pass(sim);
}

static void check_nothing_is_left(Sim *sim)
{
    Rig *rig = sim->rig;

    check_all_answered(sim);
    rig->slow_store = false;
    while (rig->store_calls.length > 0)
        rig_answer_store(rig, 0);
    pass(sim);
    for (Actor *actor = sim->actors; actor < sim->actors + ACTORS; actor++) {
        actor->going = true;
        if (actor->client && actor->client->peer)
            edge_hang_up(actor->client->edge, actor->client->peer);
    }
    rig_run(rig);
    jump(sim, sim->lasts_weeks ? TURN_MAX_MS : 0);
    rig_advance(rig, LONG_ENOUGH_MS);
    pass(sim);
    if (!rig_is_empty(rig) || rig->searches->len > 0)
        sim_fail("something is left in memory after all have gone");
}

static void run_seed(void)
{
    const Policy policy = {
        .fill_after = 1000,
        .grace = 2000,
        .keep_unattended = 20000,
        .turn_timeout = 10000,
        .idle_timeout = 25000,
        .rate_limit = 4,
        .think = 500,
        .max_connections = ACTORS - 1,
        .max_games = 14,
        .max_per_address = 4,
        .max_accounts = ACTORS,
    };
    Sim sim = {.rig = rig_new(&policy, NULL),
               .rng = {seed},
               .history = history_new(),
               .lasts_weeks = seed % 5 < 2,
               .has_club = seed % 2 == 0};

    abort_note_length = (size_t)g_snprintf(abort_note, sizeof abort_note,
                                           "seed %" G_GUINT64_FORMAT ": aborted\n", seed);
    if (seed % 3 == 0)
        rig_add_nodes(sim.rig);
    for (int i = 0; i < ACTORS; i++)
        actor_cut_off(&sim.actors[i]);
    for (step = 0; step < STEPS; step++)
        take_step(&sim);
    check_nothing_is_left(&sim);
    rated_games += ledger_check_ratings(sim.rig->db);
    tournament_games += ledger_check_tournaments(sim.rig->db, true);
    correspondence_games += ledger_check_correspondence(sim.rig->db);
    history_free(sim.history);
    rig_free(sim.rig);
}

int main(int argc, char **argv)
{
    const uint64_t first = argc > 1 ? g_ascii_strtoull(argv[1], NULL, 10) : 1;
    const uint64_t count = argc > 2   ? g_ascii_strtoull(argv[2], NULL, 10)
                           : argc > 1 ? 1
                                      : USUAL_SEEDS;

    signal(SIGABRT, on_abort);
    g_log_set_always_fatal(G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
    for (seed = first; seed < first + count; seed++)
        run_seed();
    printf("simulator: %" G_GUINT64_FORMAT
           " seeds of %d steps, with %d rated games, %d of tournaments and %d by correspondence\n",
           count, STEPS, rated_games, tournament_games, correspondence_games);
    return count > 0 && (count < USUAL_SEEDS ||
                         (rated_games && tournament_games && correspondence_games))
               ? EXIT_SUCCESS
               : EXIT_FAILURE;
}
