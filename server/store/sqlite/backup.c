/* A copy of the store, made by another process than the server. */
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "server/store/sqlite/sql.h"

enum { BUSY_WAIT_MS = 5000 };

static bool copy_into(const char *path, const char *target, GError **error)
{
    sqlite3 *db = NULL;
    const bool opened = sqlite3_open_v2(path, &db, SQLITE_OPEN_READONLY, NULL) == SQLITE_OK &&
                        sqlite3_busy_timeout(db, BUSY_WAIT_MS) == SQLITE_OK;
    sqlite3_stmt *vacuum = opened ? sql_prepare(db, "VACUUM INTO ?") : NULL;
    const bool copied =
        (vacuum && sqlite3_bind_text(vacuum, 1, target, -1, SQLITE_STATIC) == SQLITE_OK &&
         sql_run(vacuum)) ||
        sql_problem(db, error);

    sqlite3_finalize(vacuum);
    sqlite3_close(db);
    return copied;
}

/* It gets its name only once it is whole. */
bool store_back_up(const char *path, const char *target, GError **error)
{
    g_autofree char *whole = g_canonicalize_filename(target, NULL);
    g_autofree char *partial = g_strconcat(whole, ".partial-XXXXXX", NULL);

    if (g_file_test(whole, G_FILE_TEST_EXISTS))
        return sql_fail(error, STORE_ERROR_OTHER, "%s exists already", target);
    const int fd = g_mkstemp_full(partial, O_RDWR | O_CLOEXEC, 0600);
    if (fd < 0)
        return sql_problem_errno(error, "write", target);
    const bool done =
        copy_into(path, partial, error) && ((fsync(fd) == 0 && rename(partial, whole) == 0) ||
                                            sql_problem_errno(error, "write", target));
    close(fd);
    if (!done)
        unlink(partial);
    return done;
}
