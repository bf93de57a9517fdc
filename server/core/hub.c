#include "server/core/hub.h"

#include <string.h>

#include "server/core/accounts/guesses.h"
#include "server/core/accounts/ratings.h"
#include "server/core/failover/session.h"
#include "server/core/games/audience.h"
#include "server/core/games/correspondence.h"
#include "server/core/games/feed.h"
#include "server/core/games/lifetime.h"
#include "server/core/games/lookup.h"
#include "server/core/games/registry.h"
#include "server/core/games/timers.h"
#include "server/core/intake.h"
#include "server/core/jobs/jobs.h"
#include "server/core/peers/sanctions.h"
#include "server/core/peers/send.h"
#include "server/core/tournaments/director.h"
#include "server/core/tournaments/tournament_registry.h"
#include "server/edge/outbox.h"

enum { DEADLINES_A_PASS = 512, RETRY_EVERY_MS = 250, COMMIT_CHARGED_MS = 100 };

Hub *hub_new(const HubSetup *setup)
{
    Hub *hub = g_new(Hub, 1);

    *hub = (Hub){
        .ports = setup->ports,
        .archive = setup->archive,
        .stats.paused = true,
        .rng = {setup->seed},
        .now = setup->now.steady,
        .wall = setup->now.wall,
        .started = setup->now.wall,
        .deadlines = g_ptr_array_new(),
        .journal = journal_new(),
        .search_results = g_array_new(FALSE, FALSE, sizeof(JobResult)),
        .sanctions = g_array_new(FALSE, FALSE, sizeof(Sanction)),
        .reports = g_array_new(FALSE, FALSE, sizeof(StoredReport)),
        .edge = edge_new(&setup->ports, (EdgeService[]){intake_service(hub)}, setup->now),
        .visitors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .sender = sender_new(),
        .accounts = accounts_new(),
        .guesses = guesses_new(),
        .ratings = ratings_new(),
        .jobs = jobs_new(),
        .tournaments = tournament_registry_new(),
        .on_tournament_game_end = director_on_game_end,
        .on_follower_gone = director_unfollow,
        .lobby = lobby_new(),
        .registry = registry_new(),
        .correspondence = correspondence_new(),
    };
    hub->edge->paused = true;
    hub_set_policy(hub, &setup->policy);
    return hub;
}

void hub_free(Hub *hub)
{
    edge_free(hub->edge);
    lookup_clear(hub);
    feed_drop_all(hub);
    registry_free(hub->registry);
    correspondence_free(hub->correspondence);
    lobby_free(hub->lobby);
    tournament_registry_free(hub->tournaments);
    g_hash_table_unref(hub->jobs);
    g_hash_table_unref(hub->guesses);
    ratings_free(hub->ratings);
    accounts_free(hub->accounts);
    sender_free(hub->sender);
    g_hash_table_unref(hub->visitors);
    g_array_unref(hub->sanctions);
    g_array_unref(hub->reports);
    g_array_unref(hub->search_results);
    journal_free(hub->journal);
    g_ptr_array_unref(hub->deadlines);
    g_free(hub->policy.motd);
    g_free(hub);
}

/* JSON has a notice for the start of a pause only. */
static void tell_of_pause(const Hub *hub, const Client *client, bool paused)
{
    const char *sentence = paused ? N_("The server cannot store games just now. All games and "
                                       "clocks are paused; nothing is lost.")
                                  : N_("The pause is over.");

    if (client->phase != CLIENT_ARRIVING && client->phase != CLIENT_FLUSHING &&
        (paused || client->form == FORM_TEXT))
        outbox_send_now(hub->edge, client->handle, client->form,
                        &(Message){.type = MESSAGE_NOTICE, .text = i18n(client->lang, sentence)});
}

static void set_paused(Hub *hub, bool paused)
{
    if (hub->stats.paused == paused)
        return;
    hub->stats.paused = hub->edge->paused = paused;
    for (const GList *link = hub->edge->clients.head; link; link = link->next) {
        tell_of_pause(hub, link->data, paused);
        if (!paused)
            edge_wake(hub->edge, link->data);
    }
}

/* No one hears of a move until its commit is over, so a slow one stops the clocks as a pause does.
 */
