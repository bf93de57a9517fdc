#include "server/core/tournaments/director.h"

#include "server/base/ids.h"
#include "server/core/accounts/ratings.h"
#include "server/core/games/flow.h"
#include "server/core/games/registry.h"
#include "server/core/games/timers.h"
#include "server/core/tournaments/attendance.h"
#include "server/core/tournaments/fixtures.h"
#include "server/core/tournaments/rounds.h"
#include "server/core/tournaments/standings.h"
#include "server/core/tournaments/tournament_registry.h"

enum {
    OPEN_FOR_MS = 24 * 3600 * 1000,
    NEWS_EVERY_MS = 1000,
    LOOK_AT_CALENDAR_MS = 60000,
    RETURN_WITHIN_MS = 12000, /* clients are back so soon after a restart */
};

static void store(Hub *hub, const Tournament *tournament)
{
    journal_put(hub->journal, ROW_TOURNAMENT, &tournament->stored);
}

void director_unfollow(Hub *hub, Peer *peer)
{
    Tournament *tournament = peer_tournament(peer);
    PeerExtras *extras = peer->extras;

    if (!tournament)
        return;
    g_queue_unlink(&tournament->followers, &extras->follow_link);
    if (extras->entrant) {
        extras->entrant->peer = NULL;
        tournament->has_news = true;
        director_wake(hub, tournament);
    }
    extras->followed = NULL;
    extras->entrant = NULL;
    peer->active_at = hub->now;
}

void director_follow(Hub *hub, Peer *peer, Tournament *tournament, Entrant *entrant,
                     const Token *token)
{
    PeerExtras *extras = peer_extras(peer);

    director_unfollow(hub, peer);
    extras->followed = tournament;
    extras->follow_link.data = peer;
    g_queue_push_tail_link(&tournament->followers, &extras->follow_link);
    if (!entrant)
        return;
    extras->entrant = entrant;
    extras->entry_token = *token;
    entrant->peer = peer;
    tournament->has_news = true;
    director_wake(hub, tournament);
}

void director_reinstate(Hub *hub, Entrant *entrant)
{
    if (entrant_is_in(entrant))
        return;
    entrant->stored.presence = PRESENCE_IN;
    entrant->stored.missed = entrant->stored.stalled_ms = 0;
    journal_put(hub->journal, ROW_ENTRANT, &entrant->stored);
}

/* It goes on as an ordinary game, and counts for nothing here. */
static void release_game(Hub *hub, Tournament *tournament, const Entrant *entrant)
{
    Fixture *fixture = tournament_fixture(tournament, entrant->fixture);

    entrant->game->stored.tournament = 0;
    journal_note_game(hub->journal, &entrant->game->stored);
    timers_rearm(hub, entrant->game);
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        tournament_entrant(tournament, fixture->entrants[side])->game = NULL;
    fixture->game = 0;
    tournament_decide(hub, tournament, fixture, OUTCOME_VOID);
    tournament->running--;
}

static void let_go(Hub *hub, Tournament *tournament, const Entrant *entrant, bool by_organiser)
{
    if (entrant->game && by_organiser && ratings_at_stake(&entrant->game->stored))
        release_game(hub, tournament, entrant);
    else if (entrant->game)
        flow_give_up(hub, entrant->game);
}

static void close_down(Hub *hub, Tournament *tournament, Stage stage, Peer *asker)
{
    standings_freeze(hub, tournament);
    tournament->stored.stage = stage;
    tournament->stored.ended = hub->wall;
    tournament->stored.network = (Prefix){0};
    store(hub, tournament);
    tournament_registry_note_end(hub, tournament);
    /* Its reply must come before the state of a game that it is in, and must not come twice. */
    if (asker && peer_tournament(asker) == tournament)
        director_unfollow(hub, asker);
    if (asker)
        standings_send(hub, tournament, asker, DETAIL_STANDINGS, NULL);
    context_log_kept(hub, "tournament %s: %s", tournament->id, STAGE_WORDS[stage]);
    for (guint i = 0; i < tournament->entrants->len; i++)
        let_go(hub, tournament, tournament_entrant(tournament, (int)i), asker != NULL);
    standings_announce(hub, tournament, true);
    while (tournament->followers.head)
        director_unfollow(hub, tournament->followers.head->data);
}

