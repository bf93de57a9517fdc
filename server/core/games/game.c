#include "server/core/games/game.h"

#define SWAP(Type, pair)                                                                           \
    do {                                                                                           \
        Type first = (pair)[SIDE_X];                                                               \
        (pair)[SIDE_X] = (pair)[SIDE_O];                                                           \
        (pair)[SIDE_O] = first;                                                                    \
    } while (false)

GameExtras *game_extras(Game *game)
{
    if (!game->extras)
        game->extras = g_new0(GameExtras, 1);
    return game->extras;
}

void game_drop_extras(Game *game)
{
    if (game->extras) {
        board_free(game->extras->offered_setup);
        g_free(game->extras->feed);
        chat_log_clear(&game->extras->chat_log);
        chat_log_clear(&game->extras->watchers_log);
    }
    g_clear_pointer(&game->extras, g_free);
}

void game_free(Game *game)
{
    stored_game_clear(&game->stored);
    game_drop_extras(game);
    g_free(game);
}

void game_swap_players(Game *game)
{
    SWAP(Seat, game->stored.seats);
    SWAP(Peer *, game->peers);
    if (game->extras) {
        SWAP(Budget, game->extras->chat);
        SWAP(Budget, game->extras->seat_budgets);
        SWAP(Millis, game->extras->excused_until);
    }
    if (game->stored.turn)
        SWAP(Prefix, game->stored.turn->networks);
    if (game->offer.by != SIDE_NONE)
        game->offer.by = side_other(game->offer.by);
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        if (game->peers[side])
            game->peers[side]->side = side;
}
