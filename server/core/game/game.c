#include "server/core/game/game.h"

#define SWAP(Type, pair)                                                                           \
    do {                                                                                           \
        Type first = (pair)[SIDE_X];                                                               \
        (pair)[SIDE_X] = (pair)[SIDE_O];                                                           \
        (pair)[SIDE_O] = first;                                                                    \
    } while (false)

void game_swap_players(Game *game)
{
    SWAP(Seat, game->stored.seats);
    SWAP(Peer *, game->peers);
    SWAP(Budget, game->chat);
    SWAP(Budget, game->stirs);
    if (game->offer.by != SIDE_NONE)
        game->offer.by = side_other(game->offer.by);
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        if (game->peers[side])
            game->peers[side]->side = side;
}
