/* The store in SQLite: its state between calls, and what it does about a full disk and damage. */
#include <string.h>

#include "server/store/retention.h"
#include "server/store/sqlite/cleanup.h"
#include "server/store/sqlite/committer.h"
#include "server/store/sqlite/reserve.h"
#include "server/store/sqlite/salvage.h"
#include "server/store/sqlite/startup.h"
#include "server/store/store.h"
#include "server/system/log.h"

/* After a repair that has failed, as for want of room. */
enum {
    REPAIR_AGAIN_MS = 10 * 1000,
    REPAIR_AGAIN_LOCKED_MS = 60 * 1000,
    REPAIR_AGAIN_UNHURRIED_MS = 3600 * 1000
};

typedef struct {
    SaveDone *done;
    void *argument;
    int64_t began;
} Save;

typedef struct {
    GameQuery query;
    LoadDone *done;
    void *argument;
} Load;

struct Store {
    char *path;
    Database database; /* closed only if a repair has failed at its very end */
    IdAllocator allocator;
    SyncMode sync;
    SyncMode sync_in_force; /* on the connection */
    Committer *committer;   /* or NULL */
    Save save;              /* the last one */
    GQueue loads;           /* that wait for its commit */
    Cleanup cleanup;
    StoreStats stats;
    bool failing;
    bool cleanup_failing;
    bool damaged; /* a write has met a page that no retry cures */
    Salvage *salvage;
    bool repair_locked_out;
    bool moved; /* its file has been deleted or replaced */
    Millis repair_failed_at;
    Millis pruning_reported_at;
};

Store *store_open(const StoreSetup *setup, Recovered *recovered, GError **error)
{
    Store *store = g_new0(Store, 1);

    /* Counting its memory would take a lock for each allocation. */
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    if (!startup_run(&store->database, setup, recovered, error)) {
        g_prefix_error(error, "cannot use %s: ", setup->path ? setup->path : "a store in memory");
        g_free(store);
        return NULL;
    }
    store->path = g_strdup(setup->path);
    store->allocator = recovered->allocator;
    store->stats.usage.spare_bytes = INT64_MAX;
    return store;
}

void store_close(Store *store)
{
    store_commit_beside(store, NULL);
    g_clear_pointer(&store->salvage, salvage_free);
    database_close(&store->database);
    g_free(store->path);
    g_free(store);
}

void store_set_sync(Store *store, SyncMode mode)
{
    store->sync = mode;
}

static void put_sync_in_force(Store *store, SyncMode mode)
{
    if (store->sync_in_force != mode &&
        sql_execute(store->database.db, mode == SYNC_FULL ? "PRAGMA synchronous = FULL"
                                                          : "PRAGMA synchronous = NORMAL"))
        store->sync_in_force = mode;
}

bool store_is_committing(const Store *store)
{
    return store->committer && committer_is_busy(store->committer);
}

static void note_failure(Store *store, const GError *error)
{
    store->damaged |= store->path && sql_error_is(error, STORE_ERROR_DAMAGED);
    database_checkpoint(&store->database);
}

static void load(void *context, GameQuery query, LoadDone *done, void *argument)
{
    Store *store = context;

    if (store_is_committing(store)) {
        g_queue_push_tail(&store->loads, g_memdup2(&(Load){query, done, argument}, sizeof(Load)));
        return;
    }
    const GameAnswer answer = store->database.db
                                  ? database_load(&store->database, &store->allocator, query)
                                  : (GameAnswer){.outcome = LOOKUP_FAILED};
    done(argument, &answer);
}

static void end_save(Store *store, bool saved)
{
    if (saved && store->failing)
        log_limited(LOG_LEVEL_WARN, "writes work again; the games go on");
    store->stats.commits += saved;
    store->stats.commit_micros += saved ? g_get_monotonic_time() - store->save.began : 0;
    store->stats.failures += !saved;
    store->failing = !saved;
    store->save.done(store->save.argument, saved);
    while (store->loads.head) {
        g_autofree Load *waiting = g_queue_pop_head(&store->loads);

        load(store, waiting->query, waiting->done, waiting->argument);
    }
}

static void on_committed(void *context, const GError *error)
{
    Store *store = context;

    if (error && !store->failing)
        log_limited(LOG_LEVEL_ERROR, "cannot store: %s; paused until writes work again",
                    error->message);
    if (error)
        note_failure(store, error);
    end_save(store, !error);
}

static void save(void *context, const Batch *batch, SaveDone *done, void *argument)
{
    Store *store = context;
    g_autoptr(GError) error = NULL;

    store->save = (Save){done, argument, g_get_monotonic_time()};
    if (store->salvage || store->moved || !store->database.db) {
        end_save(store, false);
        return;
    }
    put_sync_in_force(store, store->sync);
    if (batch->allocator)
        store->allocator = *batch->allocator;
    if (database_write(&store->database, batch, &error)) {
        cleanup_note(&store->cleanup, batch);
        if (store->committer && store->path && store->sync == SYNC_FULL) {
            committer_start(store->committer, &store->database);
            return;
        }
        database_commit(&store->database, &error);
    }
    on_committed(store, error);
}

