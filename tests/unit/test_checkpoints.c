/* The checkpointer, held up where SQLite's "WAL-reset" bug needs it to be. */
#include <glib/gstdio.h>
#include <pthread.h>
#include <semaphore.h>

#include "server/store/sqlite/checkpointer.h"
#include "tests/unit/suites.h"

typedef enum { HOLD_BEFORE_LOCK, HOLD_AFTER_HEADER, HOLD_NO_MORE } Hold;

enum { CHECKPOINT_LOCK = 1 };

static sqlite3_vfs *real_vfs;
static sqlite3_io_methods real;
static sqlite3_io_methods delaying;
static pthread_t writer_thread;
static _Atomic Hold next_hold;
static sem_t held;
static sem_t released;

static void hold_at(Hold hold)
{
    if (pthread_equal(pthread_self(), writer_thread) || next_hold != hold)
        return;
    next_hold++;
    sem_post(&held);
    sem_wait(&released);
}

static int lock_later(sqlite3_file *file, int offset, int count, int flags)
{
    if (offset == CHECKPOINT_LOCK && (flags & SQLITE_SHM_LOCK))
        hold_at(HOLD_BEFORE_LOCK);
    return real.xShmLock(file, offset, count, flags);
}

/* A checkpoint calls this between reading the log's header and acting on it. */
static int unfetch_later(sqlite3_file *file, sqlite3_int64 offset, void *page)
{
    hold_at(HOLD_AFTER_HEADER);
    return real.xUnfetch(file, offset, page);
}

static int open_delaying(sqlite3_vfs *vfs G_GNUC_UNUSED, const char *name, sqlite3_file *file,
                         int flags, int *got)
{
    const int outcome = real_vfs->xOpen(real_vfs, name, file, flags, got);

    if (outcome == SQLITE_OK && (flags & SQLITE_OPEN_MAIN_DB)) {
        delaying = real = *file->pMethods;
        delaying.xShmLock = lock_later;
        delaying.xUnfetch = unfetch_later;
        file->pMethods = &delaying;
    }
    return outcome;
}

static void install_delays(void)
{
    static sqlite3_vfs vfs;

    real_vfs = sqlite3_vfs_find(NULL);
    vfs = *real_vfs;
    vfs.zName = "delaying";
    vfs.xOpen = open_delaying;
    sqlite3_vfs_register(&vfs, true);
    writer_thread = pthread_self();
    sem_init(&held, 0, 0);
    sem_init(&released, 0, 0);
}

static void add_pages(sqlite3 *db, int count)
{
    g_autofree char *sql =
        g_strdup_printf("WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d) INSERT "
                        "INTO pages SELECT randomblob(3000) FROM n",
                        count);

    ck_assert_msg(sql_execute(db, sql), "%s", sqlite3_errmsg(db));
}

START_TEST(a_checkpoint_that_begins_as_the_log_would_start_over_loses_nothing)
{
    g_autofree char *directory = g_dir_make_tmp("inarow-test-XXXXXX", NULL);
    g_autofree char *path = g_build_filename(directory, "games.db", NULL);
    sqlite3 *db = NULL;
    int64_t sound = 0;

    install_delays();
    ck_assert_int_eq(sqlite3_open(path, &db), SQLITE_OK);
    ck_assert(sql_execute(db, "PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF; CREATE TABLE "
                              "inarow (a); CREATE TABLE pages (a)"));
    Checkpointer *checkpointer = checkpointer_start(db, path);
    add_pages(db, 2100);
    sem_wait(&held);
    sqlite3_wal_checkpoint_v2(db, NULL, SQLITE_CHECKPOINT_PASSIVE, NULL, NULL);
    sem_post(&released);
    sem_wait(&held);
    add_pages(db, 10);
    sem_post(&released);
    checkpointer_stop(checkpointer);
    add_pages(db, 2200);
    sqlite3_close(db);

    ck_assert_int_eq(sqlite3_open(path, &db), SQLITE_OK);
    sql_query_number(db,
                     "SELECT integrity_check = 'ok' AND (SELECT count(*) FROM pages) = 4310 FROM "
                     "pragma_integrity_check",
                     &sound);
    sqlite3_close(db);
    g_remove(path);
    g_rmdir(directory);
    ck_assert(sound);
}

void add_checkpoints_tests(TCase *tests)
{
    tcase_add_test(tests, a_checkpoint_that_begins_as_the_log_would_start_over_loses_nothing);
}
