#include "server/store/store.h"

#include "common/base/error.h"
#include "server/store/checkpointer.h"
#include "server/store/moves.h"
#include "server/store/recovery.h"
#include "server/store/rows.h"
#include "server/store/schema.h"
#include "server/system/log.h"

enum { BUSY_WAIT_AT_START_MS = 2000, BUSY_WAIT_MS = 20 };

typedef enum {
    BEGIN,
    COMMIT,
    WRITE_GAME,
    WRITE_MOVES,
    WITHDRAW,
    RESERVE,
    LOAD,
    LATEST,
    STATEMENTS
} Statement;

static const char *const STATEMENT_TEXTS[STATEMENTS] = {
    [BEGIN] = "BEGIN IMMEDIATE",
    [COMMIT] = "COMMIT",
    [WRITE_GAME] = (ROWS_WRITE_GAME),
    [WRITE_MOVES] = MOVES_APPEND,
    [WITHDRAW] = "DELETE FROM games WHERE serial = ?",
    [RESERVE] = "UPDATE inarow SET reserved = ?",
    [LOAD] = "SELECT * FROM games WHERE serial = ? AND ended_ms IS NOT NULL",
    [LATEST] = "SELECT max(serial) FROM games WHERE series = ?",
};

struct Store {
    sqlite3 *db;
    sqlite3_stmt *statements[STATEMENTS];
    Checkpointer *checkpointer;
    IdAllocator allocator;
    GArray *live_games;
    Upkeep upkeep;
    StoreStats stats;
    bool failing;
};

static bool use_write_ahead_log(const Store *store)
{
    return sql_execute(store->db,
                       "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
                       "PRAGMA journal_size_limit = 16777216; PRAGMA temp_store = MEMORY;"
                       "PRAGMA secure_delete = OFF");
}

static bool prepare_statements(Store *store, GError **error)
{
    for (Statement i = 0; i < STATEMENTS; i++) {
        store->statements[i] = sql_prepare(store->db, STATEMENT_TEXTS[i]);
        if (!store->statements[i])
            return problem(error, "it is damaged: %s", sqlite3_errmsg(store->db));
    }
    return true;
}

static bool open_database(Store *store, const char *path, const IdAllocator *fresh, GError **error)
{
    const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    bool empty = false;

    if (sqlite3_open_v2(path ? path : ":memory:", &store->db, flags, NULL) != SQLITE_OK)
        return sql_problem(store->db, error);
    /* Closing would otherwise write to a file that is being refused. */
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sqlite3_busy_timeout(store->db, BUSY_WAIT_AT_START_MS);
    if (sqlite3_db_readonly(store->db, "main") == 1)
        return problem(error, "it is read-only for this user");
    if (!schema_inspect(store->db, &empty, error))
        return false;
    /* The tables go into the file itself, so that it is never taken for a new one. */
    if (empty && !schema_create(store->db, fresh))
        return sql_problem(store->db, error);
    if (!schema_read_allocator(store->db, &store->allocator, error) ||
        !prepare_statements(store, error))
        return false;
    store->live_games = recovery_read(store->db, &store->allocator, error);
    return store->live_games && (use_write_ahead_log(store) || sql_problem(store->db, error));
}

Store *store_open(const char *path, const IdAllocator *fresh, GError **error)
{
    Store *store = g_new0(Store, 1);

    /* Counting its memory would take a lock for each allocation. */
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    if (!open_database(store, path, fresh, error)) {
        g_prefix_error(error, "cannot use %s: ", path ? path : "a store in memory");
        store_close(store);
        return NULL;
    }
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    sqlite3_busy_timeout(store->db, BUSY_WAIT_MS);
    store->checkpointer = path ? checkpointer_start(store->db, path) : NULL;
    return store;
}

void store_close(Store *store)
{
    g_clear_pointer(&store->checkpointer, checkpointer_stop);
    g_clear_pointer(&store->live_games, g_array_unref);
    for (Statement i = 0; i < STATEMENTS; i++)
        sqlite3_finalize(store->statements[i]);
    sqlite3_close(store->db);
    g_free(store);
}

