#include "server/core/games/computer.h"

#include "common/computer/decide.h"
#include "common/computer/puzzles.h"
#include "server/core/games/clocks.h"
#include "server/core/peers/send.h"

enum { MOVES_TO_PLAN_FOR = 20, RESERVE_A_MOVE_MS = 5 };

void computer_seat(Seat *seat, Level level)
{
    g_clear_pointer(&seat->name, g_ref_string_release);
    seat->name = g_ref_string_new("computer");
    seat->computer = level;
    seat->replaced_at = -1;
}

/* Even a move without thought takes some time, so a little is kept for each that may yet come. A
 * game of misere goes on until the board is nearly full. */
static Millis time_to_think(const Hub *hub, const Game *game)
{
    if (!clocks_timed(game))
        return hub->policy.think;
    const Board *board = game->stored.board;
    const Millis moves_max = (rules_cell_count(&board->rules) - board->stones + 1) / 2;
    const Millis moves =
        MAX(rules_variant(&board->rules)->line_loses ? moves_max : 0, MOVES_TO_PLAN_FOR);
    const Millis left = clocks_left(game, game_turn(game), hub->now);
    const Millis spare = MAX(left - moves_max * RESERVE_A_MOVE_MS, 0);
    const Millis share = spare / moves + game->stored.control.increment_ms / 2;

    return MIN(hub->policy.think, MIN(share, left / 3));
}

static void start_search(Hub *hub, Game *game, Level level)
{
    const Peer *person = game->peers[SIDE_X] ? game->peers[SIDE_X] : game->peers[SIDE_O];
    const Millis budget = time_to_think(hub, game);
    const StoredGame *stored = &game->stored;

    game->search = ++hub->last_job;
    hub->ports.start_job(
        hub->ports.context,
        &(JobOrder){{game->search, JOB_SEARCH, game->stored.serial},
                    person ? person->client.origin->number : 0,
                    game->stored.board,
                    .search = {budget, rng_next(&hub->rng), level, budget < hub->policy.think,
                               stored->puzzle
                                   ? puzzle_moves_left(puzzle_at(stored->puzzle), stored->board)
                                   : 0,
                               .is_hint = !game_has_computer(game, game_turn(game))}});
}

bool computer_decide(Hub *hub, Game *game, GameEvent *decision)
{
    const Level level = game->stored.seats[game_turn(game)].computer;

    if (!game_is_playing(game) || level == LEVEL_NONE)
        return false;
    if (game->stored.puzzle &&
        puzzle_moves_left(puzzle_at(game->stored.puzzle), game->stored.board) == 0)
        return false;
    if (decide_needs_search(level)) {
        start_search(hub, game, level);
        return false;
    }
    *decision = decide_at_level(NULL, game->stored.board, level, &(Effort){0}, &hub->rng);
    return true;
}

void computer_start_hint(Hub *hub, Peer *peer, const char *id)
{
    peer->game->counts_as_try = false;
    peer->hold = HOLD_SEARCH;
    peer_extras(peer)->held_id = g_strdup(id);
    start_search(hub, peer->game, LEVEL_HARD);
}

static void answer_hint(Hub *hub, Peer *peer, const Message *reply)
{
    g_autofree char *id = g_steal_pointer(&peer_extras(peer)->held_id);

    send_late_reply(hub, peer, id, reply);
    peer_release(hub, peer);
}

void computer_send_hint(Hub *hub, const Game *game, Cell cell)
{
    const Rules *rules = &game->stored.board->rules;
    answer_hint(hub, game->peers[game_turn(game)],
                &(Message){MESSAGE_HINT, .hint = {rules_spot(rules, cell), rules->rows}});
}

void computer_stop(Hub *hub, Game *game)
{
    const bool goes_on = game_is_playing(game);
    if (game->search != 0)
        hub->ports.cancel_job(hub->ports.context, game->search);
    game->search = 0;
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        Peer *asker = game->peers[side];
        if (asker && asker->hold == HOLD_SEARCH)
            answer_hint(hub, asker,
                        &(Message){MESSAGE_ERROR,
                                   goes_on ? i18n(asker->client.lang, "you are in no game")
                                           : i18n(asker->client.lang, "the game is over"),
                                   .error = goes_on ? ERROR_NO_GAME : ERROR_GAME_OVER});
    }
}
