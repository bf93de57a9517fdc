#include "server/core/opponent.h"

#include "common/computer/simple.h"
#include "server/core/clocks.h"
#include "server/core/game.h"
#include "server/core/outbox.h"
#include "server/core/session.h"

enum { MOVES_TO_PLAN_FOR = 20, RESERVE_A_MOVE_MS = 5 };

void opponent_seat(Seat *seat, Level level)
{
    g_clear_pointer(&seat->name, g_ref_string_release);
    seat->name = g_ref_string_new("computer");
    seat->computer = level;
    seat->replaced_at = -1;
}

static Ticket ticket_of(const Game *game)
{
    Ticket ticket = {.number = game->search};

    g_strlcpy(ticket.game, game->stored.id, sizeof ticket.game);
    return ticket;
}

/* Even a move without thought takes some time, so a little is kept for each that may yet come. A
 * game of misere goes on until the board is nearly full. */
static Millis time_to_think(const Hub *hub, const Game *game)
{
    if (!clocks_timed(game))
        return hub->policy.think;
    const Board *board = game->stored.board;
    const Millis moves_max = (rules_cell_count(&board->rules) - board->ply + 1) / 2;
    const Millis moves =
        MAX(board->rules.variant == VARIANT_MISERE ? moves_max : 0, MOVES_TO_PLAN_FOR);
    const Millis left = clocks_left(game, game_turn(game), hub->now);
    const Millis spare = MAX(left - moves_max * RESERVE_A_MOVE_MS, 0);
    const Millis share = spare / moves + game->stored.control.increment_ms / 2;

    return MIN(hub->policy.think, MIN(share, left / 3));
}

static void start_search(Hub *hub, Game *game)
{
    game->search = ++hub->searches;
    hub->ports.search(hub->ports.context, ticket_of(game), game->stored.board,
                      time_to_think(hub, game), rng_next(&hub->rng));
}

void opponent_take_turn(Hub *hub, Game *game)
{
    if (!game_is_playing(game))
        return;
    switch (game->stored.seats[game_turn(game)].computer) {
    case LEVEL_RANDOM:
        session_move(hub, game, simple_random_move(game->stored.board, &hub->rng));
        break;
    case LEVEL_EASY:
        session_move(hub, game, simple_easy_move(game->stored.board, &hub->rng));
        break;
    case LEVEL_HARD:
        start_search(hub, game);
        break;
    case LEVEL_NONE:
        break;
    }
}

void opponent_hint(Hub *hub, Peer *peer, const char *id)
{
    peer->hold = HOLD_HINT;
    peer->held_id = g_strdup(id);
    start_search(hub, peer->game);
}

static void answer_hint(Hub *hub, Peer *peer, const Message *reply)
{
    g_autofree char *id = g_steal_pointer(&peer->held_id);

    peer->hold = HOLD_NONE;
    outbox_begin_reply(hub, peer, id);
    outbox_send(hub, peer, reply);
    world_wake(hub, peer);
}

void opponent_stop(Hub *hub, Game *game)
{
    Peer *asker = game->peers[game_turn(game)];

    if (game->search == 0)
        return;
    hub->ports.cancel(hub->ports.context, ticket_of(game));
    game->search = 0;
    if (asker && asker->hold == HOLD_HINT)
        answer_hint(hub, asker,
                    &(Message){MESSAGE_ERROR, i18n(asker->lang, "the game is over"),
                               .error = ERROR_GAME_OVER});
}

void opponent_take_result(Hub *hub, const SearchResult *result)
{
    Game *game = g_hash_table_lookup(hub->games, result->ticket.game);

    if (game)
        session_check(hub, game);
    if (!game || game->search != result->ticket.number)
        return;
    const Spot spot = rules_spot(&game->stored.board->rules, result->cell);

    game->search = 0;
    if (game_has_computer(game, game_turn(game)))
        session_move(hub, game, result->cell);
    else
        answer_hint(hub, game->peers[game_turn(game)], &(Message){MESSAGE_HINT, .hint = spot});
}
