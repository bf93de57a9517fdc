#include "server/store/moves.h"

#include <string.h>

#include "common/base/error.h"

/* As it is stored, with its numbers little-endian. */
typedef struct {
    int64_t game;
    uint16_t ply;
    uint8_t row;
    uint8_t col;
    uint32_t clock_ms;
} Packed;

G_STATIC_ASSERT(sizeof(Packed) == 16);

static void bind_moves(sqlite3_stmt *statement, const MoveFact *moves, size_t count)
{
    Packed *packed = g_new(Packed, count);

    for (size_t i = 0; i < count; i++)
        packed[i] = (Packed){GINT64_TO_LE(moves[i].game), GUINT16_TO_LE(moves[i].ply),
                             (uint8_t)moves[i].spot.row, (uint8_t)moves[i].spot.col,
                             GUINT32_TO_LE(moves[i].clock_ms)};
    sqlite3_bind_blob64(statement, 1, packed, count * sizeof *packed, g_free);
}

bool moves_append(sqlite3_stmt *append, const MoveFact *moves, size_t count)
{
    bind_moves(append, moves, count);
    return sql_run(append);
}

bool moves_read(sqlite3_stmt *select, int column, GArray *moves, GError **error)
{
    const uint8_t *bytes = sqlite3_column_blob(select, column);
    const size_t size = (size_t)sqlite3_column_bytes(select, column);
    Packed packed;

    for (size_t at = 0; at + sizeof packed <= size; at += sizeof packed) {
        memcpy(&packed, bytes + at, sizeof packed);
        const MoveFact move = {GINT64_FROM_LE(packed.game),
                               GUINT16_FROM_LE(packed.ply),
                               {packed.row, packed.col},
                               GUINT32_FROM_LE(packed.clock_ms)};
        g_array_append_val(moves, move);
    }
    return (size > 0 && size % sizeof packed == 0) ||
           problem(error, "it is damaged: a row of live_moves is no list of moves");
}

/* Some rows that follow one another, and the moves of running games in them. */
typedef struct {
    int64_t after;
    int64_t last;
    bool is_final;
    GArray *kept;
} Stretch;

static bool keep_running(sqlite3_stmt *is_running, GHashTable *known, const MoveFact *move,
                         GArray *kept)
{
    gpointer answer = NULL;
    int64_t running = 0;

    if (g_hash_table_lookup_extended(known, &move->game, NULL, &answer)) {
        running = GPOINTER_TO_INT(answer);
    } else {
        sqlite3_bind_int64(is_running, 1, move->game);
        if (!sql_number(is_running, &running))
            return false;
        g_hash_table_insert(known, g_memdup2(&move->game, sizeof move->game),
                            GINT_TO_POINTER((int)running));
    }
    if (running)
        g_array_append_val(kept, *move);
    return true;
}

static bool read_stretch(sqlite3 *db, Stretch *stretch, GError **error)
{
    g_autoptr(sqlite3_stmt) select =
        sql_prepare(db, "SELECT seq, moves FROM live_moves WHERE seq > ? ORDER BY seq");
    g_autoptr(sqlite3_stmt) is_running =
        sql_prepare(db, "SELECT status = 'playing' FROM games WHERE serial = ?");
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(MoveFact));
    int step = SQLITE_ERROR;

    if (!select || !is_running)
        return sql_problem(db, error);
    sqlite3_bind_int64(select, 1, stretch->after);
    while (moves->len < MOVES_A_STEP && (step = sqlite3_step(select)) == SQLITE_ROW) {
        stretch->last = sqlite3_column_int64(select, 0);
        if (!moves_read(select, 1, moves, error))
            return false;
    }
    stretch->is_final = step == SQLITE_DONE;
    if (step != SQLITE_ROW && !stretch->is_final)
        return sql_problem(db, error);
    for (guint i = 0; i < moves->len; i++)
        if (!keep_running(is_running, known, &g_array_index(moves, MoveFact, i), stretch->kept))
            return sql_problem(db, error);
    return true;
}

/* What is kept takes the place of the last row, and so stays in order with the rest. */
static bool rewrite_stretch(sqlite3 *db, const Stretch *stretch, GError **error)
{
    g_autoptr(sqlite3_stmt) deletion = sql_prepare_with(
        db, "DELETE FROM live_moves WHERE seq > ? AND seq <= ?", stretch->after, stretch->last);
    g_autoptr(sqlite3_stmt) insert =
        sql_prepare_with(db, "INSERT INTO live_moves (moves, seq) VALUES (?, ?)", 0, stretch->last);

    if (!deletion || !insert || !sql_execute(db, "BEGIN IMMEDIATE"))
        return sql_problem(db, error);
    if (sql_run(deletion) &&
        (stretch->kept->len == 0 ||
         moves_append(insert, (const void *)stretch->kept->data, stretch->kept->len)) &&
        sql_execute(db, "COMMIT"))
        return true;
    sql_problem(db, error);
    sql_roll_back(db);
    return false;
}

bool moves_sweep(sqlite3 *db, int64_t *swept_to, int64_t *survivors, GError **error)
{
    g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(MoveFact));
    Stretch stretch = {.after = *swept_to, .last = -1, .kept = kept};

    if (!read_stretch(db, &stretch, error) ||
        (stretch.last >= 0 && !rewrite_stretch(db, &stretch, error)))
        return false;
    *swept_to = stretch.is_final ? -1 : stretch.last;
    *survivors += kept->len;
    return true;
}
