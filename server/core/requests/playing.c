/* The requests of a player at the board. */
#include "common/protocol/notation.h"
#include "common/render/phrase.h"
#include "server/core/base/journal.h"
#include "server/core/games/audience.h"
#include "server/core/games/computer.h"
#include "server/core/games/flow.h"
#include "server/core/games/seating.h"
#include "server/core/peers/send.h"
#include "server/core/requests/call.h"

/* In an opening the colour of a stone does not say who placed it. */
static bool may_have_placed(const Board *board, int ply, Side side)
{
    if (!board_is_free(board) || ply < board->fixed_ply)
        return board->rules.opening != OPENING_FREE;
    return board_stone_at(board, ply) == side;
}

/* A move for another ply than the present one is either a repeat or stale. */
static bool answer_other_ply(Call *call, const Board *board, Cell cell)
{
    const int ply = call->request->ply;

    if (ply < 0 || ply > board->ply || !may_have_placed(board, ply, call->peer->side) ||
        cell == CELL_NONE || board->moves[ply] != cell)
        return fail_with(&call->failure, ERROR_STALE_PLY,
                         "that move is for another ply; the game is at ply %d", board->ply);
    audience_send_look(call->hub, call->peer, EVENT_LOOK);
    return true;
}

static bool require_empty_cell(Call *call, const Board *board, Cell cell)
{
    const Rules *rules = &board->rules;
    const Spot spot = {call->request->row, call->request->col};
    const bool letters = call->peer->letters;

    if (cell == CELL_NONE && letters)
        return fail_with(&call->failure, ERROR_OUT_OF_RANGE,
                         "there is no such cell: they go from a1 to %s",
                         notation_write((Spot){1, rules->cols}, rules->rows).text);
    if (cell == CELL_NONE)
        return fail_with(&call->failure, ERROR_OUT_OF_RANGE,
                         "there is no such cell: rows go from 1 to %d, and columns from 1 to %d",
                         rules->rows, rules->cols);
    if (board->marks[cell] == SIDE_NONE)
        return true;
    return letters ? fail_with(&call->failure, ERROR_OCCUPIED, "that cell is taken (%s)",
                               notation_write(spot, rules->rows).text)
                   : fail_with(&call->failure, ERROR_OCCUPIED,
                               "that cell is taken (row %d, column %d)", spot.row, spot.col);
}

static bool require_no_foul(Call *call, Foul foul)
{
    if (foul == FOUL_OVERLINE)
        return fail_with(&call->failure, ERROR_FORBIDDEN,
                         "renju forbids that move: it makes an overline");
    if (foul == FOUL_DOUBLE_FOUR)
        return fail_with(&call->failure, ERROR_FORBIDDEN,
                         "renju forbids that move: it makes a double four");
    return foul == FOUL_NONE || fail_with(&call->failure, ERROR_FORBIDDEN,
                                          "renju forbids that move: it makes a double three");
}

static CellName name_cell(const Call *call, Cell cell)
{
    const TextWriter writer = {.notation =
                                   call->peer->letters ? NOTATION_LETTERS : NOTATION_NUMBERS};

    return phrase_cell(&writer, &call->game->stored.board->rules, cell);
}

static bool require_cell_for_step(Call *call, const Board *board, Cell cell)
{
    const Zone zone = board->step->zone;
    const int side = 2 * zone.distance + 1;
    Failure *failure = &call->failure;

    if (board_is_free(board) || board_can_play(board, cell))
        return true;
    if (board->step->kind == STEP_PICK)
        return fail_with(failure, ERROR_FORBIDDEN, "pick one of the proposed cells");
    if (board_twin(board, cell) != CELL_NONE)
        return fail_with(failure, ERROR_FORBIDDEN,
                         "by symmetry, that is the same move as %s, which you have proposed",
                         name_cell(call, board_twin(board, cell)).text);
    if (board->step->kind == STEP_PROPOSE)
        return fail_with(failure, ERROR_FORBIDDEN, "you have proposed that cell already");
    if (zone.kind == ZONE_OUTSIDE)
        return fail_with(failure, ERROR_FORBIDDEN,
                         "this stone must go outside the central %dx%d square", side, side);
    return zone.distance == 0
               ? fail_with(failure, ERROR_FORBIDDEN, "this stone must go in the centre, at %s",
                           name_cell(call, rules_centre(&board->rules)).text)
               : fail_with(failure, ERROR_FORBIDDEN,
                           "this stone must go inside the central %dx%d square", side, side);
}

