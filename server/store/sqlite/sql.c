#include "server/store/sqlite/sql.h"

#include <errno.h>

sqlite3_stmt *sql_prepare(sqlite3 *db, const char *sql)
{
    sqlite3_stmt *statement = NULL;

    sqlite3_prepare_v2(db, sql, -1, &statement, NULL);
    return statement;
}

sqlite3_stmt *sql_prepare_with(sqlite3 *db, const char *sql, int64_t first, int64_t second)
{
    sqlite3_stmt *statement = sql_prepare(db, sql);

    if (statement) {
        sqlite3_bind_int64(statement, 1, first);
        if (sqlite3_bind_parameter_count(statement) > 1)
            sqlite3_bind_int64(statement, 2, second);
    }
    return statement;
}

bool sql_run(sqlite3_stmt *statement)
{
    const bool done = sqlite3_step(statement) == SQLITE_DONE;

    sqlite3_reset(statement);
    return done;
}

bool sql_number(sqlite3_stmt *statement, int64_t *number)
{
    const int step = sqlite3_step(statement);

    *number = step == SQLITE_ROW ? sqlite3_column_int64(statement, 0) : 0;
    sqlite3_reset(statement);
    return step == SQLITE_ROW || step == SQLITE_DONE;
}

bool sql_query_number(sqlite3 *db, const char *sql, int64_t *number)
{
    g_autoptr(sqlite3_stmt) statement = sql_prepare(db, sql);

    return statement && sql_number(statement, number);
}

bool sql_execute(sqlite3 *db, const char *sql)
{
    return sqlite3_exec(db, sql, NULL, NULL, NULL) == SQLITE_OK;
}

void sql_roll_back(sqlite3 *db)
{
    if (!sqlite3_get_autocommit(db))
        sql_execute(db, "ROLLBACK");
}

bool sql_fail(GError **error, StoreError code, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(STORE_ERROR, (int)code, format, arguments));
    va_end(arguments);
    return false;
}

static StoreError kind_of_errno(int code)
{
    return code == ENOSPC || code == EDQUOT || code == EFBIG ? STORE_ERROR_NOT_NOW
                                                             : STORE_ERROR_OTHER;
}

bool sql_problem_errno(GError **error, const char *action, const char *path)
{
    return sql_fail(error, kind_of_errno(errno), "cannot %s %s: %s", action, path,
                    g_strerror(errno));
}

bool sql_problem(sqlite3 *db, GError **error)
{
    const int code = sqlite3_errcode(db);
    const int system_code = sqlite3_system_errno(db);

    if (code == SQLITE_CORRUPT)
        return sql_fail(error, STORE_ERROR_DAMAGED, "it is damaged: %s", sqlite3_errmsg(db));
    /* A failed commit has lost the system's reason by now. */
    if (sqlite3_extended_errcode(db) == SQLITE_IOERR_WRITE && system_code == 0)
        return sql_fail(error, STORE_ERROR_NOT_NOW, "%s", sqlite3_errmsg(db));
    if ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && system_code != 0)
        return sql_fail(error, kind_of_errno(system_code), "%s (%s)", sqlite3_errmsg(db),
                        g_strerror(system_code));
    return sql_fail(
        error, code == SQLITE_FULL || code == SQLITE_BUSY ? STORE_ERROR_NOT_NOW : STORE_ERROR_OTHER,
        "%s", sqlite3_errmsg(db));
}
