#include "server/core/base/stored.h"

#include <sodium.h>

const char *const SANCTION_WORDS[] = {"ban", "silence", NULL};

void stored_game_clear(StoredGame *stored)
{
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        g_clear_pointer(&stored->seats[side].name, g_ref_string_release);
    g_clear_pointer(&stored->room, g_free);
    game_log_clear(&stored->log);
    g_clear_pointer(&stored->board, board_free);
}

bool digest_equal(const Digest *a, const Digest *b)
{
    return sodium_memcmp(a->bytes, b->bytes, sizeof a->bytes) == 0;
}

bool digest_is_set(const Digest *digest)
{
    return !digest_equal(digest, &(Digest){0});
}

int serial_compare(const void *a, const void *b)
{
    const Serial first = *(const Serial *)a;
    const Serial second = *(const Serial *)b;

    return (first > second) - (first < second);
}
