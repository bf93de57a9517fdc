#include "server/core/hub.h"

#include <string.h>

#include "server/core/game/audience.h"
#include "server/core/game/feed.h"
#include "server/core/game/flow.h"
#include "server/core/game/lookup.h"
#include "server/core/game/prompt.h"
#include "server/core/game/registry.h"
#include "server/core/gate.h"
#include "server/core/intake.h"
#include "server/core/people/guesses.h"
#include "server/core/people/jobs.h"
#include "server/core/people/outbox.h"
#include "server/core/people/ratings.h"
#include "server/core/people/scheduler.h"
#include "server/core/requests/session.h"
#include "server/core/tournaments/calendar.h"
#include "server/core/tournaments/director.h"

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
        .search_results = g_array_new(FALSE, FALSE, sizeof(SearchResult)),
        .sanctions = g_array_new(FALSE, FALSE, sizeof(Sanction)),
        .origins = origins_new(),
        .outbox = outbox_new(),
        .accounts = accounts_new(),
        .guesses = guesses_new(),
        .ratings = ratings_new(),
        .jobs = jobs_new(),
        .tournaments = calendar_new(),
        .on_tournament_game_end = director_on_game_end,
        .on_follower_gone = director_unfollow,
        .lobby = lobby_new(),
        .registry = registry_new(),
    };
    hub_set_policy(hub, &setup->policy);
    return hub;
}

void hub_free(Hub *hub)
{
    while (hub->peers.head)
        peer_free(hub, hub->peers.head->data);
    lookup_clear(hub);
    feed_drop_all(hub);
    registry_free(hub->registry);
    lobby_free(hub->lobby);
    calendar_free(hub->tournaments);
    g_hash_table_unref(hub->jobs);
    g_hash_table_unref(hub->guesses);
    ratings_free(hub->ratings);
    accounts_free(hub->accounts);
    outbox_free(hub->outbox);
    origins_free(hub->origins);
    g_array_unref(hub->sanctions);
    g_array_unref(hub->search_results);
    journal_free(hub->journal);
    g_ptr_array_unref(hub->deadlines);
    g_free(hub->policy.motd);
    g_free(hub);
}

void hub_tell_of_pause(Hub *hub, const Peer *peer, bool paused)
{
    /* A relay cannot tell whether the owner has gone, or only the way there. */
    const char *sentence =
        !paused ? N_("The pause is over.")
        : hub->ports.relay.forward
            ? N_("The server has lost its link to the games. Please wait; no move is lost.")
            : N_("The server cannot store games just now. All games and clocks are paused; nothing "
                 "is lost.");

    if (peer->phase != PEER_ARRIVING && peer->phase != PEER_FLUSHING &&
        (paused || peer->form == FORM_TEXT))
        outbox_send_now(hub, peer->handle, peer->form,
                        &(Message){.type = MESSAGE_NOTICE, .text = i18n(peer->lang, sentence)});
}

static void set_paused(Hub *hub, bool paused)
{
    if (hub->stats.paused == paused)
        return;
    hub->stats.paused = paused;
    for (const GList *link = hub->peers.head; link; link = link->next) {
        hub_tell_of_pause(hub, link->data, paused);
        if (!paused)
            scheduler_wake(hub, link->data);
    }
}

/* No request is read during a commit, so a slow one stops the clocks as a pause does. */
static void set_time(Hub *hub, Moment now)
{
    const Millis latest = hub->stats.paused            ? hub->now
                          : hub->commit == COMMIT_IDLE ? MILLIS_NEVER
                                                       : hub->commit_began + COMMIT_CHARGED_MS;

    hub->wall = now.wall;
    hub->now = MIN(now.steady - hub->paused_for, latest);
    hub->paused_for = now.steady - hub->now;
}

void hub_open(Hub *hub, Recovered *recovered, Moment now)
{
    size_t count = 0;
    g_autofree StoredGame *games = g_array_steal(recovered->games, &count);

    set_time(hub, now);
    hub->last_peer += recovered->peers_before;
    journal_open(hub->journal, &recovered->allocator);
    g_array_append_vals(hub->sanctions, recovered->rows.of[ROW_SANCTION]->data,
                        recovered->rows.of[ROW_SANCTION]->len);
    accounts_restore(hub, &recovered->rows);
    ratings_restore(hub, &recovered->rows);
    for (size_t i = 0; i < count; i++)
        flow_restore(hub, &games[i]);
    calendar_add_rows(hub, &recovered->rows);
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
    hub->policy = *policy;
    hub->policy.motd = g_strdup(policy->motd);
    /* Any deadline may have moved, so each owner looks again in the next pass. */
    for (GList *link = hub->peers.head; link; link = link->next)
        if (((Peer *)link->data)->phase == PEER_OPEN)
            deadline_set(hub->deadlines, &((Peer *)link->data)->deadline, hub->now);
    for (guint i = 0; i < games->len; i++)
        deadline_set(hub->deadlines, &((Game *)games->pdata[i])->deadline, hub->now);
}

void hub_store_again(Hub *hub)
{
    g_autoptr(GPtrArray) games = registry_live_games(hub);

    for (guint i = 0; i < games->len; i++) {
        StoredGame *stored = &((Game *)games->pdata[i])->stored;
        if (stored->status == STATUS_PLAYING || stored->invitation)
            journal_note_whole_game(hub->journal, stored);
    }
    journal_note_sanctions(hub->journal, hub->sanctions);
    accounts_store_again(hub);
    calendar_store_again(hub);
}

Peer *hub_connect(Hub *hub, const Arrival *arrival)
{
    return gate_connect(hub, arrival);
}

void hub_wake(Hub *hub, Peer *peer)
{
    scheduler_wake(hub, peer);
}

