#include "server/store/recovery.h"

#include <stdlib.h>

#include "common/problem.h"
#include "server/store/moves.h"
#include "server/store/rows.h"

static bool fail_damaged(Serial serial, GError **error)
{
    return problem(
        error, "it is damaged: the game with serial %" G_GINT64_FORMAT " breaks the rules", serial);
}

static bool check_done(sqlite3 *db, int step, GError **error)
{
    return step == SQLITE_DONE || problem(error, "it is damaged: %s", sqlite3_errmsg(db));
}

static bool read_games(sqlite3 *db, const Ledger *ledger, GArray *games, GError **error)
{
    g_autoptr(sqlite3_stmt) select = sql_prepare(
        db, "SELECT * FROM games INDEXED BY games_by_end WHERE ended_ms IS NULL ORDER BY serial");
    int step = SQLITE_ERROR;

    while (select && (step = sqlite3_step(select)) == SQLITE_ROW) {
        GameFacts facts;
        if (!rows_read_game(select, ledger, &facts))
            return fail_damaged(facts.serial, error);
        g_array_append_val(games, facts);
    }
    return check_done(db, step, error);
}

static int compare_serial(const void *serial, const void *facts)
{
    const Serial wanted = *(const Serial *)serial;
    const Serial found = ((const GameFacts *)facts)->serial;

    return (wanted > found) - (wanted < found);
}

static bool replay(GameFacts *facts, const MoveFact *move)
{
    Board *board = facts->board;
    const Cell cell = rules_cell(&board->rules, move->spot.row, move->spot.col);

    if (facts->status != STATUS_PLAYING || move->ply != board->ply || !board_can_play(board, cell))
        return false;
    facts->seats[board_turn(board)].clock_ms = move->clock_ms;
    board_play(board, cell);
    return board->outcome == BOARD_OPEN;
}

static bool replay_all(const GArray *moves, GArray *games, GError **error)
{
    for (guint i = 0; i < moves->len && games->len > 0; i++) {
        const MoveFact *move = &g_array_index(moves, MoveFact, i);
        GameFacts *facts =
            bsearch(&move->game, games->data, games->len, sizeof *facts, compare_serial);
        if (facts && !replay(facts, move))
            return fail_damaged(move->game, error);
    }
    return true;
}

static bool read_moves(sqlite3 *db, GArray *games, GError **error)
{
    g_autoptr(sqlite3_stmt) select = sql_prepare(db, "SELECT moves FROM live_moves ORDER BY seq");
    g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(MoveFact));
    int step = SQLITE_ERROR;

    while (select && (step = sqlite3_step(select)) == SQLITE_ROW) {
        if (!moves_read(select, 0, g_array_set_size(moves, 0), error) ||
            !replay_all(moves, games, error))
            return false;
    }
    return check_done(db, step, error);
}

GArray *recovery_read(sqlite3 *db, const Ledger *ledger, GError **error)
{
    g_autoptr(GArray) games = g_array_new(FALSE, FALSE, sizeof(GameFacts));

    g_array_set_clear_func(games, (GDestroyNotify)facts_clear);
    return read_games(db, ledger, games, error) && read_moves(db, games, error)
               ? g_steal_pointer(&games)
               : NULL;
}
