#include "server/store/sqlite/recovery.h"

#include "server/store/game_row.h"
#include "server/store/replay.h"
#include "server/store/sqlite/rows.h"
#include "server/store/sqlite/sql.h"
#include "server/store/tables.h"

static bool read_games(sqlite3 *db, const IdAllocator *allocator, Replay *replay, GError **error)
{
    g_autoptr(sqlite3_stmt) select = rows_prepare_select(
        db, &GAMES_TABLE, "INDEXED BY games_by_end WHERE ended_ms IS NULL ORDER BY serial");
    const Cursor cursor = rows_cursor(select);
    int step = SQLITE_ERROR;

    while (select && (step = sqlite3_step(select)) == SQLITE_ROW)
        replay_add_game(replay, &cursor, allocator);
    return step == SQLITE_DONE || sql_problem(db, error);
}

static bool read_events(sqlite3 *db, Replay *replay, GError **error)
{
    g_autoptr(sqlite3_stmt) select =
        sql_prepare(db, "SELECT events, seq FROM live_events ORDER BY seq");
    const Cursor cursor = rows_cursor(select);
    int step = SQLITE_ERROR;

    while (select && (step = sqlite3_step(select)) == SQLITE_ROW)
        replay_add_events(replay, &cursor);
    return step == SQLITE_DONE || sql_problem(db, error);
}

static bool read_rows(sqlite3 *db, RowKind kind, Recovered *recovered, GError **error)
{
    g_autoptr(sqlite3_stmt) select = rows_prepare_select(db, &TABLES[kind], TABLES[kind].in_memory);
    const Cursor cursor = rows_cursor(select);
    int step = SQLITE_ERROR;

    while (select && (step = sqlite3_step(select)) == SQLITE_ROW)
        tables_read(kind, &cursor, &recovered->allocator, &recovered->rows);
    return step == SQLITE_DONE || sql_problem(db, error);
}

bool recovery_read(sqlite3 *db, Recovered *recovered, GError **error)
{
    g_auto(Replay) replay = replay_new();
    bool good =
        read_games(db, &recovered->allocator, &replay, error) && read_events(db, &replay, error);

    recovered->rows = stored_rows_new();
    for (RowKind kind = 0; good && kind < ROW_KINDS; kind++)
        good = read_rows(db, kind, recovered, error);
    if (good)
        recovered->games = replay_finish(&replay);
    return good;
}
