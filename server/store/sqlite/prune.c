#include "server/store/sqlite/prune.h"

#include "server/store/sqlite/sql.h"

#define DELETE_GAMES(condition)                                                                    \
    "DELETE FROM games WHERE serial IN (SELECT serial FROM games WHERE " condition                 \
    " LIMIT ?2) RETURNING ended_ms"

/* Nothing rated goes for room while a running tournament has unrated games, which cannot go yet. */
#define WORTH_MAX                                                                                  \
    "(2 - EXISTS (SELECT 1 FROM tournaments AS live WHERE ended_ms IS NULL AND NOT rated AND "     \
    "EXISTS (SELECT 1 FROM games WHERE tournament = live.serial AND games.ended_ms IS NOT NULL)))"

/* The mark outlives a restart, so that no tournament is left with a part of its games. */
static const char MARKED_TOURNAMENT[] = "SELECT serial FROM tournaments WHERE pruning = 1";
static const char OLD_TOURNAMENT[] = "SELECT serial FROM tournaments WHERE ended_ms < ?1 LIMIT 1";
static const char LEAST_TOURNAMENT[] =
    "SELECT serial FROM (SELECT serial, 1 + rated AS worth, ended_ms FROM tournaments WHERE "
    "ended_ms IS NOT NULL AND ?1 ORDER BY rated, ended_ms LIMIT 1) AS least "
    "WHERE least.worth <= " WORTH_MAX
    " AND NOT EXISTS (SELECT 1 FROM games WHERE worth IS NOT NULL AND (worth, ended_ms) < "
    "(least.worth, least.ended_ms))";

static bool run_with(sqlite3 *db, const char *sql, int64_t value)
{
    g_autoptr(sqlite3_stmt) statement = sql_prepare_with(db, sql, value, 0);

    return statement && sql_run(statement);
}

/* 0 if none is to go now. */
static bool find_tournament(sqlite3 *db, bool for_room, Millis ended_before, Serial *serial)
{
    g_autoptr(sqlite3_stmt) next = sql_prepare_with(
        db, for_room ? LEAST_TOURNAMENT : OLD_TOURNAMENT, for_room ? 1 : ended_before, 0);

    return next && sql_query_number(db, MARKED_TOURNAMENT, serial) &&
           (*serial || sql_number(next, serial));
}

static bool delete_games(sqlite3 *db, const char *sql, int64_t parameter, int *count)
{
    g_autoptr(sqlite3_stmt) deletion = sql_prepare_with(db, sql, parameter, GAMES_A_STEP);
    int step = SQLITE_ERROR;
    Millis newest = 0;

    for (; deletion && (step = sqlite3_step(deletion)) == SQLITE_ROW; (*count)++) {
        const Millis ended = sqlite3_column_int64(deletion, 0);

        newest = MAX(newest, ended);
    }
    return step == SQLITE_DONE &&
           (*count == 0 ||
            run_with(db, "UPDATE inarow SET pruned_ms = max(coalesce(pruned_ms, 0), ?)", newest));
}

static bool delete_of_tournament(sqlite3 *db, Serial serial, int *count)
{
    if (!delete_games(db, DELETE_GAMES("tournament = ?1 AND ended_ms IS NOT NULL"), serial, count))
        return false;
    if (*count == GAMES_A_STEP)
        return run_with(db, "UPDATE tournaments SET pruning = 1 WHERE serial = ?", serial);
    return run_with(db, "DELETE FROM fixtures WHERE tournament = ?", serial) &&
           run_with(db, "DELETE FROM entrants WHERE tournament = ?", serial) &&
           run_with(db, "DELETE FROM tournaments WHERE serial = ?", serial);
}

static bool delete_others(sqlite3 *db, bool for_room, Millis ended_before, int *count)
{
    return for_room ? delete_games(db,
                                   DELETE_GAMES("worth = (SELECT min(worth) FROM games WHERE worth "
                                                "IS NOT NULL AND worth <= " WORTH_MAX
                                                ") ORDER BY ended_ms"),
                                   0, count)
                    : delete_games(db, DELETE_GAMES("worth IN (0, 1, 2) AND ended_ms < ?1"),
                                   ended_before, count);
}

bool prune_step(sqlite3 *db, bool for_room, Millis ended_before, StoreStats *stats, GError **error)
{
    Serial tournament = 0;
    int count = 0;
    const bool done = find_tournament(db, for_room, ended_before, &tournament) &&
                      sql_execute(db, "BEGIN IMMEDIATE") &&
                      (tournament ? delete_of_tournament(db, tournament, &count)
                                  : delete_others(db, for_room, ended_before, &count)) &&
                      sql_execute(db, "COMMIT");

    if (!done) {
        sql_problem(db, error);
        sql_roll_back(db);
        return false;
    }
    stats->deleted += count;
    return tournament || count > 0;
}
