#include "server/core/archive.h"

void facts_clear(GameFacts *facts)
{
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        g_clear_pointer(&facts->seats[side].name, g_ref_string_release);
    g_clear_pointer(&facts->room, g_free);
    g_clear_pointer(&facts->board, board_free);
}
