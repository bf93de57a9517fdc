#include "server/core/snapshot.h"

#include <string.h>

#include "server/core/clocks.h"
#include "server/core/game.h"

void snapshot_summary(const Game *game, Summary *summary)
{
    const GameFacts *facts = &game->facts;

    memcpy(summary->id, facts->id, sizeof facts->id);
    summary->status = facts->status;
    summary->rules = facts->board->rules;
    summary->control = facts->control;
    summary->ply = facts->board->ply;
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        const Seat *seat = &facts->seats[side];
        Player *player = &summary->players[side];

        player->seated = seat->name != NULL;
        player->connected = game->peers[side] || game_has_computer(game, side);
        player->computer = seat->computer;
        player->replaced_at = seat->replaced_at;
        g_strlcpy(player->name, seat->name ? seat->name : "", sizeof player->name);
    }
}

static Result result_of(const Game *game)
{
    return (Result){game->facts.reason, game->facts.winner, board_line(game->facts.board)};
}

static Millis time_until(const Hub *hub, Millis moment)
{
    return moment == MILLIS_NEVER ? MILLIS_NEVER : MAX(moment - hub->now, 0);
}

void snapshot_state(const Hub *hub, const Game *game, Event event, Message *message)
{
    const Board *board = game->facts.board;
    const Millis grace = clocks_grace_at(game, &hub->policy);
    const Millis turn = clocks_timed(game) ? MILLIS_NEVER : clocks_timeout_at(game, &hub->policy);
    State *state = &message->state;

    message->type = MESSAGE_STATE;
    snapshot_summary(game, &state->game);
    state->event = event;
    state->last = board_last(board);
    state->timed = clocks_timed(game);
    state->clock_running = game->stopwatch.since != MILLIS_NEVER;
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        state->clock_ms[side] = clocks_left(game, side, hub->now);
    state->deadline_ms = time_until(hub, MIN(grace, turn));
    state->offer = game->offer;
    state->result = result_of(game);
    memcpy(state->marks, board->marks, (size_t)rules_cell_count(&board->rules));
}

void snapshot_waiting(const Hub *hub, const Peer *host, Message *message)
{
    const Game *game = host->game;
    Waiting *waiting = &message->waiting;

    message->type = MESSAGE_WAITING;
    memcpy(waiting->game, game->facts.id, sizeof game->facts.id);
    g_strlcpy(waiting->room, game->facts.room ? game->facts.room : "", sizeof waiting->room);
    waiting->fill_ms = time_until(hub, clocks_fill_at(game, &hub->policy));
    waiting->invitation = game->facts.invitation;
    waiting->has_venue =
        waiting->invitation && hub->ports.venue(host->handle, host->form, &waiting->venue);
}

void snapshot_record(const Game *game, Message *message)
{
    const Board *board = game->facts.board;
    Record *record = &message->record;

    message->type = MESSAGE_RECORD;
    snapshot_summary(game, &record->game);
    record->result = result_of(game);
    record->started = game->facts.started;
    record->ended = game->facts.ended;
    memcpy(record->moves, board->moves, (size_t)board->ply * sizeof(Cell));
}
