/* Small helpers over SQLite's statements. */
#ifndef INAROW_SERVER_STORE_SQL_H
#define INAROW_SERVER_STORE_SQL_H

#include <glib.h>
#include <sqlite3.h>
#include <stdbool.h>
#include <stdint.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

/* NULL on failure. */
sqlite3_stmt *sql_prepare(sqlite3 *db, const char *sql);
/* The same, with its two parameters bound. */
sqlite3_stmt *sql_prepare_with(sqlite3 *db, const char *sql, int64_t first, int64_t second);
/* Runs a statement that has no result, and resets it. */
bool sql_run(sqlite3_stmt *statement);
/* Runs a statement whose result is one number, and resets it. No row, or NULL, reads as 0. */
bool sql_number(sqlite3_stmt *statement, int64_t *number);
bool sql_query_number(sqlite3 *db, const char *sql, int64_t *number);
bool sql_execute(sqlite3 *db, const char *sql);
/* After a failure, which may or may not have ended the transaction. */
void sql_roll_back(sqlite3 *db);
/* The last error, with the system's reason where there is one. A new string. */
char *sql_cause(sqlite3 *db);
/* Sets the error to that cause, and returns false. */
bool sql_problem(sqlite3 *db, GError **error);

#endif
