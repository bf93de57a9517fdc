#include "server/store/sqlite/database.h"

#include "server/store/answers.h"
#include "server/store/game_row.h"
#include "server/store/sqlite/queries.h"
#include "server/store/sqlite/rows.h"
#include "server/store/tables.h"

enum { BUSY_WAIT_AT_START_MS = 200, BUSY_WAIT_MS = 20 };

static const char *const STATEMENT_TEXTS[STATEMENTS] = {
    [STATEMENT_BEGIN] = "BEGIN IMMEDIATE",
    [STATEMENT_COMMIT] = "COMMIT",
    [STATEMENT_APPEND] = EVENTS_APPEND,
    [STATEMENT_WITHDRAW] = "DELETE FROM games WHERE serial = ?",
    [STATEMENT_RESERVE] = "UPDATE inarow SET reserved = ?",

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
    if (statement >= STATEMENT_DELETE)
        return rows_prepare_delete(db, &TABLES[statement - STATEMENT_DELETE]);
    if (statement >= STATEMENT_PUT)
        return rows_prepare_write(db, &TABLES[statement - STATEMENT_PUT]);
    if (statement < STATEMENT_QUERY)
        return statement == STATEMENT_WRITE_GAME ? rows_prepare_write(db, &GAMES_TABLE)
                                                 : sql_prepare(db, STATEMENT_TEXTS[statement]);
    g_autofree char *query = queries_text((QueryKind)(statement - STATEMENT_QUERY));
    return rows_prepare_select(db, &GAMES_TABLE, query);
}

bool database_start(Database *database, const char *path, GError **error)
{
    sqlite3 *db = database->db;

    for (Statement i = 0; i < STATEMENTS; i++)
        if (!(database->statements[i] = prepare(db, i)))
            return sql_fail(error, STORE_ERROR_OTHER, "it is damaged: %s", sqlite3_errmsg(db));
    if (!sql_execute(db, "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
                         "PRAGMA journal_size_limit = 16777216; PRAGMA secure_delete = FAST"))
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

static bool write_game(const Database *database, const StoredGame *game)
{
    g_auto(GameRow) row = game_row_make(game);

    return rows_run(database->statements[STATEMENT_WRITE_GAME], &GAMES_TABLE, &row);
}

static bool change_row(const Database *database, const RowChange *change)
{
    return rows_run(
        database->statements[(change->deleted ? STATEMENT_DELETE : STATEMENT_PUT) + change->kind],
        &TABLES[change->kind], change->row);
}

static bool write_sanctions(const Database *database, const GArray *sanctions)
{
    bool good = change_row(database, &(RowChange){ROW_SANCTION, true, NULL});

    for (guint i = 0; good && i < sanctions->len; i++)
        good = change_row(
            database, &(RowChange){ROW_SANCTION, false, &g_array_index(sanctions, Sanction, i)});
    return good;
}

static bool write_rows(const Database *database, const Batch *batch)
{
    bool good = !batch->allocator ||
                sql_run(bound(database, STATEMENT_RESERVE, batch->allocator->reserved));

    for (size_t i = 0; good && i < batch->game_count; i++) {
        const StoredGame *game = batch->games[i];
        good = game->withdrawn ? sql_run(bound(database, STATEMENT_WITHDRAW, game->serial))
                               : write_game(database, game);
    }
    for (size_t i = 0; good && i < batch->change_count; i++)
        good = change_row(database, &batch->changes[i]);
    return good &&
           (batch->event_count == 0 || rows_append_events(database->statements[STATEMENT_APPEND],
                                                          batch->events, batch->event_count)) &&
           (!batch->sanctions || write_sanctions(database, batch->sanctions));
}

static bool roll_back(const Database *database, GError **error)
{
    sql_problem(database->db, error);
    sql_roll_back(database->db);
    return false;
}

bool database_write(const Database *database, const Batch *batch, GError **error)
{
    return (sql_run(database->statements[STATEMENT_BEGIN]) && write_rows(database, batch)) ||
           roll_back(database, error);
}

bool database_commit(const Database *database, GError **error)
{
    return sql_run(database->statements[STATEMENT_COMMIT]) || roll_back(database, error);
}

static GameAnswer load_tournament(sqlite3 *db, const IdAllocator *allocator, const GameQuery *query)
{
    GameAnswer answer = answers_begin(query);

    for (RowKind kind = ROW_TOURNAMENT; kind < ROW_KINDS; kind++) {
        g_autoptr(sqlite3_stmt) select =
            rows_prepare_select(db, &TABLES[kind], queries_of_tournament(query->kind, kind));
        const Cursor cursor = rows_cursor(select);
        int step = SQLITE_ERROR;

        sqlite3_bind_int64(select, 1, query->serial);
        while (select && (step = sqlite3_step(select)) == SQLITE_ROW)
            tables_read(kind, &cursor, allocator, &answer.rows);
        if (step != SQLITE_DONE)
            answers_fail(&answer, sqlite3_errstr(step));
    }
    return answer;
}

GameAnswer database_load(const Database *database, const IdAllocator *allocator, GameQuery query)
{
    if (query.kind >= QUERY_TOURNAMENT)
        return load_tournament(database->db, allocator, &query);
    sqlite3_stmt *select = bound(database, STATEMENT_QUERY + query.kind, query.serial);
    const Cursor cursor = rows_cursor(select);
    GameAnswer answer = answers_begin(&query);
    int step = SQLITE_ERROR;

    if (query.kind > QUERY_LATEST) {
        sqlite3_bind_int64(select, 2, query.ended);
        sqlite3_bind_int(select, 3, query.limit);
        if (query_has_text(query.kind))
            sqlite3_bind_text(select, 4, *query.text ? query.text : NULL, -1, SQLITE_TRANSIENT);
        else
            sqlite3_bind_int64(select, 4, query.owner);
    }
    while ((step = sqlite3_step(select)) == SQLITE_ROW)
        answers_add(&answer, &cursor, allocator);
    sqlite3_reset(select);
    if (step != SQLITE_DONE)
        answers_fail(&answer, sqlite3_errstr(step));
    return answer;
}

void database_checkpoint(const Database *database)
{
    sqlite3_wal_checkpoint_v2(database->db, NULL, SQLITE_CHECKPOINT_PASSIVE, NULL, NULL);
}
