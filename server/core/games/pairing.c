#include "server/core/games/pairing.h"

#include "server/base/token.h"
#include "server/core/games/challenges.h"
#include "server/core/games/flow.h"
#include "server/core/games/registry.h"
#include "server/core/games/seating.h"

enum { GAP_AT_ONCE = 200, GAP_A_SECOND = 50, LOOK_EVERY_MS = 1000 };

void pairing_join(Hub *hub, Peer *peer, Game *game, const Seat *wishes, Side wanted_seat,
                  const Claim *claim)
{
    seating_leave(hub, peer);
    registry_wake(hub, game);
    lobby_dequeue(hub->lobby, &game->wait);
    challenges_end(hub, game, CHALLENGE_ACCEPTED);
    /* A host who takes either seat waits as x, and moves over for a guest who asks for it. */
    if (wanted_seat == game_host(game))
        game_swap_players(game);
    const Side side = side_other(game_host(game));
    seating_take(hub, peer, game, side, claim);
    game->stored.seats[side].wanted_opponent = wishes->wanted_opponent;
    game->stored.seats[side].fallback_level = wishes->fallback_level;
    flow_start(hub, game);
}

static Game *find(const Hub *hub, const Seek *seek, Millis since)
{
    int gap = 0;
    Game *nearest = game_of(lobby_nearest(hub->lobby, seek, &gap));

    return nearest && gap <= GAP_AT_ONCE +
                                 GAP_A_SECOND * (hub->now - MIN(since, nearest->changed_at)) / 1000
               ? nearest
               : NULL;
}

Game *pairing_find_rated(const Hub *hub, const Seek *seek)
{
    return find(hub, seek, hub->now);
}

static void look_again(void *context, Deadline *deadline)
{
    Hub *hub = context;
    Game *game = OWNER_OF(deadline, GameExtras, next_look)->game;
    const StoredGame *stored = &game->stored;
    const Seat own = stored->seats[game_host(game)];
    const Side wanted_seat = game->wait.wanted_seat;
    Game *match = find(hub,
                       &(Seek){stored->room, &stored->board->rules, &stored->control, wanted_seat,
                               own.account, own.rating, true},
                       game->changed_at);

    if (!match) {
        pairing_keep_looking(hub, game);
        return;
    }
    Peer *peer = game->peers[game_host(game)];
    const Claim claim = token_claim_of(&peer->token, &own.nonce);
    pairing_join(hub, peer, match, &own, wanted_seat, &claim);
}

void pairing_keep_looking(Hub *hub, Game *game)
{
    GameExtras *extras = game_extras(game);

    extras->game = game;
    extras->next_look.expire = look_again;
    deadline_set(hub->deadlines, &extras->next_look, hub->now + LOOK_EVERY_MS);
}