void director_cancel(Hub *hub, Tournament *tournament, Peer *asker)
{
    close_down(hub, tournament, STAGE_CANCELLED, asker);
}

static int count_in(const Tournament *tournament)
{
    int count = 0;

    for (guint i = 0; i < tournament->entrants->len; i++)
        count += entrant_is_in(tournament_entrant(tournament, (int)i));
    return count;
}

bool director_time_is_up(const Hub *hub, const Tournament *tournament)
{
    const StoredTournament *stored = &tournament->stored;

    return stored->stage == STAGE_RUNNING &&
           (hub->wall >= stored->starts + stored->length_ms ||
            (int)tournament->fixtures->len + stored->games > FIXTURES_MAX);
}

bool director_can_begin(const Tournament *tournament)
{
    return tournament->entrants->len >= 2 || tournament->stored.system == SYSTEM_ARENA;
}

void director_begin(Hub *hub, Tournament *tournament)
{
    tournament->stored.stage = STAGE_RUNNING;
    tournament->stored.starts = hub->wall;
    fixtures_begin(hub, tournament);
    if (tournament->stored.system == SYSTEM_SWISS)
        fixtures_add_swiss_round(hub, tournament);
    store(hub, tournament);
    context_log_kept(hub, "tournament %s: begun, with %u entrants", tournament->id,
                     tournament->entrants->len);
    director_wake(hub, tournament);
}

/* Those of the entrant's fixtures that have not started. Whoever is out loses them; in an arena
 * they are void. */
static void forfeit(Hub *hub, Tournament *tournament, const Entrant *entrant)
{
    while (entrant->waiting.head) {
        Fixture *fixture =
            tournament_fixture(tournament, GPOINTER_TO_INT(entrant->waiting.head->data));
        const bool x_is_in =
            entrant_is_in(tournament_entrant(tournament, fixture->entrants[SIDE_X]));
        const bool o_is_in =
            entrant_is_in(tournament_entrant(tournament, fixture->entrants[SIDE_O]));

        tournament_unqueue(tournament, fixture);
        tournament_decide(hub, tournament, fixture,
                          tournament->stored.system == SYSTEM_ARENA ? OUTCOME_VOID
                          : x_is_in                                 ? OUTCOME_X
                          : o_is_in                                 ? OUTCOME_O
                                                                    : OUTCOME_BOTH_LOSE);
    }
}

/* Fixtures with one who is out wait until nothing else is left, in case they come back. True once
 * that is so. */
static bool finish_round(Hub *hub, Tournament *tournament)
{
    if (rounds_unfinished(tournament) > 0)
        return false;
    for (guint i = 0; i < tournament->entrants->len; i++)
        forfeit(hub, tournament, tournament_entrant(tournament, (int)i));
    return true;
}

/* These three return when to look again at the latest, or OVER. */
#define OVER INT64_C(-1)

/* Its games start as their players come free, so its round is only a measure of its progress. */
static Millis advance_round_robin(Hub *hub, Tournament *tournament)
{
    StoredTournament *stored = &tournament->stored;

    if (finish_round(hub, tournament))
        return OVER;
    const int round = 1 + tournament->done * stored->rounds / (int)tournament->fixtures->len;
    if (round > stored->round) {
        stored->round = round;
        store(hub, tournament);
        standings_announce(hub, tournament, true);
    }
    return MILLIS_NEVER;
}

/* After a restart, those who are away have a moment to come back, since a bye would cost them its
 * points. */
static Millis break_ends_at(const Tournament *tournament)
{
    Millis end = 0;

    for (guint i = 0; i < tournament->entrants->len; i++) {
        const Entrant *entrant = tournament_entrant(tournament, (int)i);

        end = MAX(end, entrant->rested_at);
        if (entrant_is_in(entrant) && !entrant->peer && tournament->restored_at > 0)
            end = MAX(end, tournament->restored_at + RETURN_WITHIN_MS);
    }
    return end;
}

static Millis advance_swiss(Hub *hub, Tournament *tournament)
{
    if (!finish_round(hub, tournament))
        return MILLIS_NEVER;
    if (tournament->stored.round >= tournament->stored.rounds)
        return OVER;
    const Millis pairing_at = break_ends_at(tournament);
    if (pairing_at > hub->now && !tournament->in_break)
        standings_announce(hub, tournament, true);
    tournament->in_break = pairing_at > hub->now;
    if (tournament->in_break)
        return pairing_at;
    if (count_in(tournament) < 2)
        return OVER;
    fixtures_add_swiss_round(hub, tournament);
    store(hub, tournament);
    standings_announce(hub, tournament, true);
    return MILLIS_NEVER;
}

