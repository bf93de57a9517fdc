#include "server/core/games/clocks.h"

enum { CORRESPONDENCE_WAIT_MS = 14 * DAY_MS };

static Millis time_spent(const Stopwatch *watch, Millis now)
{
    return watch->spent + (watch->since > now ? 0 : now - watch->since);
}

/* Between friends, and with nothing at stake. */
static bool is_casual(const Game *game)
{
    return game->stored.invitation && !game->stored.rated && !game->stored.tournament;
}

static bool should_run(const Game *game)
{
    if (!game_is_playing(game) || game->stored.turn)
        return false;
    if (clocks_timed(game))
        return game->stored.clock_started && !game->dormant;
    /* A friend who is away has the grace, which the turn timeout must not cut short. */
    return game_has_two_people(game) && game->peers[side_other(game_turn(game))] &&
           (game->peers[game_turn(game)] || !is_casual(game));
}

void clocks_sync(Game *game, Millis now)
{
    const Millis since = !should_run(game) ? MILLIS_NEVER
                         : game->extras    ? MAX(now, game->extras->excused_until[game_turn(game)])
                                           : now;

    game->stopwatch = (Stopwatch){time_spent(&game->stopwatch, now), since};
}

Millis clocks_left(const Game *game, Side side, Millis now)
{
    const Millis spent = side == game_turn(game) ? time_spent(&game->stopwatch, now) : 0;

    return MAX(game->stored.seats[side].clock_ms - spent, 0);
}

void clocks_charge(Game *game, Millis now)
{
    game->stored.seats[game_turn(game)].clock_ms = clocks_left(game, game_turn(game), now);
    game->stopwatch = (Stopwatch){0, MILLIS_NEVER};
}

void clocks_refund(Game *game, Millis span, Millis now)
{
    game->stopwatch.spent -= MIN(span, time_spent(&game->stopwatch, now));
}

Millis clocks_fill_at(const Game *game, const Policy *policy)
{
    if (game->stored.status != STATUS_WAITING ||
        game->stored.seats[game_host(game)].wanted_opponent != OPPONENT_ANY)
        return MILLIS_NEVER;
    return game->changed_at + policy->fill_after;
}

Millis clocks_timeout_at(const Game *game, const Policy *policy)
{
    const Stopwatch *watch = &game->stopwatch;

    if (game->stored.turn && game_is_playing(game))
        return game->changed_at + game->stored.control.turn_ms;
    /* How much of a search's time is charged is known only when it ends. */
    if (watch->since == MILLIS_NEVER || game->search != 0 ||
        (!clocks_timed(game) && policy->turn_timeout == 0))
        return MILLIS_NEVER;
    const Millis allowed =
        clocks_timed(game) ? game->stored.seats[game_turn(game)].clock_ms : policy->turn_timeout;
    return watch->since + allowed - watch->spent;
}

Millis clocks_grace_at(const Game *game, const Policy *policy)
{
    if (!game_is_playing(game) || !game_has_two_people(game) || game_connected(game) == 2 ||
        game->stored.turn || (game_connected(game) == 0 && !game->stored.tournament))
        return MILLIS_NEVER;
    return game->attended_at + (is_casual(game) ? policy->keep_unattended : policy->grace);
}

Millis clocks_lapse_at(const Game *game)
{
    return game->stored.turn && game->stored.status == STATUS_WAITING
               ? game->changed_at + CORRESPONDENCE_WAIT_MS
               : MILLIS_NEVER;
}

Millis clocks_unattended_at(const Game *game, const Policy *policy)
{
    if (game->stored.status == STATUS_OVER || game_connected(game) > 0 || game->stored.tournament)
        return MILLIS_NEVER;
    return game->stored.turn ? clocks_lapse_at(game) : game->attended_at + policy->keep_unattended;
}
