#include "server/store/sqlite/database.h"

#include "server/store/sqlite/events.h"
#include "server/store/sqlite/migrations.h"
#include "server/store/sqlite/rows.h"
#include "server/store/sqlite/sanction_rows.h"
#include "server/system/log.h"

enum { BUSY_WAIT_AT_START_MS = 200, BUSY_WAIT_MS = 20 };

static const char *const STATEMENT_TEXTS[STATEMENTS] = {
    [STATEMENT_BEGIN] = "BEGIN IMMEDIATE",
    [STATEMENT_COMMIT] = "COMMIT",
    [STATEMENT_APPEND] = EVENTS_APPEND,
    [STATEMENT_WITHDRAW] = "DELETE FROM games WHERE serial = ?",
    [STATEMENT_RESERVE] = "UPDATE inarow SET reserved = ?",
    [STATEMENT_LATEST] = "SELECT max(serial) FROM games WHERE series = ?",
};

bool database_connect(Database *database, const char *path, GError **error)
{
    const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;

    if (sqlite3_open_v2(path ? path : ":memory:", &database->db, flags, NULL) != SQLITE_OK)
        return sql_problem(database->db, error);
    /* Closing would otherwise write to a file that is being refused. */
    sqlite3_db_config(database->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sqlite3_busy_timeout(database->db, BUSY_WAIT_AT_START_MS);
    sql_execute(database->db, "PRAGMA temp_store = MEMORY");
    return sqlite3_db_readonly(database->db, "main") != 1 ||
           sql_fail(error, STORE_ERROR_OTHER, "it is read-only for this user");
}

static sqlite3_stmt *prepare(sqlite3 *db, Statement statement)
{
    if (statement == STATEMENT_WRITE_GAME)
        return rows_prepare_write(db);
    if (statement == STATEMENT_LOAD)
        return rows_prepare_select(db, "WHERE serial = ? AND ended_ms IS NOT NULL");
    if (statement == STATEMENT_HISTORY)
        return rows_prepare_select(db, "INDEXED BY history WHERE " SQL_IN_HISTORY
                                       " AND room IS ?4 AND ended_ms <= ?2 AND (ended_ms < ?2 OR "
                                       "serial < ?1) ORDER BY ended_ms DESC, serial DESC LIMIT ?3");
    return sql_prepare(db, STATEMENT_TEXTS[statement]);
}

bool database_start(Database *database, const char *path, GError **error)
{
    sqlite3 *db = database->db;

    for (Statement i = 0; i < STATEMENTS; i++)
        if (!(database->statements[i] = prepare(db, i)))
            return sql_fail(error, STORE_ERROR_OTHER, "it is damaged: %s", sqlite3_errmsg(db));
    if (!sql_execute(db, "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
                         "PRAGMA journal_size_limit = 16777216; PRAGMA secure_delete = OFF"))
        return sql_problem(db, error);
    sqlite3_db_config(db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    sqlite3_busy_timeout(db, BUSY_WAIT_MS);
    database->checkpointer = path ? checkpointer_start(db, path) : NULL;
    return true;
}

void database_close(Database *database)
{
    g_clear_pointer(&database->checkpointer, checkpointer_stop);
    for (Statement i = 0; i < STATEMENTS; i++)
        sqlite3_finalize(database->statements[i]);
    sqlite3_close(database->db);
    *database = (Database){0};
}

static sqlite3_stmt *bound(const Database *database, Statement statement, int64_t number)
{
    sqlite3_bind_int64(database->statements[statement], 1, number);
    return database->statements[statement];
}

static bool write_rows(const Database *database, const Batch *batch)
{
    bool good = !batch->allocator ||
                sql_run(bound(database, STATEMENT_RESERVE, batch->allocator->reserved));

    for (size_t i = 0; good && i < batch->game_count; i++) {
        const StoredGame *game = batch->games[i];
        good = game->withdrawn ? sql_run(bound(database, STATEMENT_WITHDRAW, game->serial))
                               : rows_write_game(database->statements[STATEMENT_WRITE_GAME], game);
    }
    return good &&
           (batch->event_count == 0 || events_append(database->statements[STATEMENT_APPEND],
                                                     batch->events, batch->event_count)) &&
           (!batch->sanctions || sanction_rows_write(database->db, batch->sanctions));
}

bool database_write(const Database *database, const Batch *batch, GError **error)
{
    /* One statement is a transaction by itself. */
    const bool single =
        !batch->sanctions &&
        batch->game_count + (batch->event_count > 0) + (batch->allocator != NULL) == 1;

    if ((single || sql_run(database->statements[STATEMENT_BEGIN])) && write_rows(database, batch) &&
        (single || sql_run(database->statements[STATEMENT_COMMIT])))
        return true;
    sql_problem(database->db, error);
    sql_roll_back(database->db);
    return false;
}

static GameAnswer fail_to_read(Serial serial, const char *cause)
{
    log_limited(LOG_LEVEL_ERROR, "cannot read the game with serial %" G_GINT64_FORMAT ": %s",
                serial, cause);
    return (GameAnswer){.outcome = LOOKUP_FAILED};
}

static GameAnswer load_history(const Database *database, const IdAllocator *allocator,
                               const GameQuery *query)
{
    sqlite3_stmt *select = bound(database, STATEMENT_HISTORY, query->serial);
    GArray *games = g_array_new(FALSE, FALSE, sizeof(StoredGame));
    int step = SQLITE_ERROR;

    g_array_set_clear_func(games, (GDestroyNotify)stored_game_clear);
    sqlite3_bind_int64(select, 2, query->ended);
    sqlite3_bind_int(select, 3, query->limit);
    sqlite3_bind_text(select, 4, *query->room ? query->room : NULL, -1, SQLITE_TRANSIENT);
    while ((step = sqlite3_step(select)) == SQLITE_ROW) {
        StoredGame game;
        rows_skim_game(select, allocator, &game);
        g_array_append_val(games, game);
    }
    sqlite3_reset(select);
    if (step != SQLITE_DONE)
        log_limited(LOG_LEVEL_ERROR, "cannot read the history: %s", sqlite3_errstr(step));
    return (GameAnswer){step == SQLITE_DONE ? LOOKUP_FOUND : LOOKUP_FAILED, .history = games};
}

GameAnswer database_load(const Database *database, const IdAllocator *allocator, GameQuery query)
{
    Serial newest = 0;

    if (query.limit > 0)
        return load_history(database, allocator, &query);
    if (query.latest && !sql_number(bound(database, STATEMENT_LATEST, query.serial), &newest))
        return fail_to_read(query.serial, sqlite3_errmsg(database->db));

    GameAnswer answer = {.serial = newest > 0 ? newest : query.serial};
    sqlite3_stmt *select = bound(database, STATEMENT_LOAD, answer.serial);
    const int step = sqlite3_step(select);
    const bool found = step == SQLITE_ROW && rows_read_game(select, allocator, &answer.game);

    sqlite3_reset(select);
    answer.outcome = found ? LOOKUP_FOUND : LOOKUP_MISSING;
    if (found || step == SQLITE_DONE)
        return answer;
    return fail_to_read(answer.serial,
                        step == SQLITE_ROW ? "it breaks the rules" : sqlite3_errstr(step));
}

void database_checkpoint(const Database *database)
{
    sqlite3_wal_checkpoint_v2(database->db, NULL, SQLITE_CHECKPOINT_PASSIVE, NULL, NULL);
}
