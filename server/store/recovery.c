#include "server/store/recovery.h"

#include <stdlib.h>

#include "common/base/error.h"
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

static bool read_games(sqlite3 *db, const IdAllocator *allocator, GArray *games, GError **error)
{
    g_autoptr(sqlite3_stmt) select = sql_prepare(
        db, "SELECT * FROM games INDEXED BY games_by_end WHERE ended_ms IS NULL ORDER BY serial");
    int step = SQLITE_ERROR;

    while (select && (step = sqlite3_step(select)) == SQLITE_ROW) {
        StoredGame stored;
        if (!rows_read_game(select, allocator, &stored))
            return fail_damaged(stored.serial, error);
        g_array_append_val(games, stored);
    }
    return check_done(db, step, error);
}

static int compare_serial(const void *serial, const void *stored)
{
    const Serial wanted = *(const Serial *)serial;
    const Serial found = ((const StoredGame *)stored)->serial;

    return (wanted > found) - (wanted < found);
}

static bool replay(StoredGame *stored, const MoveFact *move)
{
    Board *board = stored->board;
    const Cell cell = rules_cell(&board->rules, move->spot.row, move->spot.col);

    if (stored->status != STATUS_PLAYING || move->ply != board->ply || !board_can_play(board, cell))
        return false;
    stored->seats[board_turn(board)].clock_ms = move->clock_ms;
    board_play(board, cell);
    return board->outcome == BOARD_OPEN;
}

static bool replay_all(const GArray *moves, GArray *games, GError **error)
{
    for (guint i = 0; i < moves->len && games->len > 0; i++) {
        const MoveFact *move = &g_array_index(moves, MoveFact, i);
        StoredGame *stored =
            bsearch(&move->game, games->data, games->len, sizeof *stored, compare_serial);
        if (stored && !replay(stored, move))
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

GArray *recovery_read(sqlite3 *db, const IdAllocator *allocator, GError **error)
{
    g_autoptr(GArray) games = g_array_new(FALSE, FALSE, sizeof(StoredGame));

    g_array_set_clear_func(games, (GDestroyNotify)stored_game_clear);
    return read_games(db, allocator, games, error) && read_moves(db, games, error)
               ? g_steal_pointer(&games)
               : NULL;
}
