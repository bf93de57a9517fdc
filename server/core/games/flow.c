#include "server/core/games/flow.h"

#include "common/render/phrase.h"
#include "server/base/ids.h"
#include "server/core/accounts/ratings.h"
#include "server/core/games/audience.h"
#include "server/core/games/challenges.h"
#include "server/core/games/clocks.h"
#include "server/core/games/computer.h"
#include "server/core/games/registry.h"
#include "server/core/games/storage_share.h"
#include "server/core/jobs/jobs.h"

/* A client needs ten seconds to give up on a server that has gone silent. */
enum { FAIL_OVER_MS = 12000 };

static Millis next_due(const Hub *hub, const Game *game)
{
    const Millis moments[] = {
        clocks_fill_at(game, &hub->policy),
        clocks_timeout_at(game, &hub->policy),
        clocks_grace_at(game, &hub->policy),
        clocks_unattended_at(game, &hub->policy),
    };

    return MIN(MIN(moments[0], moments[1]), MIN(moments[2], moments[3]));
}

void flow_rearm(Hub *hub, Game *game)
{
    const bool all_there = game_connected(game) == (game_has_two_people(game) ? 2 : 1);

    if (clocks_timed(game) && game_is_playing(game) && all_there && !game->stored.clock_started) {
        game->stored.clock_started = true;
        journal_note_game(hub->journal, &game->stored);
    }
    clocks_sync(game, hub->now);
    deadline_set(hub->deadlines, &game->deadline, next_due(hub, game));
}

static void expire(void *context, Deadline *deadline)
{
    Hub *hub = context;
    flow_check(hub, OWNER_OF(deadline, Game, deadline));
}

static void record_action(Hub *hub, Game *game, GameEvent event);

/* In an opening it acts several times in a row. */
static void let_computer_move(Hub *hub, Game *game)
{
    for (GameEvent decision; computer_decide(hub, game, &decision);)
        record_action(hub, game, decision);
}

void flow_set_up(Hub *hub, Game *game, const Board *board)
{
    StoredGame *stored = &game->stored;

    for (int ply = 0; ply < board->ply; ply++) {
        const GameEvent event = {0, (uint32_t)stored->control.base_ms, board->moves[ply],
                                 GAME_EVENT_SETUP};
        game_event_apply(&event, stored->board);
        game_log_append(&stored->log, &event);
        journal_note_event(hub->journal, stored, ply);
    }
}

void flow_open(Hub *hub, Game *game)
{
    game->deadline.expire = expire;
    lobby_list(hub->lobby, &game->stored);
    flow_rearm(hub, game);
}

/* An invitation counts for the address that made it, also after a restart. */
static void restore_origin(Hub *hub, Game *game)
{
    if (!prefix_is_set(&game->stored.network))
        return;
    Origin *origin = origins_enter(hub->edge, &(Endpoint){game->stored.network.ip, 0});
    origins_add_unattended(hub->edge, origin, &game->unattended);
    origins_exit(hub->edge, origin);
}

void flow_restore(Hub *hub, const StoredGame *stored)
{
    Game *game = registry_adopt(hub, stored);

    game->dormant = true;
    restore_origin(hub, game);
    flow_open(hub, game);
    let_computer_move(hub, game);
}

void flow_attend(Hub *hub, Game *game)
{
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        if (game->peers[side] && game_is_playing(game))
            jobs_interrupt_review(hub, game->peers[side]);
    game->attended_at = hub->now;
    if (game_connected(game) > 0) {
        game->changed_at = game->dormant ? hub->now : game->changed_at;
        game->dormant = false;
        origins_remove_unattended(hub->edge, &game->unattended);
    }
    flow_rearm(hub, game);
}

static void thaw(void *context, Deadline *deadline)
{
    Hub *hub = context;
    Game *game = OWNER_OF(deadline, GameExtras, next_look)->game;

    if (game->dormant)
        flow_attend(hub, game);
}

void flow_attend_unasked(Hub *hub, Game *game)
{
    if (!game->dormant || !game_is_playing(game) || !game_has_two_people(game) ||
        game->peers[game_turn(game)]) {
        flow_attend(hub, game);
        return;
    }
    origins_remove_unattended(hub->edge, &game->unattended);
    game_extras(game)->game = game;
    game->extras->next_look.expire = thaw;
    deadline_set(hub->deadlines, &game->extras->next_look, hub->now + FAIL_OVER_MS);
    flow_rearm(hub, game);
}