static void set_time(Hub *hub, Moment now)
{
    const Millis latest = hub->stats.paused            ? hub->now
                          : hub->commit == COMMIT_IDLE ? MILLIS_NEVER
                                                       : hub->commit_began + COMMIT_CHARGED_MS;

    edge_set_time(hub->edge, now);
    hub->wall = now.wall;
    hub->now = MIN(now.steady - hub->paused_for, latest);
    hub->paused_for = now.steady - hub->now;
}

void hub_open(Hub *hub, Recovered *recovered, Moment now)
{
    size_t count = 0;
    set_time(hub, now);
    correspondence_restore_time(hub, recovered);
    g_autofree StoredGame *games = g_array_steal(recovered->games, &count);
    hub->last_peer += recovered->peers_before;
    journal_open(hub->journal, &recovered->allocator);
    g_array_append_vals(hub->sanctions, recovered->rows.of[ROW_SANCTION]->data,
                        recovered->rows.of[ROW_SANCTION]->len);
    g_array_append_vals(hub->reports, recovered->rows.of[ROW_REPORT]->data,
                        recovered->rows.of[ROW_REPORT]->len);
    sanctions_tell_edge(hub);
    accounts_restore(hub, &recovered->rows);
    ratings_restore(hub, &recovered->rows);
    for (size_t i = 0; i < count; i++)
        lifetime_restore(hub, &games[i]);
    tournament_registry_add_rows(hub, &recovered->rows);
    for (const GList *link = hub->tournaments->live.head; link; link = link->next)
        director_restore(hub, link->data);
    recovered_clear(recovered);
    hub->commit = COMMIT_IDLE;
    set_paused(hub, false);
}

void hub_set_policy(Hub *hub, const Policy *policy)
{
    g_autoptr(GPtrArray) games = registry_live_games(hub);
    g_free(hub->policy.motd);
    edge_set_policy(hub->edge, policy);
    hub->policy = *policy;
    hub->policy.motd = g_strdup(policy->motd);
    /* Any deadline may have moved, so each owner looks again in the next pass. */
    for (GList *link = hub->edge->clients.head; link; link = link->next)
        if (((Peer *)link->data)->client.phase == CLIENT_OPEN)
            deadline_set(hub->deadlines, &((Peer *)link->data)->deadline, hub->now);
    for (guint i = 0; i < games->len; i++)
        if (!game_keeps_seats(games->pdata[i]))
            deadline_set(hub->deadlines, &((Game *)games->pdata[i])->deadline, hub->now);
}

void hub_store_again(Hub *hub)
{
    g_autoptr(GPtrArray) games = registry_live_games(hub);

    for (guint i = 0; i < games->len; i++) {
        Game *game = games->pdata[i];

        registry_wake(hub, game);
        if (!game_is_fleeting(game))
            journal_note_whole_game(hub->journal, &game->stored);
    }
    journal_note_sanctions(hub->journal, hub->sanctions);
    for (guint i = 0; i < hub->reports->len; i++)
        journal_put(hub->journal, ROW_REPORT, &g_array_index(hub->reports, StoredReport, i));
    accounts_store_again(hub);
    tournament_registry_store_again(hub);
}

Edge *hub_edge(const Hub *hub)
{
    return hub->edge;
}

void hub_describe_session(const Client *client, GString *out)
{
    session_describe((const Peer *)client, out);
}

void hub_excuse(Hub *hub, const Client *client, Millis silent, bool lost)
{
    const Peer *peer = (const Peer *)client;

    if (peer->game && peer->side != SIDE_NONE && game_is_playing(peer->game))
        timers_excuse(hub, peer->game, peer->side, silent, lost);
}

void hub_job_done(Hub *hub, const JobResult *result)
{
    if (result->ticket.class == JOB_SEARCH)
        g_array_append_vals(hub->search_results, result, 1);
    else
        jobs_take_result(hub, result);
}

static void run_deadlines(Hub *hub)
{
    for (int done = 0;
         done < DEADLINES_A_PASS && journal_rows(hub->journal) < JOURNAL_ROWS_A_PASS &&
         deadline_run_first(hub->deadlines, hub->now, hub);
         done++)
        continue;
}

