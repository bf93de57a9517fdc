#include "server/base/stored_rows.h"

const char *const SANCTION_WORDS[] = {"ban", "silence", NULL};

const char *const PRESENCE_WORDS[] = {"in", "out", "removed", NULL};

const char *const OUTCOME_WORDS[] = {"x", "o", "draw", "both_lose", "void", NULL};

const size_t ROW_SIZES[ROW_KINDS] = {
    sizeof(Sanction),         sizeof(StoredAccount), sizeof(StoredKey),
    sizeof(StoredRating),     sizeof(StoredUptime),  sizeof(StoredReport),
    sizeof(StoredTournament), sizeof(StoredEntrant), sizeof(Fixture)};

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
