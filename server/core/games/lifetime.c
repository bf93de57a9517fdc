#include "server/core/games/lifetime.h"

#include "server/base/ids.h"
#include "server/core/games/audience.h"
#include "server/core/games/clocks.h"
#include "server/core/games/computer.h"
#include "server/core/games/correspondence.h"
#include "server/core/games/flow.h"
#include "server/core/games/registry.h"
#include "server/core/games/timers.h"

static void expire(void *context, Deadline *deadline)
{
    Hub *hub = context;
    lifetime_check(hub, OWNER_OF(deadline, Game, deadline));
}

static void take_place(Hub *hub, Game *game)
{
    game->deadline.expire = expire;
    /* Running correspondence games would bury the ones that can be watched. */
    if (!game->stored.puzzle && !(game->stored.turn && game_is_playing(game)))
        lobby_list(hub->lobby, &game->stored);
    timers_rearm(hub, game);
}

void lifetime_open(Hub *hub, Game *game)
{
    correspondence_enter(hub, game);
    take_place(hub, game);
}

/* An invitation counts for the address that made it, also after a restart. */
static void restore_origin(Hub *hub, Game *game)
{
    if (!prefix_is_set(&game->stored.network))
        return;
    Origin *origin = origins_enter(hub->edge, &(Endpoint){game->stored.network.ip, 0});
    origins_add_unattended(hub->edge, origin, &game->unattended);
    origins_exit(hub->edge, origin);
}

void lifetime_restore(Hub *hub, const StoredGame *stored)
{
    Game *game = registry_adopt(hub, stored);

    game->dormant = !stored->turn;
    (stored->turn ? correspondence_restore : restore_origin)(hub, game);
    take_place(hub, game);
    flow_let_computer_move(hub, game);
}

static void end_grace(Hub *hub, Game *game)
{
    const Side stayer = game->peers[SIDE_X] ? SIDE_X : SIDE_O;
    Seat *vacant = &game->stored.seats[side_other(stayer)];

    if (game->stored.seats[stayer].wanted_opponent != OPPONENT_ANY) {
        flow_end(hub, game, REASON_ABANDONED, game->peers[stayer] ? stayer : SIDE_NONE);
        return;
    }
    vacant->computer = game->stored.seats[stayer].fallback_level;
    vacant->replaced_at = game->stored.board->ply;
    game->offer = NO_OFFER;
    journal_note_game(hub->journal, &game->stored);
    timers_rearm(hub, game);
    context_log(hub, LOG_LEVEL_INFO, "game %s: the computer takes the seat of %s", game->stored.id,
                SIDE_WORDS[side_other(stayer)]);
    audience_announce(hub, game, EVENT_PLAYER);
    flow_let_computer_move(hub, game);
}

static bool never_began(const Game *game)
{
    const StoredGame *stored = &game->stored;

    return stored->turn && !(game_log_has_acted(&stored->log, &stored->board->rules, SIDE_X) &&
                             game_log_has_acted(&stored->log, &stored->board->rules, SIDE_O));
}

void lifetime_check(Hub *hub, Game *game)
{
    const Millis due = timers_next_due(hub, game);

    if (due > hub->now) {
        deadline_set(hub->deadlines, &game->deadline, due);
        return;
    }
    registry_wake(hub, game);
    if (due == clocks_fill_at(game, &hub->policy))
        flow_start_with_computer(hub, game);
    else if (due == clocks_grace_at(game, &hub->policy))
        end_grace(hub, game);
    else if (due == clocks_timeout_at(game, &hub->policy) && !never_began(game))
        flow_end(hub, game, REASON_TIMEOUT, side_other(game_turn(game)));
    else
        flow_give_up(hub, game);
}

void lifetime_take_search_result(Hub *hub, const JobResult *result)
{
    Game *game = registry_find_serial(hub, result->ticket.game);

    if (!game || game->search != result->ticket.number)
        return;
    game->search = 0;
    clocks_refund(game, result->waited, hub->now);
    lifetime_check(hub, game);
    if (!game_is_playing(game))
        return;
    if (!game_has_computer(game, game_turn(game)))
        computer_send_hint(hub, game, result->decision.value);
    else if (result->refutes)
        flow_end(hub, game, REASON_MISSED, game_turn(game));
    else
        flow_act(hub, game, result->decision);
}