static void run_search_results(Hub *hub)
{
    for (guint i = 0; i < hub->search_results->len; i++) {
        const JobResult result = g_array_index(hub->search_results, JobResult, i);
        lifetime_take_search_result(hub, &result);
    }
    g_array_set_size(hub->search_results, 0);
}

static void on_saved(void *argument, bool saved)
{
    ((Hub *)argument)->commit = saved ? COMMIT_DONE : COMMIT_FAILED;
}

static void start_commit(Hub *hub)
{
    Batch batch;

    outbox_seal(hub->edge, intake_seal);
    hub->games_to_free = registry_released(hub);
    hub->commit_began = hub->now;
    hub->commit = journal_batch(hub->journal, &batch) ? COMMIT_UNDER_WAY : COMMIT_DONE;
    if (hub->commit == COMMIT_UNDER_WAY)
        hub->archive.save(hub->archive.context, &batch, on_saved, hub);
    journal_seal(hub->journal);
}

/* A failed commit needs no undo: its changes and its messages are kept for the next try. */
static void speak_if_committed(Hub *hub, Millis steady)
{
    const bool saved = hub->commit == COMMIT_DONE;

    if (!saved && hub->commit != COMMIT_FAILED)
        return;
    hub->commit = COMMIT_IDLE;
    hub->retry_at = steady + RETRY_EVERY_MS;
    set_paused(hub, !saved);
    journal_settle(hub->journal, saved);
    if (!saved)
        return;
    outbox_release(hub->edge, intake_settle);
    registry_collect(hub, hub->games_to_free, lookup_outdate);
}

static bool has_room_beside_commit(const Hub *hub)
{
    return journal_rows(hub->journal) < JOURNAL_ROWS_A_PASS;
}

/* Requests go on into the next batch. All else can wait, and finds the last one stored. */
static void pass_beside_commit(Hub *hub)
{
    hub->rows_before_requests = 0;
    if (has_room_beside_commit(hub))
        edge_serve(hub->edge);
}

void hub_pass(Hub *hub, Moment now)
{
    set_time(hub, now);
    speak_if_committed(hub, now.steady);
    if (hub->commit == COMMIT_UNDER_WAY) {
        pass_beside_commit(hub);
        return;
    }
    if (!hub->stats.paused) {
        run_deadlines(hub);
        run_search_results(hub);
    }
    hub->rows_before_requests = journal_rows(hub->journal);
    edge_serve(hub->edge);
    if (!hub->stats.paused)
        audience_serve_crowds(hub);
    if (hub->commit == COMMIT_CLOSED || (hub->stats.paused && now.steady < hub->retry_at))
        return;
    start_commit(hub);
    speak_if_committed(hub, now.steady);
}

static Millis next_own_pass(const Hub *hub)
{
    const Deadline *first = deadline_first(hub->deadlines);

    if (hub->commit == COMMIT_DONE || hub->commit == COMMIT_FAILED)
        return 0;
    if (hub->stats.paused)
        return hub->commit == COMMIT_CLOSED ? MILLIS_NEVER : hub->retry_at;
    if (hub->search_results->len > 0 || hub->feeds.length > 0 || outbox_count(hub->edge) > 0 ||
        registry_released(hub) > 0)
        return 0;
    return first ? first->at + hub->paused_for : MILLIS_NEVER;
}

Millis hub_next_pass(const Hub *hub)
{
    const Millis own = next_own_pass(hub);
    const Millis edges = edge_next_pass(hub->edge);

    if (hub->commit == COMMIT_UNDER_WAY)
        return has_room_beside_commit(hub) ? edges : MILLIS_NEVER;
    return MIN(own, edges);
}

void hub_shut_down(Hub *hub)
{
    if (hub->commit == COMMIT_DONE)
        speak_if_committed(hub, 0);
    correspondence_store_time(hub);
    if (hub->commit == COMMIT_IDLE)
        start_commit(hub);
    /* What could not be stored stays unsaid, and is freed with its peer. */
    if (hub->commit == COMMIT_DONE)
        outbox_release(hub->edge, intake_settle);
    edge_shut_down(hub->edge);
}

const HubStats *hub_stats(const Hub *hub)
{
    return &hub->stats;
}
