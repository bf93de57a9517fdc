#include "server/store/sqlite/schema.h"

#include <string.h>

#include "server/base/ids.h"
#include "server/store/sqlite/migrations.h"

enum { FULL_CHECK_BYTES_MAX = 8 << 20, IDS_TO_CHECK = 4 };

static bool read_stated_format(sqlite3 *db, int *format, GError **error)
{
    int64_t stated = 0;

    if (!sql_query_number(db, "SELECT max(format, user_version) FROM inarow, pragma_user_version",
                          &stated))
        return sql_problem(db, error);
    if (stated > STORE_FORMAT)
        return sql_fail(error, STORE_ERROR_OTHER,
                        "it has format %" G_GINT64_FORMAT
                        ", from a newer inarowd; this one reads up to %d",
                        stated, STORE_FORMAT);
    *format = (int)MAX(stated, 0);
    return stated > 0 ||
           sql_fail(error, STORE_ERROR_OTHER, "it is damaged: it does not state its format");
}

bool schema_read_format(sqlite3 *db, int *format, GError **error)
{
    int64_t objects = 0;
    int64_t ours = 0;
    int64_t application = 0;

    if (!sql_query_number(db, "SELECT count(*) FROM sqlite_master", &objects) ||
        !sql_query_number(db, "SELECT count(*) FROM sqlite_master WHERE name = 'inarow'", &ours) ||
        !sql_query_number(db, "PRAGMA application_id", &application))
        return sql_problem(db, error);
    *format = 0;
    if ((application != 0 && application != APPLICATION_ID) || (objects > 0 && !ours))
        return sql_fail(error, STORE_ERROR_OTHER, "it is another program's database");
    return objects == 0 || read_stated_format(db, format, error);
}

/* One game that does not fit is that game's fault. If several of the newest do not, and none does,
 * every id would lead astray. */
static bool check_allocator(sqlite3 *db, const IdAllocator *allocator, GError **error)
{
    g_autoptr(sqlite3_stmt) select = sql_prepare_with(
        db, "SELECT serial, id FROM games ORDER BY serial DESC LIMIT ?", IDS_TO_CHECK, 0);
    int fitting = 0;
    int rows = 0;

    for (; select && sqlite3_step(select) == SQLITE_ROW; rows++) {
        const Serial serial = sqlite3_column_int64(select, 0);
        const char *id = (const char *)sqlite3_column_text(select, 1);
        const bool fits = id && ids_serial(allocator, id) == serial;

        if (fits && serial > allocator->reserved)
            return sql_fail(error, STORE_ERROR_OTHER,
                            "it is damaged: its highest reserved serial does not fit its games");
        fitting += fits;
    }
    return fitting > 0 || rows < 2 ||
           sql_fail(error, STORE_ERROR_OTHER,
                    "it is damaged: its key for ids does not fit its games");
}

bool schema_read_allocator(sqlite3 *db, IdAllocator *allocator, GError **error)
{
    g_autoptr(sqlite3_stmt) select = sql_prepare(db, "SELECT id_key, reserved FROM inarow");

    if (!select || sqlite3_step(select) != SQLITE_ROW)
        return sql_problem(db, error);
    allocator->reserved = sqlite3_column_int64(select, 1);
    if (sqlite3_column_bytes(select, 0) != sizeof allocator->key || allocator->reserved < 0 ||
        allocator->reserved >= SERIALS_MAX)
        return sql_fail(
            error, STORE_ERROR_OTHER,
            "it is damaged: the key or the counter for its game ids is missing or invalid");
    memcpy(allocator->key, sqlite3_column_blob(select, 0), sizeof allocator->key);
    return check_allocator(db, allocator, error);
}

bool schema_check_pages(sqlite3 *db, GError **error)
{
    int64_t size = 0;
    int64_t sound = 1;

    if (!sql_query_number(
            db, "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size", &size) ||
        (size <= FULL_CHECK_BYTES_MAX &&
         !sql_query_number(db, "SELECT quick_check = 'ok' FROM pragma_quick_check", &sound)))
        return sql_problem(db, error);
    return sound ||
           sql_fail(error, STORE_ERROR_DAMAGED, "it is damaged: PRAGMA quick_check finds faults");
}
