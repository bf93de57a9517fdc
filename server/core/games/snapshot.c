#include "server/core/games/snapshot.h"

#include <string.h>

#include "common/computer/puzzles.h"
#include "server/base/ids.h"
#include "server/core/games/actions.h"
#include "server/core/games/challenges.h"
#include "server/core/games/clocks.h"

void snapshot_summary(const Hub *hub, const Game *game, Summary *summary)
{
    const StoredGame *stored = &game->stored;

    memcpy(summary->id, stored->id, sizeof stored->id);
    summary->status = stored->status;
    summary->rules = stored->board->rules;
    summary->control = stored->control;
    summary->rated = stored->rated;
    summary->unsettled = stored->status != STATUS_WAITING && !board_is_settled(stored->board);
    *summary->tournament = '\0';
    if (stored->tournament)
        ids_id(journal_allocator(hub->journal), stored->tournament, summary->tournament);
    summary->ply = stored->board->ply;
    summary->seq = MAX(stored->log.count, summary->ply);
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        const Seat *seat = &stored->seats[side];
        Player *player = &summary->players[side];

        player->seated = seat->name != NULL;
        player->connected = game->peers[side] || game_has_computer(game, side);
        player->computer = seat->computer;
        player->replaced_at = seat->replaced_at;
        player->rating = seat->rating;
        player->provisional = seat->provisional;
        player->helped = seat->helped;
        g_strlcpy(player->name,
                  accounts_name(hub, seat->name ? seat->account : 0, seat->name ? seat->name : "",
                                &player->identity),
                  sizeof player->name);
    }
}

Result snapshot_result(const Game *game)
{
    return (Result){
        game->stored.reason,
        game->stored.winner,
        board_line(game->stored.board),
        game->stored.changed_ratings,
        {game->stored.seats[SIDE_X].rating_change, game->stored.seats[SIDE_O].rating_change},
        game->stored.forfeit};
}

static Millis time_until(const Hub *hub, Millis moment)
{
    return moment == MILLIS_NEVER ? MILLIS_NEVER : MAX(moment - hub->now, 0);
}

OwnSeat snapshot_own_seat(const Hub *hub, const Game *game, Side side)
{
    const Millis due = MIN(clocks_timeout_at(game, &hub->policy), clocks_lapse_at(game));

    return (OwnSeat){side, game_is_playing(game) && game_turn(game) == side, !game_is_playing(game),
                     time_until(hub, due), NULL};
}

static bool shows_forbidden(const Game *game)
{
    const Board *board = game->stored.board;

    return rules_variant(&board->rules)->foul && game_is_playing(game) &&
           board_next_stone(board) == SIDE_X && step_takes_cell(board->step->kind);
}

static PuzzleView view_puzzle(const Game *game)
{
    const int number = game->stored.puzzle;
    const Peer *solver = game->peers[game_has_computer(game, SIDE_X) ? SIDE_O : SIDE_X];

    if (number == 0)
        return (PuzzleView){0};
    return (PuzzleView){number, puzzle_difficulty(number), puzzle_at(number)->goal,
                        puzzle_moves_left(puzzle_at(number), game->stored.board),
                        solver ? solver->puzzle_skill + 1 : 1};
}

void snapshot_state(const Hub *hub, const Game *game, Event event, Message *message)
{
    const Board *board = game->stored.board;
    const Millis grace = clocks_grace_at(game, &hub->policy);
    const Millis turn = clocks_timed(game) ? MILLIS_NEVER : clocks_timeout_at(game, &hub->policy);
    State *state = &message->state;

    message->type = MESSAGE_STATE;
    snapshot_summary(hub, game, &state->game);
    state->puzzle = view_puzzle(game);
    state->from_setup = board->has_position || board_setup_length(board) > 0;
    state->event = event;
    state->turn = game_is_playing(game) ? game_turn(game) : SIDE_NONE;
    state->last = board_last(board);
    state->timed = clocks_timed(game);
    state->clock_running = game->stopwatch.since != MILLIS_NEVER;
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        state->clock_ms[side] = clocks_left(game, side, hub->now);
    state->deadline_ms = time_until(hub, MIN(grace, turn));
    state->offer = game->offer;
    state->result = snapshot_result(game);
    state->due = game_is_playing(game) ? board_due(board) : NOTHING_DUE;
    state->stone = board_next_stone(board);
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        state->actions[side] = game->peers[side] ? actions_allowed(game, side) : 0;
    state->actions[SIDE_NONE] = 0;
    state->forbidden_count = shows_forbidden(game) ? board_forbidden(board, state->forbidden) : -1;
    memcpy(state->marks, board->marks, (size_t)rules_cell_count(&board->rules));
}

static void note_invitation(const Hub *hub, const Peer *host, Waiting *waiting)
{
    g_autofree char *page = hub->ports.peer.page_url(host->client.handle);

    ids_watch_id(journal_allocator(hub->journal), host->game->stored.serial, waiting->watch);
    waiting->has_invite_address = hub->ports.peer.invite_address(
        host->client.handle, host->client.form, &waiting->invite_address);
    if (!page)
        return;
    g_snprintf(waiting->url, sizeof waiting->url, "%s/g/%s", page, waiting->game);
    g_snprintf(waiting->watch_url, sizeof waiting->watch_url, "%s/g/%s", page, waiting->watch);
}

void snapshot_waiting(const Hub *hub, const Peer *host, Message *message)
{
    const Game *game = host->game;
    Waiting *waiting = &message->waiting;

    message->type = MESSAGE_WAITING;
    memcpy(waiting->game, game->stored.id, sizeof game->stored.id);
    g_strlcpy(waiting->room, game->stored.room ? game->stored.room : "", sizeof waiting->room);
    waiting->fill_ms = time_until(hub, clocks_fill_at(game, &hub->policy));
    waiting->turn_ms = game->stored.control.turn_ms;
    waiting->deadline_ms = time_until(hub, clocks_lapse_at(game));
    waiting->invitation = game->stored.invitation;
    waiting->rated = game->stored.rated;
    g_strlcpy(waiting->to,
              challenges_target(hub, game) ? challenges_target(hub, game)->stored.name : "",
              sizeof waiting->to);
    *waiting->url = *waiting->watch = *waiting->watch_url = '\0';
    waiting->has_invite_address = false;
    if (waiting->invitation)
        note_invitation(hub, host, waiting);
}

static void note_log(const StoredGame *stored, Record *record)
{
    GameTimes times;

    record->setup = board_setup_length(stored->board);
    record->has_times = true;
    game_log_times(&stored->log, &stored->board->rules, 0, &times);
    for (int ply = 0; ply < stored->board->ply; ply++) {
        record->times_ms[ply] = times.spent_ms[ply];
        record->has_times &= times.spent_ms[ply] != SPENT_UNKNOWN;
    }
}

void snapshot_record(const Hub *hub, const Game *game, Message *message)
{
    const Board *board = game->stored.board;
    Record *record = &message->record;

    message->type = MESSAGE_RECORD;
    snapshot_summary(hub, game, &record->game);
    record->result = snapshot_result(game);
    record->started = game->stored.started;
    record->ended = game->stored.ended;
    record->file = NULL;
    record->opener = board->rules.opening == OPENING_FREE ? SIDE_NONE
                     : board->swapped                     ? SIDE_O
                                                          : SIDE_X;
    record->proposed = board->proposed;
    record_set_board(record, board);
    note_log(&game->stored, record);
}