static EndpointText whereabouts(const Hub *hub, const Game *game, Side side)
{
    if (game->peers[side])
        return peer_describe(hub, game->peers[side]);
    return game_has_computer(game, side) ? (EndpointText){"the server"}
                                         : (EndpointText){"no address"};
}

/* The names are in quotes, or have no space, so that neither can pass for an address. */
static void log_start(const Hub *hub, const Game *game)
{
    Label names[2];

    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        const Seat *seat = &game->stored.seats[side];
        Identity identity = IDENTITY_GUEST;
        const char *name = accounts_name(hub, seat->account, seat->name, &identity);

        names[side] = phrase_person(&(TextWriter){0}, name, identity);
    }
    context_log_kept(hub, "game %s: started, x at %s %s, o at %s %s", game->stored.id,
                     whereabouts(hub, game, SIDE_X).text, names[SIDE_X].text,
                     whereabouts(hub, game, SIDE_O).text, names[SIDE_O].text);
}

static void stop_waiting(Hub *hub, Game *game)
{
    lobby_dequeue(hub->lobby, &game->wait);
    if (game->extras)
        deadline_cancel(hub->deadlines, &game->extras->next_look);
}

void flow_start(Hub *hub, Game *game)
{
    stop_waiting(hub, game);
    registry_set_status(hub, game, STATUS_PLAYING);
    if (game->stored.rated)
        ratings_note_in_seats(hub, &game->stored);
    storage_charge(hub, game, BYTES_A_GAME + (int64_t)game->stored.log.count * BYTES_AN_EVENT);
    game->stored.network = (Prefix){0};
    game->stored.started = hub->wall;
    game->changed_at = hub->now;
    journal_note_game(hub->journal, &game->stored);
    flow_attend(hub, game);
    log_start(hub, game);
    audience_announce(hub, game, EVENT_START);
    let_computer_move(hub, game);
}

void flow_start_with_computer(Hub *hub, Game *game)
{
    const Side host = game_host(game);

    computer_seat(&game->stored.seats[side_other(host)], game->stored.seats[host].fallback_level);
    flow_start(hub, game);
}

static void close_down(Hub *hub, Game *game)
{
    registry_set_status(hub, game, STATUS_OVER);
    game->offer = NO_OFFER;
    deadline_cancel(hub->deadlines, &game->deadline);
    stop_waiting(hub, game);
    lobby_unlist(hub->lobby, &game->stored);
    origins_remove_unattended(hub->edge, &game->unattended);
    registry_release(hub, game);
}

/* Those who sat still through a long game are not idle the moment that it ends. */
static void restart_idle_times(const Hub *hub, Game *game)
{
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        if (game->peers[side])
            game->peers[side]->active_at = hub->now;
    for (const GList *link = game->watchers.head; link; link = link->next)
        ((Peer *)link->data)->active_at = hub->now;
}

static void finish(Hub *hub, Game *game, Reason reason, Side winner, Event event)
{
    clocks_charge(game, hub->now);
    game->stored.reason = reason;
    game->stored.winner = winner;
    game->stored.ended = MAX(hub->wall, game->stored.started);
    if (game->stored.rated)
        ratings_count_game(hub, &game->stored);
    journal_note_game(hub->journal, &game->stored);
    close_down(hub, game);
    restart_idle_times(hub, game);
    hub->stats.results[reason]++;
    context_log_kept(hub, "game %s: over after %d moves (%s), winner %s", game->stored.id,
                     game->stored.board->ply, REASON_WORDS[reason],
                     winner == SIDE_NONE ? "none" : SIDE_WORDS[winner]);
    audience_announce(hub, game, event);
    computer_stop(hub, game);
    if (game->stored.tournament)
        hub->on_tournament_game_end(hub, game);
}

void flow_end(Hub *hub, Game *game, Reason reason, Side winner)
{
    finish(hub, game, reason, winner, EVENT_END);
}

void flow_give_up(Hub *hub, Game *game)
{
    if (game_is_playing(game)) {
        flow_end(hub, game, REASON_ABORTED, SIDE_NONE);
        return;
    }
    challenges_end(hub, game, CHALLENGE_WITHDRAWN);
    game->stored.withdrawn = true;
    if (game->stored.invitation)
        journal_note_game(hub->journal, &game->stored);
    close_down(hub, game);
}

