#include "server/base/stored_game.h"

#include <sodium.h>
#include <string.h>

void stored_game_clear(StoredGame *stored)
{
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        g_clear_pointer(&stored->seats[side].name, g_ref_string_release);
    g_clear_pointer(&stored->room, g_free);
    game_log_clear(&stored->log);
    g_clear_pointer(&stored->packed_log, g_free);
    g_clear_pointer(&stored->board, board_free);
    if (stored->turn)
        g_free(stored->turn->chat);
    g_clear_pointer(&stored->turn, g_free);
}

bool stored_game_replay(StoredGame *stored)
{
    g_autoptr(Board) folded = stored->board;

    stored->board = board_new(&folded->rules);
    for (int i = 0; i < stored->log.count; i++)
        if (!game_event_apply(&stored->log.events[i], stored->board) ||
            stored->board->outcome != BOARD_OPEN)
            return false;
    return true;
}

void stored_game_set_clocks(StoredGame *stored)
{
    GameTimes times;

    game_log_times(&stored->log, &stored->board->rules, (uint32_t)stored->control.base_ms, &times);
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        stored->seats[side].clock_ms = times.clock_ms[side];
}

int serial_compare(const void *a, const void *b)
{
    const Serial first = *(const Serial *)a;
    const Serial second = *(const Serial *)b;

    return (first > second) - (first < second);
}

Side stored_game_seat_of(const StoredGame *game, const Digest *digest)
{
    return digest_equal(digest, &game->seats[SIDE_X].digest)   ? SIDE_X
           : digest_equal(digest, &game->seats[SIDE_O].digest) ? SIDE_O
                                                               : SIDE_NONE;
}
