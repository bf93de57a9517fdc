#include "server/core/tournaments/attendance.h"

#include "server/core/peers/send.h"

/* No single stall takes anyone out, but two of a minute do, or ten of ten seconds. */
enum { MISSES_MAX = 2, STALL_COUNTED_MS = 60000, STALLED_MAX_MS = 100000 };

static bool is_out_of_time(const StoredGame *stored)
{
    return stored->reason == REASON_TIMEOUT || stored->forfeit == FORFEIT_TIMEOUT;
}

static bool has_acted(const StoredGame *stored, Side seat)
{
    return game_log_has_acted(&stored->log, &stored->board->rules, seat);
}

bool attendance_is_no_show(const Game *game)
{
    const StoredGame *stored = &game->stored;

    return stored->winner != SIDE_NONE &&
           (stored->reason == REASON_ABANDONED || stored->reason == REASON_TIMEOUT ||
            stored->forfeit < FORFEIT_REMOVED) &&
           !has_acted(stored, side_other(stored->winner));
}

/* By being away, or by running out of time without a move. */
static bool has_missed(const Game *game, Side seat)
{
    const StoredGame *stored = &game->stored;

    return stored->winner != seat &&
           (stored->reason == REASON_ABANDONED || stored->reason == REASON_TIMEOUT) &&
           (!game->peers[seat] || !has_acted(stored, seat));
}

/* The wait for a move that never came. Less than half of a clock is ordinary time trouble. */
static Millis stall_of(const Hub *hub, const Game *game, Side seat)
{
    const StoredGame *stored = &game->stored;
    const Millis waited = hub->now - game->changed_at;

    return stored->winner != seat && is_out_of_time(stored) &&
                   (stored->reason != REASON_TIMEOUT || waited > stored->control.base_ms / 2)
               ? MIN(waited, STALL_COUNTED_MS)
               : 0;
}

static void take_out(Hub *hub, Entrant *entrant)
{
    Peer *peer = entrant->peer;

    entrant->stored.presence = PRESENCE_OUT;
    if (peer)
        send_message(hub, peer,
                     &(Message){MESSAGE_NOTICE,
                                i18n(peer->client.lang,
                                     "You have let the time run out too often, so the tournament "
                                     "gives you no more games. Enter it again to play on."),
                                .notice = NOTICE_WITHDRAWN});
}

void attendance_note(Hub *hub, Entrant *entrant, const Game *game, Side seat)
{
    StoredEntrant *stored = &entrant->stored;
    const bool missed = has_missed(game, seat);
    const Millis stall = stall_of(hub, game, seat);

    if (!missed && stored->missed == 0 && stall == 0)
        return;
    stored->missed = missed ? stored->missed + 1 : 0;
    stored->stalled_ms += (int)stall;
    if (entrant_is_in(entrant) &&
        (stored->missed >= MISSES_MAX || stored->stalled_ms >= STALLED_MAX_MS))
        take_out(hub, entrant);
    journal_put(hub->journal, ROW_ENTRANT, stored);
}