/* Adds it to the log, with the time that it took, and does it. */
static void record_event(Hub *hub, Game *game, GameEvent event)
{
    StoredGame *stored = &game->stored;

    event.spent_ms = (int32_t)MIN(hub->now - game->changed_at, INT32_MAX);
    event.clock_ms = (uint32_t)stored->seats[game_turn(game)].clock_ms;
    game->changed_at = hub->now;
    if (!game_event_apply(&event, stored->board))
        g_assert_not_reached();
    game_log_append(&stored->log, &event);
    storage_charge(hub, game, BYTES_AN_EVENT);
    if (stored->board->outcome == BOARD_OPEN)
        journal_note_event(hub->journal, stored, stored->log.count - 1);
}

static void record_action(Hub *hub, Game *game, GameEvent event)
{
    const Board *board = game->stored.board;
    const Side actor = game_turn(game);
    const bool is_choice = event.kind == GAME_EVENT_CHOICE;
    const bool was_swapped = board->swapped;

    clocks_charge(game, hub->now);
    game->stored.seats[actor].clock_ms += game->stored.control.increment_ms;
    record_event(hub, game, event);
    hub->stats.moves += !is_choice;
    if (board->outcome != BOARD_OPEN) {
        finish(hub, game, board->outcome == BOARD_LINE ? REASON_LINE : REASON_FULL,
               board_winner(board), EVENT_MOVE);
        return;
    }
    if (game->offer.by != actor || game->offer.kind == OFFER_TAKEBACK)
        game->offer = NO_OFFER;
    if (board->swapped != was_swapped) {
        game_swap_players(game);
        journal_note_game(hub->journal, &game->stored);
    }
    flow_rearm(hub, game);
    audience_announce(hub, game, is_choice ? EVENT_CHOOSE : EVENT_MOVE);
}

void flow_act(Hub *hub, Game *game, GameEvent event)
{
    record_action(hub, game, event);
    let_computer_move(hub, game);
}

void flow_take_back(Hub *hub, Game *game, int ply)
{
    computer_stop(hub, game);
    clocks_charge(game, hub->now);
    record_event(hub, game, (GameEvent){.kind = GAME_EVENT_TAKEBACK, .value = (int16_t)ply});
    stored_game_set_clocks(&game->stored);
    game->offer = NO_OFFER;
    flow_rearm(hub, game);
    audience_announce(hub, game, EVENT_TAKEBACK);
}

static void end_grace(Hub *hub, Game *game)
{
    const Side stayer = game->peers[SIDE_X] ? SIDE_X : SIDE_O;
    Seat *vacant = &game->stored.seats[side_other(stayer)];

    if (game->stored.seats[stayer].wanted_opponent != OPPONENT_ANY) {
        flow_end(hub, game, REASON_ABANDONED, game->peers[stayer] ? stayer : SIDE_NONE);
        return;
    }
    vacant->computer = game->stored.seats[stayer].fallback_level;
    vacant->replaced_at = game->stored.board->ply;
    game->offer = NO_OFFER;
    journal_note_game(hub->journal, &game->stored);
    flow_rearm(hub, game);
    context_log(hub, LOG_LEVEL_INFO, "game %s: the computer takes the seat of %s", game->stored.id,
                SIDE_WORDS[side_other(stayer)]);
    audience_announce(hub, game, EVENT_PLAYER);
    let_computer_move(hub, game);
}

void flow_check(Hub *hub, Game *game)
{
    const Millis due = next_due(hub, game);

    if (due > hub->now)
        deadline_set(hub->deadlines, &game->deadline, due);
    else if (due == clocks_fill_at(game, &hub->policy))
        flow_start_with_computer(hub, game);
    else if (due == clocks_grace_at(game, &hub->policy))
        end_grace(hub, game);
    else if (due == clocks_timeout_at(game, &hub->policy))
        flow_end(hub, game, REASON_TIMEOUT, side_other(game_turn(game)));
    else
        flow_give_up(hub, game);
}

void flow_take_search_result(Hub *hub, const JobResult *result)
{
    char id[ID_LENGTH + 1];

    ids_id(journal_allocator(hub->journal), result->ticket.game, id);
    Game *game = registry_find(hub, id);

    if (!game || game->search != result->ticket.number)
        return;
    game->search = 0;
    clocks_refund(game, result->waited, hub->now);
    flow_check(hub, game);
    if (!game_is_playing(game))
        return;
    if (game_has_computer(game, game_turn(game)))
        flow_act(hub, game, result->decision);
    else
        computer_send_hint(hub, game, result->decision.value);
}
