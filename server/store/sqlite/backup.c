/* Making a copy of the store, and putting one back. Another process than the server does both. */
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/store/directory.h"
#include "server/store/sqlite/schema.h"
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

/* Reads every page. */
static bool check_copy(const char *path, GError **error)
{
    sqlite3 *db = NULL;
    int format = 0;
    int64_t sound = 0;
    const bool good =
        (sqlite3_open_v2(path, &db, SQLITE_OPEN_READONLY, NULL) == SQLITE_OK ||
         sql_problem(db, error)) &&
        schema_read_format(db, &format, error) &&
        (format > 0 || sql_fail(error, STORE_ERROR_OTHER, "it is empty")) &&
        schema_read_allocator(db, &(IdAllocator){0}, error) &&
        ((sql_query_number(db, "SELECT quick_check = 'ok' FROM pragma_quick_check(1)", &sound) &&
          sound) ||
         sql_fail(error, STORE_ERROR_DAMAGED, "it is damaged"));

    sqlite3_close(db);
    return good;
}

/* It gets its name only once it is whole, and has been checked. */
bool store_back_up(const char *path, const char *target, GError **error)
{
    g_autofree char *whole = g_canonicalize_filename(target, NULL);
    g_autofree char *partial = g_strconcat(whole, ".partial-XXXXXX", NULL);

    if (g_file_test(whole, G_FILE_TEST_EXISTS))
        return sql_fail(error, STORE_ERROR_OTHER, "%s exists already", target);
    const int fd = g_mkstemp_full(partial, O_RDWR | O_CLOEXEC, 0600);
    if (fd < 0)
        return sql_problem_errno(error, "write", target);
    const bool done = copy_into(path, partial, error) && check_copy(partial, error) &&
                      ((fsync(fd) == 0 && rename(partial, whole) == 0) ||
                       sql_problem_errno(error, "write", target));
    close(fd);
    if (!done)
        unlink(partial);
    return done;
}

/* The store itself is replaced in one step, so that no crash leaves the directory without one. */
static bool replace_store(const char *path, const char *kept, const char *copy, GError **error)
{
    static const char *const endings[] = {"-wal", "-shm"};

    if (link(path, kept) != 0 && errno != ENOENT)
        return sql_problem_errno(error, "keep", path);
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        g_autofree char *from = g_strconcat(path, endings[i], NULL);
        g_autofree char *to = g_strconcat(kept, endings[i], NULL);

        if (rename(from, to) != 0 && errno != ENOENT)
            return sql_problem_errno(error, "move", from);
    }
    return rename(copy, path) == 0 || sql_problem_errno(error, "write", path);
}

/* The copy is whole before any old file moves, and belongs to the directory's owner. */
char *store_restore(const char *backup, const char *directory, GError **error)
{
    g_autofree char *folder = g_build_filename(directory, "before-restore.XXXXXX", NULL);
    g_autofree char *path = directory_database(directory);
    struct stat owner;

    if (stat(directory, &owner) != 0 || !g_mkdtemp(folder)) {
        sql_problem_errno(error, "write", directory);
        return NULL;
    }
    g_autofree char *copy = g_build_filename(folder, "restored.db", NULL);
    g_autofree char *old = directory_database(folder);
    if (store_back_up(backup, copy, error) &&
        (lchown(copy, owner.st_uid, (gid_t)-1) == 0 || sql_problem_errno(error, "write", copy)) &&
        replace_store(path, old, copy, error))
        return g_steal_pointer(&folder);
    rmdir(folder);
    return NULL;
}
