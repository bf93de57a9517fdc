#include "server/base/folding.h"

#include "server/base/event_bytes.h"

void stored_game_fold(StoredGame *stored)
{
    if (board_is_folded(stored->board))
        return;
    g_autoptr(GByteArray) packed = events_pack_log(&stored->log);

    g_clear_pointer(&stored->log.events, g_free);
    stored->packed_size = packed->len;
    stored->packed_log = g_memdup2(packed->data, packed->len);
    stored->board = board_fold(stored->board);
}

void stored_game_unfold(StoredGame *stored)
{
    g_autoptr(GByteArray) packed =
        g_byte_array_new_take(g_steal_pointer(&stored->packed_log), stored->packed_size);

    stored->log = (GameLog){0};
    if ((packed->len > 0 && !events_unpack_log(packed, &stored->log)) ||
        !stored_game_replay(stored))
        g_assert_not_reached();
}
