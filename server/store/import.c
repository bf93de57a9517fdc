#include "server/store/import.h"

#include <glib/gstdio.h>
#include <sodium.h>
#include <unistd.h>

#include "common/base/error.h"
#include "server/store/directory.h"
#include "server/store/game_row.h"
#include "server/store/postgres/dialect.h"
#include "server/store/postgres/pq.h"
#include "server/store/sqlite/rows.h"
#include "server/store/sqlite/sql.h"
#include "server/store/tables.h"

enum { PATIENCE_MS = 60 * 1000, BYTES_A_STATEMENT = 1 << 20 };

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

static bool run(Import *self, const char *sql)
{
    self->done = false;
    pq_run(self->pq, sql, (PqCall){NULL, on_done, self});
    while (!self->done)
        event_base_loop(self->base, EVLOOP_ONCE);
    return !*self->error;
}

static void put_row(GString *sql, sqlite3_stmt *select)
{
    static const ValueKind kinds[] = {[SQLITE_INTEGER] = VALUE_INTEGER,
                                      [SQLITE_FLOAT] = VALUE_REAL,
                                      [SQLITE_TEXT] = VALUE_TEXT,
                                      [SQLITE_BLOB] = VALUE_BYTES,
                                      [SQLITE_NULL] = VALUE_NULL};
    const Cursor cursor = rows_cursor(select);

    for (int i = 0; i < sqlite3_column_count(select); i++)
        dialect_put_value(
            g_string_append_c(sql, i > 0 ? ',' : '('),
            (Value[]){cursor.get(cursor.context, i, kinds[sqlite3_column_type(select, i)])});
    g_string_append_c(sql, ')');
}

static void begin_insert(GString *sql, const char *table, sqlite3_stmt *select)
{
    g_string_printf(sql, "INSERT INTO %s ", table);
    for (int i = 0; i < sqlite3_column_count(select); i++)
        g_string_append_printf(sql, "%c\"%s\"", i > 0 ? ',' : '(', sqlite3_column_name(select, i));
    g_string_append(sql, ") VALUES ");
}

static bool copy_table(Import *self, const char *table, GString *report)
{
    g_autofree char *query = g_strconcat("SELECT * FROM ", table, NULL);
    g_autoptr(sqlite3_stmt) select = sql_prepare(self->source, query);
    g_autoptr(GString) sql = g_string_new(NULL);
    int step = select ? sqlite3_step(select) : SQLITE_ERROR;
    int64_t count = 0;

    for (; step == SQLITE_ROW; count++) {
        if (sql->len == 0)
            begin_insert(sql, table, select);
        else
            g_string_append_c(sql, ',');
        put_row(sql, select);
        step = sqlite3_step(select);
        if (step == SQLITE_ROW && sql->len < BYTES_A_STATEMENT)
            continue;
        if (!run(self, sql->str))
            return false;
        g_string_truncate(sql, 0);
    }
    g_string_append_printf(report, "%s: %" G_GINT64_FORMAT " rows\n", table, count);
    return step == SQLITE_DONE || problem(self->error, "cannot read the table %s: %s", table,
                                          sqlite3_errmsg(self->source));
}

/* The lock on the lease keeps any server from starting on half of it. */
static bool copy_all(Import *self, GString *report)
{
    g_autoptr(GString) schema = g_string_new(NULL);

    dialect_put_schema(schema);
    bool good = run(self, schema->str) &&
                run(self, "BEGIN; DO $$ BEGIN UPDATE lease SET epoch = epoch + 1 WHERE expires <= "
                          "clock_timestamp();"
                          "IF NOT FOUND THEN RAISE 'a server is running on it'; END IF;"
                          "IF EXISTS (SELECT FROM games) OR EXISTS (SELECT FROM accounts) OR "
                          "EXISTS (SELECT FROM tournaments) OR "
                          "EXISTS (SELECT FROM sanctions) THEN RAISE 'it is not empty'; END IF; "
                          "END $$; DELETE FROM inarow; DELETE FROM live_moves") &&
                copy_table(self, "inarow", report) &&
                copy_table(self, GAMES_TABLE.name, g_string_truncate(report, 0)) &&
                copy_table(self, "live_moves", report);

    for (RowKind kind = 0; good && kind < ROW_KINDS; kind++)
        good = copy_table(self, TABLES[kind].name, report);
    return good && run(self, "ANALYZE; COMMIT");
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
