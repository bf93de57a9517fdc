/* Small helpers over SQLite's statements. */
#ifndef INAROW_SERVER_STORE_SQLITE_SQL_H
#define INAROW_SERVER_STORE_SQLITE_SQL_H

#include <glib.h>
#include <sqlite3.h>
#include <stdbool.h>
#include <stdint.h>

#include "server/store/store.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

/* NULL on failure. */
sqlite3_stmt *sql_prepare(sqlite3 *db, const char *sql);
/* The same, with its first parameter bound, and its second if it has one. */
sqlite3_stmt *sql_prepare_with(sqlite3 *db, const char *sql, int64_t first, int64_t second);
/* Runs a statement that has no result, and resets it. */
bool sql_run(sqlite3_stmt *statement);
/* Runs a statement whose result is one number, and resets it. No row, or NULL, reads as 0. */
bool sql_number(sqlite3_stmt *statement, int64_t *number);
bool sql_query_number(sqlite3 *db, const char *sql, int64_t *number);
bool sql_execute(sqlite3 *db, const char *sql);
/* After a failure, which may or may not have ended the transaction. */
void sql_roll_back(sqlite3 *db);
/* These set a STORE_ERROR, and return false. This one is the database's last error. */
bool sql_problem(sqlite3 *db, GError **error);
/* Adds what errno says. */
bool sql_problem_errno(GError **error, const char *action, const char *path);
bool sql_fail(GError **error, StoreError code, const char *format, ...) G_GNUC_PRINTF(3, 4);

static inline bool sql_error_is(const GError *error, StoreError code)
{
    return g_error_matches(error, STORE_ERROR, (int)code);
}

#endif
