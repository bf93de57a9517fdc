#include "server/core/games/flow.h"

#include "common/render/phrase.h"
#include "server/core/accounts/ratings.h"
#include "server/core/games/audience.h"
#include "server/core/games/challenges.h"
#include "server/core/games/clocks.h"
#include "server/core/games/computer.h"
#include "server/core/games/correspondence.h"
#include "server/core/games/puzzle_skill.h"
#include "server/core/games/registry.h"
#include "server/core/games/storage_share.h"
#include "server/core/games/timers.h"

static void give(Hub *hub, StoredGame *stored, GameEventKind kind, int value)
{
    GameEvent event = game_event_of(kind, value);

    event.clock_ms = (uint32_t)stored->control.base_ms;
    game_event_apply(&event, stored->board);
    game_log_append(&stored->log, &event);
    journal_note_event(hub->journal, stored, stored->log.count - 1);
}

void flow_set_up(Hub *hub, Game *game, const Board *board)
{
    for (Cell cell = 0; board->has_position && cell < rules_cell_count(&board->rules); cell++)
        if (board->marks[cell] != SIDE_NONE)
            give(hub, &game->stored,
                 board->marks[cell] == SIDE_X ? GAME_EVENT_GIVEN_X : GAME_EVENT_GIVEN_O, cell);
    if (board->has_position)
        give(hub, &game->stored, GAME_EVENT_GIVEN_TURN, (int)board->first);
    for (int ply = 0; ply < board->ply; ply++)
        give(hub, &game->stored, GAME_EVENT_SETUP, board->moves[ply]);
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
    correspondence_leave(hub, game);
    registry_set_status(hub, game, STATUS_PLAYING);
    correspondence_enter(hub, game);
    if (game->stored.turn)
        lobby_unlist(hub->lobby, &game->stored);
    if (game->stored.rated)
        ratings_note_in_seats(hub, &game->stored);
    storage_charge(hub, game, BYTES_A_GAME + (int64_t)game->stored.log.count * BYTES_AN_EVENT);
    game->stored.network = (Prefix){0};
    game->stored.started = hub->wall;
    game->changed_at = hub->now;
    journal_note_game(hub->journal, &game->stored);
    correspondence_note(hub, game);
    timers_attend(hub, game);
    if (!game->stored.puzzle)
        log_start(hub, game);
    audience_announce(hub, game, EVENT_START);
    correspondence_call_player(hub, game, 0);
    flow_let_computer_move(hub, game);
}

void flow_start_with_computer(Hub *hub, Game *game)
{
    const Side host = game_host(game);

    computer_seat(&game->stored.seats[side_other(host)], game->stored.seats[host].fallback_level);
    flow_start(hub, game);
}

static void close_down(Hub *hub, Game *game)
{
    correspondence_leave(hub, game);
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
    registry_wake(hub, game);
    clocks_charge(game, hub->now);
    game->stored.reason = reason;
    game->stored.winner = winner;
    game->stored.ended = MAX(hub->wall, game->stored.started);
    if (game->stored.rated)
        ratings_count_game(hub, &game->stored);
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        if (game->counts_as_try && game->peers[side])
            puzzle_skill_count(game->peers[side], winner == side);
    journal_note_game(hub->journal, &game->stored);
    close_down(hub, game);
    restart_idle_times(hub, game);
    hub->stats.results[reason]++;
    if (!game->stored.puzzle)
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
    registry_wake(hub, game);
    game->stored.withdrawn = true;
    if (!game_is_fleeting(game))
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
    const int ply = board->ply;
    const bool was_swapped = board->swapped;
    const Serial account = game->stored.seats[actor].account;

    clocks_charge(game, hub->now);
    game->stored.seats[actor].clock_ms += game->stored.control.increment_ms;
    record_event(hub, game, event);
    hub->stats.moves += board->ply - ply;
    if (board->outcome != BOARD_OPEN) {
        finish(hub, game, reason_of(board->outcome), board_winner(board), EVENT_MOVE);
        return;
    }
    if (game->offer.by != actor || game->offer.kind == OFFER_TAKEBACK)
        game->offer = NO_OFFER;
    if (board->swapped != was_swapped) {
        game_swap_players(game);
        journal_note_game(hub->journal, &game->stored);
    }
    correspondence_note(hub, game);
    timers_rearm(hub, game);
    audience_announce(hub, game, board->ply == ply ? EVENT_CHOOSE : EVENT_MOVE);
    correspondence_call_player(hub, game, account);
}

void flow_act(Hub *hub, Game *game, GameEvent event)
{
    record_action(hub, game, event);
    flow_let_computer_move(hub, game);
}

void flow_take_back(Hub *hub, Game *game, int ply)
{
    computer_stop(hub, game);
    clocks_charge(game, hub->now);
    record_event(hub, game, (GameEvent){.kind = GAME_EVENT_TAKEBACK, .value = (int16_t)ply});
    stored_game_set_clocks(&game->stored);
    game->offer = NO_OFFER;
    correspondence_note(hub, game);
    timers_rearm(hub, game);
    audience_announce(hub, game, EVENT_TAKEBACK);
    correspondence_call_player(hub, game, 0);
}

void flow_let_computer_move(Hub *hub, Game *game)
{
    for (GameEvent decision; computer_decide(hub, game, &decision);)
        record_action(hub, game, decision);
    /* The solver's last move was no five. */
    if (game->stored.puzzle && game_is_playing(game) && game_has_computer(game, game_turn(game)) &&
        !game->search)
        flow_end(hub, game, REASON_MISSED, game_turn(game));
}