void hub_hang_up(Hub *hub, Peer *peer)
{
    peer->hung_up = true;
    scheduler_wake(hub, peer);
}

void hub_set_congested(Hub *hub, Peer *peer, bool congested)
{
    peer->congested = congested;
    scheduler_wake(hub, peer);
}

bool hub_is_crowded(const Hub *hub, const Peer *peer)
{
    return !origin_is_trusted(peer->origin) &&
           peer->origin->connections > hub->policy.max_per_address / 2;
}

void hub_forget(Hub *hub, Peer *peer)
{
    peer_free(hub, peer);
}

void hub_describe_session(const Peer *peer, GString *out)
{
    session_describe(peer, out);
}

void hub_note_session(Hub *hub, Peer *peer, const char *session)
{
    session_take_manner(hub, peer,
                        &(PeerInput){INPUT_SESSION, session, .length = strcspn(session, "\n")});
}

void hub_send_away(Hub *hub, Peer *peer)
{
    outbox_send_now(
        hub, peer->handle, peer->form,
        &(Message){MESSAGE_BYE,
                   i18n(peer->lang, "This server cannot reach the games just now. Try again soon."),
                   .bye = BYE_PAUSED});
    hub_hang_up(hub, peer);
}

void hub_search_done(Hub *hub, const SearchResult *result)
{
    g_array_append_vals(hub->search_results, result, 1);
}

void hub_hash_done(Hub *hub, const PasswordResult *result)
{
    jobs_take_hash(hub, result);
}

void hub_review_done(Hub *hub, uint64_t number, const Judgement *moves, int count)
{
    jobs_take_review(hub, number, moves, count);
}

static void run_deadlines(Hub *hub)
{
    for (int done = 0; done < DEADLINES_A_PASS && journal_rows(hub->journal) < JOURNAL_ROWS_A_PASS;
         done++) {
        Deadline *first = deadline_first(hub->deadlines);
        if (!first || first->at > hub->now)
            return;
        deadline_cancel(hub->deadlines, first);
        first->expire(hub, first);
    }
}

static void run_search_results(Hub *hub)
{
    for (guint i = 0; i < hub->search_results->len; i++) {
        const SearchResult result = g_array_index(hub->search_results, SearchResult, i);
        flow_take_search_result(hub, &result);
    }
    g_array_set_size(hub->search_results, 0);
}

/* In a pause no deadline ends an address's rest. */
static void wake_arrivals(Hub *hub)
{
    for (const GList *link = hub->peers.head; link; link = link->next)
        if (((Peer *)link->data)->phase == PEER_ARRIVING)
            scheduler_wake(hub, link->data);
}

static void on_saved(void *argument, bool saved)
{
    ((Hub *)argument)->commit = saved ? COMMIT_DONE : COMMIT_FAILED;
}

static void start_commit(Hub *hub)
{
    Batch batch;

    hub->commit_began = hub->now;
    hub->commit = journal_batch(hub->journal, &batch) ? COMMIT_UNDER_WAY : COMMIT_DONE;
    if (hub->commit == COMMIT_UNDER_WAY)
        hub->archive.save(hub->archive.context, &batch, on_saved, hub);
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
    if (!saved)
        return;
    journal_clear(hub->journal);
    outbox_release(hub, prompt_send, gate_finish);
    registry_collect(hub, lookup_outdate);
}

void hub_pass(Hub *hub, Moment now)
{
    set_time(hub, now);
    speak_if_committed(hub, now.steady);
    if (hub->commit == COMMIT_UNDER_WAY)
        return;
    if (!hub->stats.paused) {
        run_deadlines(hub);
        run_search_results(hub);
    } else if (now.steady >= hub->retry_at) {
        wake_arrivals(hub);
    }
    scheduler_run(hub, intake_step);
    if (!hub->stats.paused)
        audience_serve_crowds(hub);
    if (hub->commit == COMMIT_CLOSED || (hub->stats.paused && now.steady < hub->retry_at))
        return;
    start_commit(hub);
    speak_if_committed(hub, now.steady);
}

Millis hub_next_pass(const Hub *hub)
{
    const Deadline *first = deadline_first(hub->deadlines);

    if (hub->commit == COMMIT_UNDER_WAY)
        return MILLIS_NEVER;
    if (hub->commit == COMMIT_DONE || hub->commit == COMMIT_FAILED || scheduler_has_work(hub))
        return 0;
    if (hub->stats.paused)
        return hub->commit == COMMIT_CLOSED ? MILLIS_NEVER : hub->retry_at;
    if (hub->search_results->len > 0 || hub->feeds.length > 0)
        return 0;
    return first ? first->at + hub->paused_for : MILLIS_NEVER;
}

void hub_shut_down(Hub *hub)
{
    if (hub->commit == COMMIT_IDLE)
        start_commit(hub);
    /* What could not be stored stays unsaid, and is freed with its peer. */
    if (hub->commit == COMMIT_DONE)
        outbox_release(hub, prompt_send, gate_finish);
    for (const GList *link = hub->peers.head; link; link = link->next) {
        const Peer *peer = link->data;
        const Message bye = {MESSAGE_BYE, i18n(peer->lang, "The server is shutting down."),
                             .bye = BYE_SHUTDOWN};

        if (peer->phase == PEER_FLUSHING)
            continue;
        if (peer->phase != PEER_ARRIVING)
            outbox_send_now(hub, peer->handle, peer->form, &bye);
        hub->ports.peer.close(peer->handle);
    }
}

const HubStats *hub_stats(const Hub *hub)
{
    return &hub->stats;
}

void hub_count_refusal(Hub *hub, Refusal refusal)
{
    hub->stats.refusals[refusal]++;
}
