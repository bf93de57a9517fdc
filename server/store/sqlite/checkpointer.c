#include "server/store/sqlite/checkpointer.h"

#include <pthread.h>
#include <sys/statvfs.h>

enum { PAGES_BETWEEN_MIN = 16, PAGES_BETWEEN_MAX = 2000, PAGE_BYTES = 4096, ROUNDS = 2 };

typedef enum { PHASE_IDLE, PHASE_COPYING, PHASE_COPIED, PHASE_STOPPING } Phase;

struct Checkpointer {
    sqlite3 *writer;
    sqlite3 *own;
    sqlite3 *reader;
    int log_pages_before; /* the log's length after the last checkpoint; the writer's alone */
    int pages_between;    /* also the writer's */
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Phase phase;
};

static void checkpoint(sqlite3 *db)
{
    sqlite3_wal_checkpoint_v2(db, NULL, SQLITE_CHECKPOINT_PASSIVE, NULL, NULL);
}

/* Before 3.51.3, SQLite corrupts the database if the writer starts the log over while a checkpoint
 * on another connection is beginning. An open read rules that out by SQLite's own locks: one that
 * uses the log keeps it from starting over, and one that does not keeps anything from being copied.
 */
static void checkpoint_beside_writer(const Checkpointer *self)
{
    if (sql_execute(self->reader, "BEGIN; SELECT 1 FROM inarow"))
        checkpoint(self->own);
    sql_roll_back(self->reader);
}

/* A log that took all of a tight disk would leave no room to be copied into. */
static int choose_pages_between(sqlite3 *db, int log_pages)
{
    struct statvfs disk;

    if (statvfs(sqlite3_db_filename(db, "main"), &disk) != 0)
        return PAGES_BETWEEN_MAX;
    const uint64_t share = ((uint64_t)disk.f_bavail * disk.f_frsize / PAGE_BYTES + log_pages) / 8;
    return (int)CLAMP(share, PAGES_BETWEEN_MIN, PAGES_BETWEEN_MAX);
}

static void *run(void *argument)
{
    Checkpointer *self = argument;

    pthread_mutex_lock(&self->lock);
    while (self->phase != PHASE_STOPPING) {
        if (self->phase != PHASE_COPYING) {
            pthread_cond_wait(&self->changed, &self->lock);
            continue;
        }
        pthread_mutex_unlock(&self->lock);
        for (int round = 0; round < ROUNDS; round++)
            checkpoint_beside_writer(self);
        pthread_mutex_lock(&self->lock);
        if (self->phase == PHASE_COPYING)
            self->phase = PHASE_COPIED;
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

/* The log starts over only if all of it has been copied when a write begins. Under steady writes
 * the thread never gets that far, so the writer does the last bit. */
static int after_commit(void *argument, sqlite3 *db, const char *name, int log_pages)
{
    Checkpointer *self = argument;

    (void)name;
    if (log_pages < self->log_pages_before)
        self->log_pages_before = 0;
    if (log_pages < self->log_pages_before + self->pages_between)
        return SQLITE_OK;
    pthread_mutex_lock(&self->lock);
    const bool copied = self->phase == PHASE_COPIED;
    self->phase = copied ? PHASE_IDLE : PHASE_COPYING;
    pthread_cond_signal(&self->changed);
    pthread_mutex_unlock(&self->lock);
    if (copied) {
        checkpoint(db);
        self->log_pages_before = log_pages;
        self->pages_between = choose_pages_between(db, log_pages);
    }
    return SQLITE_OK;
}

/* The query makes it open its files now, while there are descriptors to be had. */
static bool open_beside(const char *path, sqlite3 **db)
{
    return sqlite3_open_v2(path, db, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL) ==
               SQLITE_OK &&
           sql_execute(*db, "SELECT 1 FROM inarow");
}

Checkpointer *checkpointer_start(sqlite3 *writer, const char *path)
{
    Checkpointer *self = g_new(Checkpointer, 1);

    *self = (Checkpointer){.writer = writer,
                           .pages_between = choose_pages_between(writer, 0),
                           .lock = PTHREAD_MUTEX_INITIALIZER,
                           .changed = PTHREAD_COND_INITIALIZER};
    if (!open_beside(path, &self->own) || !open_beside(path, &self->reader) ||
        pthread_create(&self->thread, NULL, run, self) != 0) {
        sqlite3_close(self->own);
        sqlite3_close(self->reader);
        g_free(self);
        return NULL;
    }
    sqlite3_wal_hook(writer, after_commit, self);
    return self;
}

void checkpointer_stop(Checkpointer *checkpointer)
{
    sqlite3_wal_hook(checkpointer->writer, NULL, NULL);
    pthread_mutex_lock(&checkpointer->lock);
    checkpointer->phase = PHASE_STOPPING;
    pthread_cond_signal(&checkpointer->changed);
    pthread_mutex_unlock(&checkpointer->lock);
    pthread_join(checkpointer->thread, NULL);
    sqlite3_close(checkpointer->own);
    sqlite3_close(checkpointer->reader);
    g_free(checkpointer);
}