void store_commit_beside(Store *store, struct event_base *base)
{
    g_clear_pointer(&store->committer, committer_free);
    store->committer = base ? committer_new(base, on_committed, store) : NULL;
}

Archive store_archive(Store *store)
{
    return (Archive){store, save, load};
}

const StoreStats *store_stats(const Store *store)
{
    return &store->stats;
}

static bool reopen(Store *store, GError **error)
{
    if (database_connect(&store->database, store->path, error) &&
        database_start(&store->database, store->path, error)) {
        store->sync_in_force = SYNC_NORMAL;
        return true;
    }
    database_close(&store->database);
    return false;
}

static bool take_repair_step(Store *store, bool *done, GError **error)
{
    if (!store->database.db && !reopen(store, error))
        return false;
    if (!store->salvage) {
        log_line(LOG_LEVEL_ERROR,
                 "the store has a damaged page; the games pause while it is repaired");
        store->salvage = salvage_begin(store->database.db, store->path, error);
    }
    if (!store->salvage || !salvage_step(store->salvage, done, error))
        return false;
    if (!*done)
        return true;
    if (!salvage_finish(store->salvage, &store->allocator, error))
        return false;
    database_close(&store->database);
    return salvage_replace(store->salvage, error) && reopen(store, error);
}

static Maintenance repair(Store *store, Millis wall)
{
    g_autoptr(GError) error = NULL;
    bool done = false;

    if (take_repair_step(store, &done, &error) && !done)
        return MAINTENANCE_MORE;
    g_clear_pointer(&store->salvage, salvage_free);
    if (error) {
        store->repair_locked_out = strstr(error->message, sqlite3_errstr(SQLITE_BUSY)) != NULL;
        log_line(
            LOG_LEVEL_ERROR, "cannot repair the store: %s; %s", error->message,
            store->repair_locked_out
                ? "another program has it open, and must close it"
                : "free enough disk space for a second copy of the store, or restore a backup");
        store->repair_failed_at = wall;
        return MAINTENANCE_DONE;
    }
    store->damaged = false;
    store->cleanup = (Cleanup){0};
    store->stats.repairs++;
    return MAINTENANCE_REPAIRED;
}

/* While games can go on without it, a repair that has failed does not pause them again soon. */
static bool is_repair_due(const Store *store, Millis wall)
{
    return store->damaged && wall >= store->repair_failed_at + (store->failing ? REPAIR_AGAIN_MS
                                                                : store->repair_locked_out
                                                                    ? REPAIR_AGAIN_LOCKED_MS
                                                                    : REPAIR_AGAIN_UNHURRIED_MS);
}

bool store_needs_maintenance(const Store *store)
{
    return cleanup_is_behind(&store->cleanup);
}

/* What is written to a deleted file is lost at the next start. */
static void check_file(Store *store)
{
    int moved = 0;

    sqlite3_file_control(store->database.db, "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    if (moved && !store->moved)
        log_line(
            LOG_LEVEL_ERROR,
            "%s has been deleted or replaced; paused until it is back, or the server is restarted",
            store->path);
    store->moved = moved != 0;
}

/* The file's own unused pages count too. */
static void measure_room(Store *store)
{
    int64_t *spare = &store->stats.usage.spare_bytes;
    const bool had_room = *spare > 0;
    int64_t unused = 0;

    if (!store->path)
        return;
    sql_query_number(
        store->database.db,
        "SELECT freelist_count * page_size FROM pragma_freelist_count, pragma_page_size", &unused);
    *spare = reserve_spare_bytes(store->path);
    *spare += *spare == INT64_MAX ? 0 : unused;
    if (had_room && *spare <= 0)
        log_limited(LOG_LEVEL_WARN,
                    "the disk is nearly full, so new games are refused until there is room");
}

Maintenance store_maintain(Store *store, const Retention *retention, Millis wall)
{
    g_autoptr(GError) error = NULL;

    if (store->salvage || is_repair_due(store, wall))
        return repair(store, wall);
    if (!store->database.db)
        return MAINTENANCE_DONE;
    check_file(store);
    measure_room(store);
    retention_report(retention, store->stats.usage.bytes, wall, &store->pruning_reported_at);
    /* A power cut would only bring back what it deletes, so it need not wait for the disk. */
    put_sync_in_force(store, SYNC_NORMAL);
    bool more =
        cleanup_run(store->database.db, &store->cleanup, retention, wall, &store->stats, &error);
    const bool over_size = retention_is_over_size(retention, store->stats.usage.bytes);

    if (error && !store->cleanup_failing)
        log_limited(LOG_LEVEL_WARN, "cannot delete old games for now: %s", error->message);
    if (store->path && sql_error_is(error, STORE_ERROR_NOT_NOW) &&
        (over_size || retention->age_max > 0))
        more |= reserve_release(store->path);
    else if (store->path && !more && !error && !store->failing)
        reserve_keep(store->path);
    if (error)
        note_failure(store, error);
    store->cleanup_failing = error != NULL;
    return more || is_repair_due(store, wall) ? MAINTENANCE_MORE : MAINTENANCE_DONE;
}
