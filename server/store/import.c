#include "server/store/import.h"

#include <glib/gstdio.h>
#include <sodium.h>
#include <unistd.h>

#include "common/base/error.h"
#include "server/base/archive.h"
#include "server/store/directory.h"
#include "server/store/game_row.h"
#include "server/store/postgres/formats.h"
#include "server/store/postgres/pq.h"
#include "server/store/sqlite/rows.h"
#include "server/store/sqlite/sql.h"
#include "server/store/store.h"
#include "server/store/tables.h"

enum { PATIENCE_MS = 60 * 1000, ROWS_A_STATEMENT = 2000 };

/* Only the names and kinds of their columns count here. */
static const Table IDENTITY_TABLE = {"inarow",
                                     (const Column[]){{"format", .kind = AS_INTEGER},
                                                      {"id_key", .kind = AS_BLOB},
                                                      {"reserved", .kind = AS_INTEGER},
                                                      {"pruned_ms", .kind = AS_INTEGER}},
                                     .count = 4};
static const Table EVENTS_TABLE = {
    "live_events", (const Column[]){{"seq", .kind = AS_INTEGER}, {"events", .kind = AS_BLOB}},
    .count = 2};

typedef struct {
    struct event_base *base;
    Pq *pq;
    sqlite3 *source;
    GError **error;
    bool done;
} Import;

static void on_done(void *argument, const GError *error)
{
    Import *self = argument;

    self->done = true;
    if (error)
        problem(self->error, "cannot import into the database: %s", error->message);
}

static bool run(Import *self, Transaction *transaction)
{
    self->done = false;
    pq_run(self->pq, transaction, (PqCall){NULL, on_done, self});
    while (!self->done)
        event_base_loop(self->base, EVLOOP_ONCE);
    return !*self->error;
}

static bool run_text(Import *self, const char *sql)
{
    Transaction *transaction = transaction_new();

    transaction_add(transaction, sql);
    return run(self, transaction);
}

/* The report may be NULL. */
static bool copy_table(Import *self, const Table *table, GString *report)
{
    g_autoptr(sqlite3_stmt) select = rows_prepare_select(self->source, table, "");
    const Cursor cursor = rows_cursor(select);
    int step = select ? sqlite3_step(select) : SQLITE_ERROR;
    int64_t count = 0;

    while (step == SQLITE_ROW) {
        Transaction *transaction = transaction_new();
        Bulk bulk = bulk_new(table, table->count);

        for (; step == SQLITE_ROW && bulk.rows < ROWS_A_STATEMENT; step = sqlite3_step(select))
            bulk_add_read(&bulk, &cursor);
        count += bulk.rows;
        bulk_write(&bulk, transaction);
        if (!run(self, transaction))
            return false;
    }
    if (report)
        g_string_append_printf(report, "%s: %" G_GINT64_FORMAT " rows\n", table->name, count);
    return step == SQLITE_DONE || problem(self->error, "cannot read the table %s: %s", table->name,
                                          sqlite3_errmsg(self->source));
}

/* The lock on the lease keeps any server from starting on half of it. */
static bool copy_all(Import *self, GString *report)
{
    bool good =
        run(self, formats_upgrade()) && run_text(self, "BEGIN") &&
        run_text(
            self,
            "DO $$ BEGIN UPDATE lease SET epoch = epoch + 1 WHERE expires <= clock_timestamp();"
            "IF NOT FOUND THEN RAISE 'a server is running on it'; END IF;"
            "IF EXISTS (SELECT FROM games) OR EXISTS (SELECT FROM accounts) OR EXISTS (SELECT FROM "
            "tournaments) OR EXISTS (SELECT FROM sanctions) THEN RAISE 'it is not empty'; END IF;"
            "DELETE FROM inarow; DELETE FROM live_events; END $$") &&
        copy_table(self, &IDENTITY_TABLE, NULL) && copy_table(self, &GAMES_TABLE, report) &&
        copy_table(self, &EVENTS_TABLE, report);

    for (RowKind kind = 0; good && kind < ROW_KINDS; kind++)
        good = copy_table(self, &TABLES[kind], report);
    return good && run_text(self, "ANALYZE") && run_text(self, "COMMIT");
}

/* Opening it checks it, and brings it to today's format. */
static bool make_copy(const char *directory, const char *copy, GError **error)
{
    g_autofree char *path = directory_database(directory);
    g_autoptr(GError) cause = NULL;
    Recovered recovered;
    Store *store = store_back_up(path, copy, &cause)
                       ? store_open(&(StoreSetup){copy, .random = randombytes_random(),
                                                  .wall = g_get_real_time() / 1000},
                                    &recovered, &cause)
                       : NULL;

    if (!store)
        return problem(error, "cannot read %s: %s", path, cause->message);
    recovered_clear(&recovered);
    store_close(store);
    return true;
}

static void remove_scratch(const char *scratch)
{
    g_autoptr(GDir) listing = g_dir_open(scratch, 0, NULL);

    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(scratch, name, NULL);
        g_unlink(path);
    }
    g_rmdir(scratch);
}

bool import_run(const char *directory, const char *database, GString *report, GError **error)
{
    const int lock = sodium_init() >= 0 || problem(error, "the system gives no random numbers")
                         ? directory_lock(directory, error)
                         : -1;
    g_autofree char *scratch = g_build_filename(directory, "import-XXXXXX", NULL);
    Import self = {event_base_new(), .error = error};

    if (lock >= 0 && (g_mkdtemp(scratch) ||
                      problem_errno(error, "cannot make a working copy in %s", directory))) {
        g_autofree char *copy = directory_database(scratch);

        self.pq = pq_new(self.base, database, PATIENCE_MS);
        if (make_copy(directory, copy, error) && (sqlite3_open(copy, &self.source) == SQLITE_OK ||
                                                  problem(error, "cannot open %s", copy)))
            copy_all(&self, report);
        sqlite3_close(self.source);
        pq_free(self.pq);
        remove_scratch(scratch);
    }
    if (lock >= 0)
        close(lock);
    event_base_free(self.base);
    return !*error;
}
