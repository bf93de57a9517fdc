#include "server/store/sqlite/startup.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/base/ids.h"
#include "server/store/retention.h"
#include "server/store/sqlite/cleanup.h"
#include "server/store/sqlite/migrations.h"
#include "server/store/sqlite/recovery.h"
#include "server/store/sqlite/reserve.h"
#include "server/store/sqlite/salvage.h"
#include "server/store/sqlite/schema.h"
#include "server/store/sqlite/wal.h"
#include "server/system/log.h"

/* SQLite would let everyone read it. */
static void make_file(const char *path)
{
    const int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);

    if (fd < 0)
        return;
    log_line(LOG_LEVEL_INFO, "starting a new store, %s", path);
    close(fd);
}

/* A server leaves its database with a write-ahead log, and a backup or a dump has none. */
static bool is_restored(sqlite3 *db)
{
    int64_t logged = 1;

    sql_query_number(db, "SELECT journal_mode = 'wal' FROM pragma_journal_mode", &logged);
    return !logged;
}

/* A leap is stored before anything can hide the reason for it. */
static bool pass_lost_ids(sqlite3 *db, const StoreSetup *setup, bool behind, IdAllocator *allocator,
                          GError **error)
{
    allocator->reserved = ids_first_free(allocator, setup->wall, behind, setup->random) - 1;
    if (!behind)
        return true;
    g_autoptr(sqlite3_stmt) update =
        sql_prepare_with(db, "UPDATE inarow SET reserved = ?", allocator->reserved, 0);
    return (update && sql_run(update)) || sql_problem(db, error);
}

static bool open_as_it_is(Database *database, const StoreSetup *setup, bool lost,
                          Recovered *recovered, GError **error)
{
    IdAllocator *allocator = &recovered->allocator;
    int format = 0;

    *recovered = (Recovered){0};
    memcpy(allocator->key, setup->key, sizeof allocator->key);
    if (!database_connect(database, setup->path, error) ||
        !schema_read_format(database->db, &format, error))
        return false;
    sqlite3 *db = database->db;
    const bool was_restored = format > 0 && is_restored(db);
    if (format > 0 &&
        !(schema_read_allocator(db, allocator, error) && schema_check_pages(db, error) &&
          pass_lost_ids(db, setup, lost, allocator, error)))
        return false;
    /* A new database's tables go into the file itself, so that it is never taken for a new one
     * again. A restored one leaps only after its migration, which may have to be tried many times.
     */
    return migrations_run(db, format, allocator, error) &&
           ((format > 0 && !was_restored) ||
            pass_lost_ids(db, setup, was_restored, allocator, error)) &&
           recovery_read(db, recovered, error) && database_start(database, setup->path, error);
}

/* Without its key or any of its games, a store is better restored from a backup. */
static bool repair(Database *database, const char *path, GError **error)
{
    if (!schema_read_allocator(database->db, &(IdAllocator){0}, error))
        return false;
    g_autoptr(Salvage) salvage = salvage_begin(database->db, path, error);
    for (bool done = false; !done;)
        if (!salvage || !salvage_step(salvage, &done, error))
            return false;
    if (salvage_lost_all_games(salvage))
        return sql_fail(error, STORE_ERROR_OTHER,
                        "it is damaged, and none of its games can be read");
    if (!salvage_finish(salvage, NULL, error))
        return false;
    database_close(database);
    return salvage_replace(salvage, error);
}

static bool is_over_size(const StoreSetup *setup)
{
    struct stat status;

    return stat(setup->path, &status) == 0 &&
           retention_is_over_size(&setup->retention, status.st_size);
}

/* True if it is worth another try. Otherwise the error stands, or is replaced. */
static bool remedy(Database *database, const StoreSetup *setup, GError **error)
{
    const bool damaged = sql_error_is(*error, STORE_ERROR_DAMAGED);

    if (!setup->path || !(damaged || (sql_error_is(*error, STORE_ERROR_NOT_NOW) &&
                                      is_over_size(setup) && reserve_release(setup->path))))
        return false;
    if (damaged)
        log_limited(LOG_LEVEL_ERROR, "%s: %s", setup->path, (*error)->message);
    g_clear_error(error);
    return !damaged || repair(database, setup->path, error);
}

bool startup_run(Database *database, const StoreSetup *setup, Recovered *recovered, GError **error)
{
    bool lost = false;

    if (setup->path && !wal_inspect(setup->path, &lost, error))
        return false;
    if (setup->path)
        make_file(setup->path);
    for (bool first = true; !open_as_it_is(database, setup, lost, recovered, error);
         first = false) {
        const bool again = first && remedy(database, setup, error);

        recovered_clear(recovered);
        database_close(database);
        if (!again)
            return false;
    }
    return true;
}
