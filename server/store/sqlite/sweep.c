#include "server/store/sqlite/sweep.h"

#include "server/store/events.h"
#include "server/store/sqlite/rows.h"

/* Some rows that follow one another, and the events of live games in them. */
typedef struct {
    int64_t after;
    int64_t last;
    bool is_final;
    GArray *kept;
} Stretch;

static bool keep_live(sqlite3_stmt *is_live, GHashTable *known, const StoredEvent *event,
                      GArray *kept)
{
    gpointer answer = NULL;
    int64_t live = 0;

    if (g_hash_table_lookup_extended(known, &event->game, NULL, &answer)) {
        live = GPOINTER_TO_INT(answer);
    } else {
        sqlite3_bind_int64(is_live, 1, event->game);
        if (!sql_number(is_live, &live))
            return false;
        g_hash_table_insert(known, g_memdup2(&event->game, sizeof event->game),
                            GINT_TO_POINTER((int)live));
    }
    if (live)
        g_array_append_val(kept, *event);
    return true;
}

static bool read_stretch(sqlite3 *db, Stretch *stretch, GError **error)
{
    g_autoptr(sqlite3_stmt) select =
        sql_prepare(db, "SELECT events, seq FROM live_events WHERE seq > ? ORDER BY seq");
    g_autoptr(sqlite3_stmt) is_live =
        sql_prepare(db, "SELECT ended_ms IS NULL FROM games WHERE serial = ?");
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(GArray) events = g_array_new(FALSE, FALSE, sizeof(StoredEvent));
    int step = SQLITE_ERROR;

    if (!select || !is_live)
        return sql_problem(db, error);
    sqlite3_bind_int64(select, 1, stretch->after);
    while (events->len < EVENTS_A_STEP && (step = sqlite3_step(select)) == SQLITE_ROW) {
        stretch->last = sqlite3_column_int64(select, 1);
        /* A row that is no list of events is of no use to anyone. */
        const Cursor cursor = rows_cursor(select);
        events_read_live(&cursor, events);
    }
    stretch->is_final = step == SQLITE_DONE;
    if (step != SQLITE_ROW && !stretch->is_final)
        return sql_problem(db, error);
    for (guint i = 0; i < events->len; i++)
        if (!keep_live(is_live, known, &g_array_index(events, StoredEvent, i), stretch->kept))
            return sql_problem(db, error);
    return true;
}

/* What is kept takes the place of the last row, and so stays in order with the rest. */
static bool rewrite_stretch(sqlite3 *db, const Stretch *stretch, GError **error)
{
    g_autoptr(sqlite3_stmt) deletion = sql_prepare_with(
        db, "DELETE FROM live_events WHERE seq > ? AND seq <= ?", stretch->after, stretch->last);
    g_autoptr(sqlite3_stmt) insert =
        sql_prepare(db, "INSERT INTO live_events (events, seq) VALUES (?, ?)");

    if (!deletion || !insert || !sql_execute(db, "BEGIN IMMEDIATE"))
        return sql_problem(db, error);
    sqlite3_bind_int64(insert, 2, stretch->last);
    if (sql_run(deletion) &&
        (stretch->kept->len == 0 ||
         rows_append_events(insert, (const void *)stretch->kept->data, stretch->kept->len)) &&
        sql_execute(db, "COMMIT"))
        return true;
    sql_problem(db, error);
    sql_roll_back(db);
    return false;
}

bool sweep_step(sqlite3 *db, int64_t *swept_to, int64_t *survivors, GError **error)
{
    g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(StoredEvent));
    Stretch stretch = {.after = *swept_to, .last = -1, .kept = kept};

    if (!read_stretch(db, &stretch, error) ||
        (stretch.last >= 0 && !rewrite_stretch(db, &stretch, error)))
        return false;
    *swept_to = stretch.is_final ? -1 : stretch.last;
    *survivors += kept->len;
    return true;
}
