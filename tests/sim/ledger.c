#include "tests/sim/ledger.h"

#include <math.h>

#include "server/base/glicko.h"
#include "server/store/sqlite/sql.h"
#include "tests/sim/history.h"

#define RULES "rows || 'x' || cols || 'x' || k || variant || coalesce(opening, '')"

typedef struct {
    Glicko glicko;
    int64_t played;
    int games;
} Replayed;

static sqlite3_stmt *query(sqlite3 *db, const char *sql)
{
    sqlite3_stmt *rows = NULL;

    if (sqlite3_prepare_v2(db, sql, -1, &rows, NULL) != SQLITE_OK)
        sim_fail("%s", sqlite3_errmsg(db));
    return rows;
}

static Replayed *player_at(GHashTable *players, sqlite3_stmt *rows, int column)
{
    const char *key = (const char *)sqlite3_column_text(rows, column);

    if (!g_hash_table_contains(players, key))
        g_hash_table_insert(players, g_strdup(key),
                            g_memdup2(&(Replayed){.glicko = GLICKO_NEW}, sizeof(Replayed)));
    return g_hash_table_lookup(players, key);
}

static void replay_game(GHashTable *players, sqlite3_stmt *game)
{
    Replayed *const both[] = {player_at(players, game, 0), player_at(players, game, 1)};
    const int64_t ended = sqlite3_column_int64(game, 2);
    const double score = sqlite3_column_double(game, 3);
    Glicko before[2];

    for (int i = 0; i < 2; i++)
        before[i] = glicko_age(both[i]->glicko, (double)(ended - both[i]->played) / 86400000);
    for (int i = 0; i < 2; i++)
        *both[i] = (Replayed){
            glicko_update(before[i], &(GlickoGame){before[1 - i], i ? 1 - score : score}, 1), ended,
            both[i]->games + 1};
}

static int count(sqlite3 *db, const char *from)
{
    g_autofree char *sql = g_strconcat("SELECT count(*) FROM ", from, NULL);
    g_autoptr(sqlite3_stmt) rows = query(db, sql);

    return sqlite3_step(rows) == SQLITE_ROW ? sqlite3_column_int(rows, 0) : -1;
}

static void expect_none(sqlite3 *db, const char *from)
{
    if (count(db, from) != 0)
        sim_fail("the store has %s", from);
}

int ledger_check_ratings(sqlite3 *db)
{
    g_autoptr(GHashTable) players = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(sqlite3_stmt) games =
        query(db, "SELECT x_account || ' ' || " RULES ", o_account || ' ' || " RULES ", ended_ms, "
                  "coalesce(winner = 'x', 0.5) FROM games WHERE changed_ratings ORDER BY ended_ms");
    g_autoptr(sqlite3_stmt) ratings =
        query(db, "SELECT account || ' ' || " RULES
                  ", rating, deviation, wins + draws + losses FROM ratings");

    while (sqlite3_step(games) == SQLITE_ROW)
        replay_game(players, games);
    while (sqlite3_step(ratings) == SQLITE_ROW) {
        const Replayed *player = player_at(players, ratings, 0);

        if (fabs(player->glicko.rating - sqlite3_column_double(ratings, 1)) > 1e-6 ||
            fabs(player->glicko.deviation - sqlite3_column_double(ratings, 2)) > 1e-6 ||
            player->games != sqlite3_column_int(ratings, 3))
            sim_fail("the games do not lead to the rating of %s", sqlite3_column_text(ratings, 0));
    }
    expect_none(
        db,
        "games JOIN accounts ON accounts.serial IN (x_account, o_account) WHERE changed_ratings "
        "AND accounts.serial NOT IN (SELECT account FROM ratings)");
    expect_none(db, "games WHERE rated AND reason = 'line' AND changed_ratings IS NULL");
    return count(db, "games WHERE changed_ratings");
}

int ledger_check_tournaments(sqlite3 *db, bool all_have_ended)
{
    expect_none(
        db, "games WHERE tournament AND (SELECT count(*) FROM fixtures WHERE game = serial) != 1");
    expect_none(db, "fixtures LEFT JOIN games ON game = serial WHERE game AND "
                    "(serial IS NULL OR (outcome IS NULL) != (ended_ms IS NULL))");
    expect_none(
        db,
        "fixtures f JOIN games ON game = serial JOIN entrants e ON e.tournament = f.tournament AND "
        "e.number = CASE outcome WHEN 'x' THEN x WHEN 'o' THEN o END WHERE "
        "name || coalesce(account, 0) IS NOT CASE winner WHEN 'x' THEN x_name || "
        "coalesce(x_account, 0) "
        "WHEN 'o' THEN o_name || coalesce(o_account, 0) END");
    expect_none(db, "fixtures JOIN tournaments ON tournament = serial WHERE status = 'over' AND "
                    "outcome IS NULL");
    expect_none(
        db,
        "(SELECT games, (SELECT count(*) FROM entrants WHERE tournament = serial AND number >= 0) "
        "AS n, "
        "(SELECT count(*) FROM fixtures WHERE tournament = serial) AS fixed FROM tournaments "
        "WHERE system = 'round_robin' AND status = 'over') WHERE fixed != games * n * (n - 1) / 2");
    if (all_have_ended)
        expect_none(db, "tournaments WHERE ended_ms IS NULL");
    return count(db, "games WHERE tournament");
}

int ledger_check_correspondence(sqlite3 *db)
{
    int64_t wrong = -1;
    int64_t count = 0;

    sql_query_number(
        db,
        "SELECT count(*) FROM games WHERE turn_ms AND (ended_ms IS NULL OR reason = 'abandoned' OR "
        "(reason = 'timeout' AND ended_ms - started_ms < turn_ms) OR "
        "coalesce(x_network, o_network, chat) IS NOT NULL)",
        &wrong);
    if (wrong != 0)
        sim_fail("%d correspondence games have not ended as they should", (int)wrong);
    sql_query_number(db, "SELECT count(*) FROM games WHERE turn_ms", &count);
    return (int)count;
}
