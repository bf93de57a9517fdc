#include "server/store/sqlite/salvage.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "server/store/sqlite/migrations.h"
#include "server/system/log.h"

enum { ROWS_A_STEP = 1000 };

struct Salvage {
    sqlite3 *damaged;
    sqlite3 *fresh;
    char *path;
    char *fresh_path;
    GPtrArray *tables; /* those still to be copied; the last is under way */
    int64_t after;     /* the rowid that the copy has got to */
    int64_t games;
    int gaps;
    bool gap_in_games;
};

static bool copy_schema(Salvage *self, GError **error)
{
    g_autoptr(sqlite3_stmt) select =
        sql_prepare(self->damaged, "SELECT sql, name, type = 'table' FROM sqlite_master WHERE name "
                                   "NOT LIKE 'sqlite%' ORDER BY 3 DESC");
    int step = SQLITE_ERROR;

    while (select && (step = sqlite3_step(select)) == SQLITE_ROW) {
        if (!sql_execute(self->fresh, (const char *)sqlite3_column_text(select, 0)))
            return sql_problem(self->fresh, error);
        if (sqlite3_column_int(select, 2))
            g_ptr_array_add(self->tables, g_strdup((const char *)sqlite3_column_text(select, 1)));
    }
    return step == SQLITE_DONE || sql_problem(self->damaged, error);
}