static bool act(const Call *call, GameEvent event)
{
    StoredGame *stored = &call->game->stored;

    if (call->request->by_computer && !board_is_free(stored->board) &&
        !stored->seats[call->side].helped) {
        stored->seats[call->side].helped = true;
        journal_note_game(call->hub->journal, stored);
    }
    flow_act(call->hub, call->game, event);
    return true;
}

static bool handle_move(Call *call)
{
    const Request *request = call->request;
    const Board *board = call->game->stored.board;
    const Cell cell = rules_cell(&board->rules, request->row, request->col);
    const GameEvent stone = game_event_of(GAME_EVENT_STONE, cell);

    if (call_has_other_seq(call))
        return call_answer_other_seq(call, stone);
    if (request_has(request, "ply") && request->ply != board->ply)
        return answer_other_ply(call, board, cell);
    return require_action(call, ACTION_MOVE) && require_empty_cell(call, board, cell) &&
           require_no_foul(call, board_foul(board, cell)) &&
           require_cell_for_step(call, board, cell) && act(call, stone);
}

static bool handle_choose(Call *call)
{
    const Take take = call->request->take;
    const GameEvent choice = game_event_of(GAME_EVENT_CHOICE, (int)take);

    if (call_has_other_seq(call))
        return call_answer_other_seq(call, choice);
    if (!require_action(call, ACTION_CHOOSE))
        return false;
    if (!due_offers(board_due(call->game->stored.board), take))
        return fail_with(&call->failure, ERROR_NOT_ALLOWED, "%s is not among the choices now",
                         TAKE_WORDS[take]);
    return act(call, choice);
}

static bool handle_declare(Call *call)
{
    const int count = call->request->count;
    const int most = board_due(call->game->stored.board).count;
    const GameEvent declaration = game_event_of(GAME_EVENT_DECLARE, CLAMP(count, 0, INT16_MAX));

    if (call_has_other_seq(call))
        return call_answer_other_seq(call, declaration);
    if (!require_action(call, ACTION_DECLARE))
        return false;
    if (count < 1 || count > most)
        return fail_with(&call->failure, ERROR_BAD_REQUEST, "%s must be from %d to %d", "count", 1,
                         most);
    return act(call, declaration);
}

static bool handle_pass(Call *call)
{
    const GameEvent pass = game_event_of(GAME_EVENT_PASS, 0);

    if (call_has_other_seq(call))
        return call_answer_other_seq(call, pass);
    return require_action(call, ACTION_PASS) && act(call, pass);
}

static bool handle_state(Call *call)
{
    if (!call->peer->game)
        return require_started_game(call);
    audience_send_look(call->hub, call->peer, EVENT_LOOK);
    return true;
}

static bool handle_resign(Call *call)
{
    Game *game = call->peer->game;

    if (game && game_keeps_seats(game) && !game_is_playing(game) &&
        (!call->request->game || g_ascii_strcasecmp(call->request->game, game->stored.id) == 0)) {
        send_sentence(call->hub, call->peer, MESSAGE_OK, N_("The game is called off."));
        seating_call_off(call->hub, game, CHALLENGE_WITHDRAWN);
        return true;
    }
    if (!require_seat(call) || !require_action(call, ACTION_RESIGN))
        return false;
    call->game->stored.forfeit = call->request->cause;
    flow_end(call->hub, call->game, REASON_RESIGN, side_other(call->peer->side));
    return true;
}

static bool handle_hint(Call *call)
{
    if (!require_action(call, ACTION_HINT))
        return false;
    computer_start_hint(call->hub, call->peer, call->id);
    return true;
}

const Handler PLAYING_HANDLERS[] = {
    {"move", handle_move, .needs_seat = true, .waits_for_rate = true},
    {"choose", handle_choose, .needs_seat = true, .waits_for_rate = true},
    {"declare", handle_declare, .needs_seat = true, .waits_for_rate = true},
    {"pass", handle_pass, .needs_seat = true, .waits_for_rate = true},
    {"state", .handle = handle_state},
    {"resign", handle_resign, .waits_for_rate = true},
    {"hint", handle_hint, .needs_seat = true},
    {0},
};
