#include "server/core/games/puzzle_game.h"

#include "common/computer/puzzles.h"
#include "server/core/games/flow.h"
#include "server/core/games/lifetime.h"
#include "server/core/games/registry.h"
#include "server/core/games/seating.h"

void puzzle_game_start(Hub *hub, Peer *peer, int number, bool is_first_try)
{
    g_autoptr(Board) board = puzzle_board(puzzle_at(number));
    const Side side = board_next_stone(board);
    Game *game = registry_create(hub, &board->rules, &(TimeControl){0}, NULL);
    Claim claim = {0};

    game->stored.puzzle = (int16_t)number;
    game->counts_as_try = is_first_try;
    flow_set_up(hub, game, board);
    hub->ports.entropy(hub->ports.context, claim.secret, sizeof claim.secret);
    seating_leave(hub, peer);
    seating_take(hub, peer, game, side, &claim);
    /* There is no coming back to a puzzle, so a person is not told how. */
    peer->shown_token = true;
    game->stored.seats[side].wanted_opponent = OPPONENT_COMPUTER;
    game->stored.seats[side].fallback_level = LEVEL_HARD;
    lifetime_open(hub, game);
    flow_start_with_computer(hub, game);
}
