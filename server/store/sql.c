#include "server/store/sql.h"

#include "common/base/error.h"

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

char *sql_cause(sqlite3 *db)
{
    const int code = sqlite3_errcode(db);
    const int system_code = sqlite3_system_errno(db);

    if ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && system_code != 0)
        return g_strdup_printf("%s (%s)", sqlite3_errmsg(db), g_strerror(system_code));
    return g_strdup(sqlite3_errmsg(db));
}

bool sql_problem(sqlite3 *db, GError **error)
{
    g_autofree char *cause = sql_cause(db);

    return problem(error, "%s", cause);
}
