#include "server/core/hub.h"

#include "server/core/game.h"
#include "server/core/intake.h"
#include "server/core/journal.h"
#include "server/core/lobby.h"
#include "server/core/opponent.h"
#include "server/core/origins.h"
#include "server/core/outbox.h"
#include "server/core/peer.h"
#include "server/core/session.h"

enum { DEADLINES_A_PASS = 512, PEERS_A_PASS = 512, RETRY_EVERY_MS = 250 };

Hub *hub_new(const HubSetup *setup)
{
    Hub *hub = g_new(Hub, 1);

    *hub = (Hub){
        .policy = setup->policy,
        .ports = setup->ports,
        .rng = {setup->seed},
        .guest_name = g_ref_string_new("guest"),
        .now = setup->now.steady,
        .wall = setup->now.wall,
        .games = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)game_free),
        .pending_free = g_ptr_array_new(),
        .origins = origins_new(),
        .deadlines = g_ptr_array_new(),
        .search_results = g_array_new(FALSE, FALSE, sizeof(SearchResult)),
        .lobby = lobby_new(),
        .journal = journal_new(&setup->archive, &setup->allocator),
        .outbox = outbox_new(),
    };
    return hub;
}

void hub_free(Hub *hub)
{
    for (GList *link; (link = g_queue_pop_head_link(&hub->peers));)
        peer_free(link->data);
    outbox_free(hub->outbox);
    journal_free(hub->journal);
    lobby_free(hub->lobby);
    g_array_unref(hub->search_results);
    g_ptr_array_unref(hub->deadlines);
    g_hash_table_unref(hub->origins);
    g_ptr_array_unref(hub->pending_free);
    g_hash_table_unref(hub->games);
    g_ref_string_release(hub->guest_name);
    g_free(hub);
}

void hub_restore(Hub *hub, const StoredGame *stored)
{
    Game *game = game_adopt(hub, stored);

    game->dormant = true;
    session_open(hub, game);
    opponent_take_turn(hub, game);
}

void hub_set_policy(Hub *hub, const Policy *policy)
{
    GHashTableIter games;
    gpointer value = NULL;

    /* Any deadline may have moved, so each owner looks again in the next pass. */
    hub->policy = *policy;
    for (GList *link = hub->peers.head; link; link = link->next)
        if (!((Peer *)link->data)->closing)
            deadline_set(hub->deadlines, &((Peer *)link->data)->deadline, hub->now);
    for (g_hash_table_iter_init(&games, hub->games); g_hash_table_iter_next(&games, NULL, &value);)
        if (((Game *)value)->stored.status != STATUS_OVER)
            deadline_set(hub->deadlines, &((Game *)value)->deadline, hub->now);
}

void hub_search_done(Hub *hub, Ticket ticket, Cell cell)
{
    const SearchResult result = {ticket, cell};

    g_array_append_val(hub->search_results, result);
}

static void run_deadlines(Hub *hub)
{
    for (int done = 0; done < DEADLINES_A_PASS; done++) {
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
        opponent_take_result(hub, &result);
    }
    g_array_set_size(hub->search_results, 0);
}

static void run_peers(Hub *hub)
{
    for (guint left = MIN(hub->ready.length, PEERS_A_PASS); left > 0 && hub->ready.head; left--)
        intake_run(hub, g_steal_pointer(&g_queue_pop_head_link(&hub->ready)->data));
}

/* JSON has a notice for the start of a pause only. A person is also told of its end. */
static void set_paused(Hub *hub, bool paused)
{
    const char *sentence = paused ? N_("The server cannot store games just now. All games and "
                                       "clocks are paused; nothing is lost.")
                                  : N_("The pause is over.");

    if (hub->stats.paused == paused)
        return;
    hub->stats.paused = paused;
    for (const GList *link = hub->peers.head; link; link = link->next) {
        const Peer *peer = link->data;
        if (paused || peer->form == FORM_TEXT)
            outbox_send_now(hub, peer->handle, peer->form,
                            &(Message){.type = MESSAGE_NOTICE, .text = i18n(peer->lang, sentence)});
    }
}

static void commit_then_speak(Hub *hub, Millis steady)
{
    const bool stored = journal_commit(hub->journal);

    set_paused(hub, !stored);
    hub->retry_at = steady + RETRY_EVERY_MS;
    if (!stored)
        return;
    outbox_release(hub, peer_finish);
    game_collect(hub);
}

void hub_pass(Hub *hub, Moment now)
{
    hub->wall = now.wall;
    if (hub->stats.paused) {
        hub->paused_for = now.steady - hub->now;
        if (now.steady >= hub->retry_at)
            commit_then_speak(hub, now.steady);
        return;
    }
    hub->now = now.steady - hub->paused_for;
    run_deadlines(hub);
    run_search_results(hub);
    run_peers(hub);
    commit_then_speak(hub, now.steady);
}

Millis hub_next_pass(const Hub *hub)
{
    const Deadline *first = deadline_first(hub->deadlines);

    if (hub->stats.paused)
        return hub->retry_at;
    if (hub->ready.length > 0 || hub->search_results->len > 0)
        return 0;
    return first ? first->at + hub->paused_for : MILLIS_NEVER;
}

void hub_shut_down(Hub *hub)
{
    /* What could not be stored stays unsaid, and is freed with its peer. */
    if (journal_commit(hub->journal))
        outbox_release(hub, peer_finish);
    for (const GList *link = hub->peers.head; link; link = link->next) {
        const Peer *peer = link->data;
        const Message bye = {MESSAGE_BYE, i18n(peer->lang, "The server is shutting down."),
                             .bye = BYE_SHUTDOWN};

        outbox_send_now(hub, peer->handle, peer->form, &bye);
        hub->ports.close(peer->handle);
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

bool hub_is_empty(const Hub *hub)
{
    return hub->peers.length == 0 && g_hash_table_size(hub->games) == 0 &&
           hub->deadlines->len == 0 && g_hash_table_size(hub->origins) == 0 &&
           lobby_is_empty(hub->lobby);
}