Salvage *salvage_begin(sqlite3 *damaged, const char *path, GError **error)
{
    g_autoptr(Salvage) self = g_new(Salvage, 1);

    *self = (Salvage){.damaged = damaged,
                      .path = g_strdup(path),
                      .fresh_path = g_strconcat(path, "-repair", NULL),
                      .tables = g_ptr_array_new_with_free_func(g_free)};
    const int fd = open(self->fresh_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (fd < 0) {
        sql_problem_errno(error, "make", self->fresh_path);
        return NULL;
    }
    close(fd);
    if (sqlite3_open_v2(self->fresh_path, &self->fresh, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX,
                        NULL) != SQLITE_OK ||
        !sql_execute(self->fresh,
                     "PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = OFF; BEGIN")) {
        sql_problem(self->fresh, error);
        return NULL;
    }
    return copy_schema(self, error) ? g_steal_pointer(&self) : NULL;
}

void salvage_free(Salvage *salvage)
{
    sqlite3_close(salvage->fresh);
    unlink(salvage->fresh_path);
    g_ptr_array_unref(salvage->tables);
    g_free(salvage->fresh_path);
    g_free(salvage->path);
    g_free(salvage);
}

static bool can_read_after(sqlite3_stmt *select, int64_t rowid)
{
    sqlite3_reset(select);
    sqlite3_bind_int64(select, 1, rowid);
    const int step = sqlite3_step(select);
    return step == SQLITE_DONE || (step == SQLITE_ROW && sqlite3_column_int64(select, 0) > rowid);
}

/* The nearest rowid after which reading works again, or INT64_MAX. */
static int64_t skip_gap(sqlite3_stmt *select, int64_t bad)
{
    int64_t span = 1;

    for (; !can_read_after(select, bad + span); span *= 2) {
        if (span > INT64_MAX / 8)
            return INT64_MAX;
        bad += span;
    }
    for (; span > 1; span /= 2)
        if (!can_read_after(select, bad + span / 2))
            bad += span / 2;
    return bad + 1;
}

static sqlite3_stmt *prepare_insert(sqlite3 *db, const char *table, int columns)
{
    g_autoptr(GString) sql = g_string_new(NULL);

    g_string_printf(sql, "INSERT OR IGNORE INTO \"%s\" VALUES (?", table);
    while (--columns > 0)
        g_string_append(sql, ", ?");
    return sql_prepare(db, g_string_append_c(sql, ')')->str);
}

static bool copy_row(sqlite3_stmt *select, sqlite3_stmt *insert)
{
    for (int i = 1; i < sqlite3_column_count(select); i++)
        sqlite3_bind_value(insert, i, sqlite3_column_value(select, i));
    return sql_run(insert);
}

/* Leaves `after` at INT64_MAX once the table is copied. */
static bool copy_some(Salvage *self, const char *table, GError **error)
{
    const bool is_games = strcmp(table, "games") == 0;
    g_autofree char *sql =
        g_strdup_printf("SELECT rowid, * FROM \"%s\" NOT INDEXED WHERE rowid > ?", table);
    g_autoptr(sqlite3_stmt) select = sql_prepare_with(self->damaged, sql, self->after, 0);
    g_autoptr(sqlite3_stmt) insert =
        select ? prepare_insert(self->fresh, table, sqlite3_column_count(select) - 1) : NULL;

    if (!insert)
        return sql_problem(select ? self->fresh : self->damaged, error);
    for (int rows = 0; rows < ROWS_A_STEP; rows++) {
        const int step = sqlite3_step(select);

        if (step != SQLITE_ROW && step != SQLITE_DONE && step != SQLITE_CORRUPT)
            return sql_problem(self->damaged, error);
        if (step != SQLITE_ROW || sqlite3_column_int64(select, 0) <= self->after) {
            self->gaps += step != SQLITE_DONE;
            self->gap_in_games |= is_games && step != SQLITE_DONE;
            self->after = step == SQLITE_DONE || self->after > INT64_MAX / 2
                              ? INT64_MAX
                              : skip_gap(select, self->after);
            break;
        }
        self->after = sqlite3_column_int64(select, 0);
        self->games += is_games;
        if (!copy_row(select, insert))
            return sql_problem(self->fresh, error);
    }
    return true;
}

bool salvage_step(Salvage *salvage, bool *done, GError **error)
{
    GPtrArray *tables = salvage->tables;

    if (tables->len > 0 && !copy_some(salvage, tables->pdata[tables->len - 1], error))
        return false;
    if (salvage->after == INT64_MAX) {
        g_ptr_array_remove_index(tables, tables->len - 1);
        salvage->after = 0;
    }
    *done = tables->len == 0;
    return true;
}

bool salvage_lost_all_games(const Salvage *salvage)
{
    return salvage->gap_in_games && salvage->games == 0;
}

bool salvage_finish(Salvage *salvage, const IdAllocator *allocator, GError **error)
{
    g_autofree char *commit = g_strdup_printf("PRAGMA application_id = %d; COMMIT", APPLICATION_ID);

    if ((allocator && !migrations_write_identity(salvage->fresh, allocator)) ||
        !sql_execute(salvage->fresh, commit))
        return sql_problem(salvage->fresh, error);
    /* The old log must never be applied to the new file. */
    return sqlite3_wal_checkpoint_v2(salvage->damaged, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL,
                                     NULL) == SQLITE_OK ||
           sql_problem(salvage->damaged, error);
}

bool salvage_replace(Salvage *salvage, GError **error)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *stamp = g_date_time_format(now, "%Y%m%dT%H%M%S.%f");
    g_autofree char *kept = g_strdup_printf("%s.damaged-%s", salvage->path, stamp);
    g_autofree char *log = g_strconcat(salvage->path, "-wal", NULL);
    g_autofree char *index = g_strconcat(salvage->path, "-shm", NULL);

    sqlite3_close(g_steal_pointer(&salvage->fresh));
    unlink(log);
    unlink(index);
    if (link(salvage->path, kept) != 0 || rename(salvage->fresh_path, salvage->path) != 0)
        return sql_problem_errno(error, "replace", salvage->path);
    log_line(LOG_LEVEL_ERROR,
             "repaired the store: %" G_GINT64_FORMAT
             " games are kept, and %d stretches of rows could not be read; the damaged file is "
             "kept as %s",
             salvage->games, salvage->gaps, kept);
    return true;
}
