#include "server/base/stored.h"

#include <sodium.h>
#include <string.h>

const char *const SANCTION_WORDS[] = {"ban", "silence", NULL};
const char *const PRESENCE_WORDS[] = {"in", "out", "removed", NULL};
const char *const OUTCOME_WORDS[] = {"x", "o", "draw", "both_lose", "void", NULL};
const size_t ROW_SIZES[ROW_KINDS] = {
    sizeof(Sanction),         sizeof(StoredAccount), sizeof(StoredKey),    sizeof(StoredRating),
    sizeof(StoredTournament), sizeof(StoredEntrant), sizeof(StoredFixture)};

void stored_game_clear(StoredGame *stored)
{
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        g_clear_pointer(&stored->seats[side].name, g_ref_string_release);
    g_clear_pointer(&stored->room, g_free);
    game_log_clear(&stored->log);
    g_clear_pointer(&stored->board, board_free);
}

void stored_game_set_clocks(StoredGame *stored)
{
    GameTimes times;

    game_log_times(&stored->log, &stored->board->rules, (uint32_t)stored->control.base_ms, &times);
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        stored->seats[side].clock_ms = times.clock_ms[side];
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

guint digest_hash(gconstpointer digest)
{
    guint hash = 0;

    memcpy(&hash, digest, sizeof hash);
    return hash;
}

gboolean digest_same(gconstpointer a, gconstpointer b)
{
    return digest_equal(a, b);
}

Rows stored_rows_new(void)
{
    Rows rows;

    for (RowKind kind = 0; kind < ROW_KINDS; kind++)
        rows.of[kind] = g_array_new(FALSE, TRUE, (guint)ROW_SIZES[kind]);
    return rows;
}

void stored_rows_clear(Rows *rows)
{
    for (RowKind kind = 0; kind < ROW_KINDS; kind++)
        g_clear_pointer(&rows->of[kind], g_array_unref);
}

Side stored_game_seat_of(const StoredGame *game, const Digest *digest)
{
    return digest_equal(digest, &game->seats[SIDE_X].digest)   ? SIDE_X
           : digest_equal(digest, &game->seats[SIDE_O].digest) ? SIDE_O
                                                               : SIDE_NONE;
}
