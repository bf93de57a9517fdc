#include "server/core/games/storage_share.h"

#include "server/core/games/registry.h"

/* For the rest of a long game: its events as they come, and then its row. */
enum { BYTES_TO_FINISH = 4096 };

bool storage_is_short(const Hub *hub)
{
    const int64_t live = registry_count_live(hub);

    return hub->ports.store_usage(hub->ports.context).spare_bytes < (live + 1) * BYTES_TO_FINISH;
}

Millis storage_wait(const Hub *hub, const Origin *origin)
{
    return origins_wait(hub->edge, origin, SHARE_BYTES, BYTES_A_GAME);
}

void storage_charge(const Hub *hub, const Game *game, int64_t bytes)
{
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        if (game->peers[side] && !game->stored.puzzle)
            origins_spend(hub->edge, game->peers[side]->client.origin, SHARE_BYTES,
                          bytes / game_connected(game));
}