static Millis advance_arena(Hub *hub, Tournament *tournament)
{
    const bool time_is_up = director_time_is_up(hub, tournament);

    for (guint i = 0; i < tournament->entrants->len; i++) {
        const Entrant *entrant = tournament_entrant(tournament, (int)i);
        if (time_is_up || !entrant_is_in(entrant))
            forfeit(hub, tournament, entrant);
    }
    if (!time_is_up)
        fixtures_add_for_arena(hub, tournament, rounds_is_free);
    return !time_is_up || tournament->running > 0 ? MILLIS_NEVER : OVER;
}

/* Returns when to look again. The calendar may be set while it waits. */
static Millis wait_for_start(Hub *hub, Tournament *tournament)
{
    const StoredTournament *stored = &tournament->stored;
    const Millis due =
        stored->starts != MILLIS_NEVER ? stored->starts : stored->opened + OPEN_FOR_MS;

    if (hub->wall >= due && stored->starts != MILLIS_NEVER && director_can_begin(tournament)) {
        if (hub->now < break_ends_at(tournament))
            return MIN(break_ends_at(tournament), hub->now + NEWS_EVERY_MS);
        director_begin(hub, tournament);
        standings_announce(hub, tournament, true);
    } else if (hub->wall >= due) {
        director_cancel(hub, tournament, NULL);
    } else if (tournament->has_news && hub->now >= tournament->told_at + NEWS_EVERY_MS) {
        tournament->has_news = false;
        tournament->told_at = hub->now;
        standings_announce(hub, tournament, false);
    }
    return hub->now +
           CLAMP(due - hub->wall, 1, tournament->has_news ? NEWS_EVERY_MS : LOOK_AT_CALENDAR_MS);
}

/* With no entrant connected, the network may be down, so it stands still for as long as a game
 * would. */
static bool waits_for_entrants(const Hub *hub, Tournament *tournament)
{
    const StoredTournament *stored = &tournament->stored;
    const bool is_played_out = tournament->running == 0 && rounds_unfinished(tournament) == 0 &&
                               count_in(tournament) >= 2 &&
                               (stored->system != SYSTEM_SWISS || stored->round >= stored->rounds);
    bool anyone = stored->system == SYSTEM_ARENA || is_played_out;

    for (guint i = 0; i < tournament->entrants->len && !anyone; i++)
        anyone = tournament_entrant(tournament, (int)i)->peer != NULL;
    tournament->deserted_at = anyone ? MILLIS_NEVER : MIN(tournament->deserted_at, hub->now);
    return !anyone && hub->now < tournament->deserted_at + hub->policy.keep_unattended;
}

static Millis advance_running(Hub *hub, Tournament *tournament)
{
    static Millis (*const systems[])(Hub *,
                                     Tournament *) = {[SYSTEM_ROUND_ROBIN] = advance_round_robin,
                                                      [SYSTEM_SWISS] = advance_swiss,
                                                      [SYSTEM_ARENA] = advance_arena};
    if (tournament->stored.system == SYSTEM_ROUND_ROBIN &&
        !fixtures_fill_round_robin(hub, tournament))
        return hub->now + 1;
    const Millis next = systems[tournament->stored.system](hub, tournament);

    if (next == OVER) {
        close_down(hub, tournament, STAGE_OVER, NULL);
        return MILLIS_NEVER;
    }
    const Millis next_start = rounds_start_games(hub, tournament);
    return MIN(next, next_start);
}

static void advance(void *context, Deadline *deadline)
{
    Hub *hub = context;
    Tournament *tournament = OWNER_OF(deadline, Tournament, deadline);
    Millis next = MILLIS_NEVER;

    if (tournament->stored.stage == STAGE_OPEN)
        next = wait_for_start(hub, tournament);
    else if (waits_for_entrants(hub, tournament))
        next = tournament->deserted_at + hub->policy.keep_unattended;
    else
        next = advance_running(hub, tournament);
    if (tournament_is_live(tournament))
        deadline_set(hub->deadlines, deadline, next);
}

