#include "server/store/sqlite/sanction_rows.h"

#include "server/system/log.h"

bool sanction_rows_write(sqlite3 *db, const GArray *sanctions)
{
    g_autoptr(sqlite3_stmt) insert = sql_prepare(
        db, "INSERT INTO sanctions (kind, target, until_ms) VALUES (?, ?, nullif(?, ?))");
    bool good = insert && sql_execute(db, "DELETE FROM sanctions");

    for (guint i = 0; good && i < sanctions->len; i++) {
        const Sanction *sanction = &g_array_index(sanctions, Sanction, i);
        const EndpointText target = prefix_text(&sanction->target);

        sqlite3_bind_text(insert, 1, SANCTION_WORDS[sanction->kind], -1, SQLITE_STATIC);
        sqlite3_bind_text(insert, 2, target.text, -1, SQLITE_STATIC);
        sqlite3_bind_int64(insert, 3, sanction->until);
        sqlite3_bind_int64(insert, 4, MILLIS_NEVER);
        good = sql_run(insert);
    }
    return good;
}

bool sanction_rows_read(sqlite3 *db, GArray *sanctions, GError **error)
{
    g_autoptr(sqlite3_stmt) select = sql_prepare_with(
        db, "SELECT kind, ifnull(target, ''), ifnull(until_ms, ?) FROM sanctions", MILLIS_NEVER, 0);
    int step = SQLITE_ERROR;

    while (select && (step = sqlite3_step(select)) == SQLITE_ROW) {
        const int kind =
            vocabulary_find(SANCTION_WORDS, (const char *)sqlite3_column_text(select, 0), -1);
        const char *target = (const char *)sqlite3_column_text(select, 1);
        Sanction sanction = {(SanctionKind)MAX(kind, 0), .until = sqlite3_column_int64(select, 2)};

        if (kind >= 0 && prefix_parse(target, &sanction.target))
            g_array_append_val(sanctions, sanction);
        else
            log_line(LOG_LEVEL_ERROR,
                     "the stored ban or silence of \"%.60s\" makes no sense, and is ignored",
                     target);
    }
    return step == SQLITE_DONE || sql_problem(db, error);
}
