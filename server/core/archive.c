#include "server/core/archive.h"

void stored_game_clear(StoredGame *stored)
{
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        g_clear_pointer(&stored->seats[side].name, g_ref_string_release);
    g_clear_pointer(&stored->room, g_free);
    g_clear_pointer(&stored->board, board_free);
}
