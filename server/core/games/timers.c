#include "server/core/games/timers.h"

#include "server/core/games/clocks.h"
#include "server/core/jobs/jobs.h"

/* A client needs ten seconds to give up on a server that has gone silent. */
enum { FAIL_OVER_MS = 12000, SILENCE_EXCUSED_MS = 500 };

Millis timers_next_due(const Hub *hub, const Game *game)
{
    const Millis moments[] = {
        clocks_fill_at(game, &hub->policy),
        clocks_timeout_at(game, &hub->policy),
        clocks_grace_at(game, &hub->policy),
        clocks_unattended_at(game, &hub->policy),
    };

    return MIN(MIN(moments[0], moments[1]), MIN(moments[2], moments[3]));
}

void timers_rearm(Hub *hub, Game *game)
{
    const bool all_there = game_connected(game) == (game_has_two_people(game) ? 2 : 1);

    if (clocks_timed(game) && game_is_playing(game) && all_there && !game->stored.clock_started) {
        game->stored.clock_started = true;
        journal_note_game(hub->journal, &game->stored);
    }
    clocks_sync(game, hub->now);
    deadline_set(hub->deadlines, &game->deadline, timers_next_due(hub, game));
}

void timers_attend(Hub *hub, Game *game)
{
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        if (game->peers[side] && game_is_playing(game))
            jobs_interrupt_judging(hub, game->peers[side]);
    game->attended_at = hub->now;
    if (game_connected(game) > 0) {
        game->changed_at = game->dormant ? hub->now : game->changed_at;
        game->dormant = false;
        origins_remove_unattended(hub->edge, &game->unattended);
    }
    timers_rearm(hub, game);
}

void timers_excuse(Hub *hub, Game *game, Side side, Millis silent, bool lost)
{
    Millis *until = &game_extras(game)->excused_until[side];

    if (side == game_turn(game) && *until <= hub->now)
        clocks_refund(game, silent, hub->now);
    *until = hub->now + (lost ? FAIL_OVER_MS : SILENCE_EXCUSED_MS);
    timers_rearm(hub, game);
}

static void thaw(void *context, Deadline *deadline)
{
    Hub *hub = context;
    Game *game = OWNER_OF(deadline, GameExtras, next_look)->game;

    if (game->dormant)
        timers_attend(hub, game);
}

void timers_attend_unasked(Hub *hub, Game *game)
{
    if (!game->dormant || !game_is_playing(game) || !game_has_two_people(game) ||
        game->peers[game_turn(game)]) {
        timers_attend(hub, game);
        return;
    }
    origins_remove_unattended(hub->edge, &game->unattended);
    game_extras(game)->game = game;
    game->extras->next_look.expire = thaw;
    deadline_set(hub->deadlines, &game->extras->next_look, hub->now + FAIL_OVER_MS);
    timers_rearm(hub, game);
}