void store_set_sync(Store *store, SyncMode mode)
{
    sql_execute(store->db,
                mode == SYNC_FULL ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL");
}

static sqlite3_stmt *bound(const Store *store, Statement statement, int64_t number)
{
    sqlite3_bind_int64(store->statements[statement], 1, number);
    return store->statements[statement];
}

static bool write_rows(const Store *store, const Batch *batch)
{
    bool good = !batch->allocator || sql_run(bound(store, RESERVE, batch->allocator->reserved));

    for (size_t i = 0; good && i < batch->game_count; i++) {
        const StoredGame *game = batch->games[i];
        good = game->withdrawn ? sql_run(bound(store, WITHDRAW, game->serial))
                               : rows_write_game(store->statements[WRITE_GAME], game);
    }
    return good && (batch->move_count == 0 ||
                    moves_append(store->statements[WRITE_MOVES], batch->moves, batch->move_count));
}

static bool write_batch(const Store *store, const Batch *batch)
{
    /* One statement is a transaction by itself. */
    if (batch->game_count + (batch->move_count > 0) + (batch->allocator != NULL) == 1)
        return write_rows(store, batch);
    return sql_run(store->statements[BEGIN]) && write_rows(store, batch) &&
           sql_run(store->statements[COMMIT]);
}

static void recover_from_failure(Store *store)
{
    g_autofree char *cause = sql_cause(store->db);

    if (!store->failing)
        log_limited(LOG_LEVEL_ERROR, "cannot store: %s; paused until writes work again", cause);
    store->stats.failures++;
    sql_roll_back(store->db);
    /* Once it is copied, the log's own room can be used again. */
    sqlite3_wal_checkpoint_v2(store->db, NULL, SQLITE_CHECKPOINT_PASSIVE, NULL, NULL);
}

static bool save(void *context, const Batch *batch)
{
    Store *store = context;
    const int64_t began = g_get_monotonic_time();
    const bool saved = write_batch(store, batch);

    if (saved) {
        store->stats.commits++;
        store->stats.commit_micros += g_get_monotonic_time() - began;
        upkeep_note(&store->upkeep, batch);
        if (batch->allocator)
            store->allocator = *batch->allocator;
    } else {
        recover_from_failure(store);
    }
    if (saved && store->failing)
        log_limited(LOG_LEVEL_WARN, "writes work again; the games go on");
    store->failing = !saved;
    return saved;
}

static Lookup fail_to_read(Serial serial, const char *cause)
{
    log_limited(LOG_LEVEL_ERROR, "cannot read the game with serial %" G_GINT64_FORMAT ": %s",
                serial, cause);
    return LOOKUP_FAILED;
}

static Lookup load(void *context, Serial serial, StoredGame *stored)
{
    const Store *store = context;
    sqlite3_stmt *select = bound(store, LOAD, serial);
    const int step = sqlite3_step(select);
    const bool found = step == SQLITE_ROW && rows_read_game(select, &store->allocator, stored);

    sqlite3_reset(select);
    if (found || step == SQLITE_DONE)
        return found ? LOOKUP_FOUND : LOOKUP_MISSING;
    return fail_to_read(serial, step == SQLITE_ROW ? "it breaks the rules" : sqlite3_errstr(step));
}

static Lookup latest(void *context, Serial series, Serial *serial)
{
    const Store *store = context;
    Serial newest = 0;

    if (!sql_number(bound(store, LATEST, series), &newest))
        return fail_to_read(series, sqlite3_errmsg(store->db));
    if (newest == 0)
        return LOOKUP_MISSING;
    *serial = newest;
    return LOOKUP_FOUND;
}

Archive store_archive(Store *store)
{
    return (Archive){store, save, load, latest};
}

IdAllocator store_allocator(const Store *store)
{
    return store->allocator;
}

StoredGame *store_take_live_games(Store *store, size_t *count)
{
    return g_array_steal(store->live_games, count);
}

bool store_needs_maintenance(const Store *store)
{
    return upkeep_is_behind(&store->upkeep);
}

bool store_maintain(Store *store, const Retention *retention, Millis wall)
{
    return upkeep_run(store->db, &store->upkeep, retention, wall, &store->stats.deleted);
}

const StoreStats *store_stats(const Store *store)
{
    return &store->stats;
}
