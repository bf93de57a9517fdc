/* Reviews, analysis and puzzles. */
#include "common/computer/puzzles.h"
#include "common/rules/symmetry.h"
#include "server/core/accounts/accounts.h"
#include "server/core/games/flow.h"
#include "server/core/games/puzzle_game.h"
#include "server/core/games/puzzle_skill.h"
#include "server/core/games/registry.h"
#include "server/core/jobs/jobs.h"
#include "server/core/peers/send.h"
#include "server/core/requests/call.h"

/* So many games begin alike that a position of fewer stones is not one game's own. */
enum { TELLING_STONES = 5, PUZZLE_STRIDE = 77 };

/* Whether the board shows the game's position, or has passed through it. */
static bool leads_through(const Board *board, const Board *game)
{
    if (game->stones == 0 || game->stones > board->stones ||
        (game->stones < board->stones && game->stones < TELLING_STONES))
        return false;

    g_autoptr(Board) earlier = board_copy(board);
    while (earlier->stones > game->stones && earlier->ply > 0)
        board_undo(earlier);
    return symmetry_same_stones(&earlier->rules, earlier->marks, &game->rules, game->marks);
}

/* A correspondence game stays for days in an opening that many share. */
static bool gives_away(Hub *hub, Game *game, const Board *board)
{
    const int stones = game->stored.board->stones;

    if (!game_is_playing(game) || !game_has_two_people(game) || stones > board->stones ||
        (game->stored.turn && stones < TELLING_STONES))
        return false;
    registry_wake(hub, game);
    return leads_through(board, game->stored.board);
}

/* The computer helps no one in a game against a person. A stored game that began like a
 * correspondence game is still another game. */
static bool require_no_running_game(Call *call, const Board *board, bool is_stored)
{
    const Peer *peer = call->peer;
    bool helps = !is_stored && peer->side != SIDE_NONE && game_keeps_seats(peer->game) &&
                 gives_away(call->hub, peer->game, board);

    if (peer->side != SIDE_NONE && game_is_playing(peer->game) && !game_keeps_seats(peer->game))
        return fail_with(&call->failure, ERROR_NOT_ALLOWED,
                         "the computer gives no analysis or review while you are playing; finish "
                         "your game first");
    for (const GSList *link = peer_account(peer) ? peer_account(peer)->games : NULL; link && !helps;
         link = link->next)
        helps = !(is_stored && game_keeps_seats(game_of(link->data))) &&
                gives_away(call->hub, game_of(link->data), board);
    return !helps ||
           fail_with(&call->failure, ERROR_NOT_ALLOWED,
                     "the computer cannot help with the position of one of your running games");
}

static void start_review(Call *call, const Board *board, const char *id)
{
    if (board && require_no_running_game(call, board, *id) &&
        require_room_for_a_job(call, JOB_REVIEW))
        jobs_start_review(call->hub, call->peer, board, id);
}

static bool handle_review(Call *call)
{
    const Job *job = jobs_find(call->peer);

    if (job) {
        send_message(call->hub, call->peer, &(Message){MESSAGE_REVIEW, .review = job->review});
        return true;
    }
    if (call->request->moves) {
        g_autoptr(Board) board = request_moves_board(call->request, &call->failure);

        start_review(call, board, "");
        return false;
    }
    const Game *game = call_find_named_or_own(call);
    if (game && game_is_playing(game))
        return fail_with(&call->failure, ERROR_NOT_ALLOWED, "the game is not over yet");
    if (game)
        start_review(call, game->stored.board, game->stored.id);
    return false;
}

static bool send_analysis(const Call *call, const Board *board, const BestLines *best)
{
    Message message = {.type = MESSAGE_ANALYSIS};

    analysis_view_set(&message.analysis, board);
    if (best)
        message.analysis.best = *best;
    send_message(call->hub, call->peer, &message);
    return true;
}

static bool handle_analyze(Call *call)
{
    const Request *request = call->request;
    const Job *job = jobs_find(call->peer);
    g_autoptr(Board) board = request_moves_board(request, &call->failure);

    if (!board || !require_no_running_game(call, board, false))
        return false;
    if (job || board->outcome != BOARD_OPEN)
        return send_analysis(call, board, job ? job->best : NULL);
    if (require_room_for_a_job(call, JOB_ANALYSIS))
        jobs_start_analysis(call->hub, call->peer, board, request->lines, request->time_ms);
    return false;
}

static int choose_puzzle(const Call *call)
{
    const Request *request = call->request;

    if (request->skill > 0)
        call->peer->puzzle_skill = (uint8_t)(request->skill - 1);
    if (request->number > 0)
        return request->number;
    if (request->daily)
        return puzzle_of_the_day(call->hub->wall / DAY_MS);
    if (request->difficulty > 0)
        puzzle_skill_choose(call->peer, request->difficulty);

    /* A connection goes through a difficulty in a circle, so it meets no puzzle twice for long. */
    uint64_t *index = &peer_extras(call->peer)->puzzle_index;
    *index = *index ? *index + PUZZLE_STRIDE : 1 + rng_next(&call->hub->rng) / 2;
    return puzzle_number(puzzle_skill_difficulty(call->peer), *index);
}

static bool handle_puzzle(Call *call)
{
    if (!require_to_be_free(call) || !require_room_for_a_game(call))
        return false;
    puzzle_game_start(call->hub, call->peer, choose_puzzle(call), true);
    return true;
}

static bool handle_solution(Call *call)
{
    Game *game = call->game;

    if (!game->stored.puzzle)
        return fail_with(&call->failure, ERROR_NOT_ALLOWED, "only a puzzle has a solution");

    const Puzzle *puzzle = puzzle_at(game->stored.puzzle);
    g_autoptr(Board) board = puzzle_board(puzzle);
    const AnalysisLine line = {puzzle_solution(puzzle), 100 * (call->side == SIDE_X), call->side,
                               2 * puzzle->goal.moves - 1};
    send_analysis(call, board, &(BestLines){1, .final = true, {line}});
    if (game_is_playing(game))
        flow_end(call->hub, game, REASON_RESIGN, side_other(call->side));
    return true;
}

const Handler LEARNING_HANDLERS[] = {
    {"review", .handle = handle_review},
    {"analyze", handle_analyze, .waits_for_rate = true},
    {"puzzle", handle_puzzle, .waits_for_rate = true},
    {"solution", handle_solution, .needs_seat = true},
    {0},
};