void director_wake(Hub *hub, Tournament *tournament)
{
    if (!tournament_is_live(tournament))
        return;
    tournament->deadline.expire = advance;
    deadline_set(hub->deadlines, &tournament->deadline, hub->now);
}

void director_take_out(Hub *hub, Tournament *tournament, Entrant *entrant, Presence presence)
{
    if (entrant->peer)
        director_unfollow(hub, entrant->peer);
    tournament->has_news = true;
    director_wake(hub, tournament);
    if (tournament->stored.stage == STAGE_OPEN) {
        tournament_drop_entrant(hub, tournament, entrant);
        return;
    }
    entrant->stored.presence = presence;
    journal_put(hub->journal, ROW_ENTRANT, &entrant->stored);
    if (!entrant->game || presence != PRESENCE_REMOVED || ratings_at_stake(&entrant->game->stored))
        return;
    entrant->game->stored.forfeit = FORFEIT_REMOVED;
    flow_end(hub, entrant->game, REASON_RESIGN, side_other(rounds_seat_of(entrant)));
}

static bool is_under(const Sanction *ban, const StoredEntrant *entrant)
{
    return ban->account ? entrant->account == ban->account
                        : prefix_is_set(&entrant->network) &&
                              prefix_covers(&ban->target, &(Endpoint){entrant->network.ip, 0});
}

void director_drop_banned(Hub *hub, const Sanction *ban)
{
    for (const GList *link = hub->tournaments->live.head; link; link = link->next) {
        Tournament *tournament = link->data;

        for (guint i = tournament->entrants->len;
             tournament->stored.stage == STAGE_OPEN && i-- > 0;)
            if (is_under(ban, &tournament_entrant(tournament, (int)i)->stored))
                director_take_out(hub, tournament, tournament_entrant(tournament, (int)i),
                                  PRESENCE_OUT);
    }
}

void director_on_game_end(Hub *hub, Game *game)
{
    const StoredGame *stored = &game->stored;
    Tournament *tournament = tournament_registry_get(hub, stored->tournament);
    const Entrant *either = tournament ? rounds_entrant_at(tournament, game, SIDE_X) : NULL;

    if (!either)
        return;
    Fixture *fixture = tournament_fixture(tournament, either->fixture);
    Outcome outcome = stored->reason == REASON_ABORTED     ? OUTCOME_VOID
                      : stored->reason == REASON_ABANDONED ? OUTCOME_BOTH_LOSE
                                                           : OUTCOME_DRAW;
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        Entrant *entrant = tournament_entrant(tournament, fixture->entrants[side]);
        const Side seat = rounds_seat_of(entrant);

        outcome = stored->winner == seat ? (Outcome)side : outcome;
        attendance_note(hub, entrant, game, seat);
        entrant->game = NULL;
        entrant->rested_at = hub->now + tournament->stored.break_ms;
    }
    fixture->no_show = attendance_is_no_show(game);
    tournament_decide(hub, tournament, fixture, outcome);
    if (tournament->stored.system == SYSTEM_ARENA && tournament_is_live(tournament) &&
        !director_time_is_up(hub, tournament))
        fixtures_continue_in_arena(hub, tournament, fixture->number);
    tournament->running--;
    director_wake(hub, tournament);
}

void director_restore(Hub *hub, Tournament *tournament)
{
    tournament->restored_at = hub->now;
    for (guint i = 0; i < tournament->entrants->len; i++) {
        Entrant *entrant = tournament_entrant(tournament, (int)i);

        if (entrant->record.wins + entrant->record.draws + entrant->record.losses > 0)
            entrant->rested_at = hub->now + tournament->stored.break_ms;
    }
    for (guint i = 0; i < tournament->fixtures->len; i++) {
        Fixture *fixture = tournament_fixture(tournament, (int)i);
        if (!fixture->game || fixture->outcome != OUTCOME_NONE)
            continue;
        Game *game = registry_find_serial(hub, fixture->game);
        /* One whose game is lost to damage stays in the queues, and is played afresh. */
        if (!game)
            continue;
        tournament_unqueue(tournament, fixture);
        tournament->running++;
        for (Side side = SIDE_X; side <= SIDE_O; side++) {
            Entrant *entrant = tournament_entrant(tournament, fixture->entrants[side]);

            entrant->game = game;
            entrant->fixture = fixture->number;
            entrant->first_seat = side;
        }
    }
    director_wake(hub, tournament);
}
