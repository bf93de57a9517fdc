#include "client/bridge/openings.h"

#include <string.h>

#include "client/base/game_file.h"
#include "client/base/locale.h"
#include "common/base/error.h"
#include "common/base/text.h"
#include "common/formats/records.h"
#include "common/protocol/notation.h"

enum { REACH = 3 };

Cell openings_random_move(const Board *board, Rng *rng)
{
    const Rules *rules = &board->rules;
    const Spot centre = rules_spot(rules, rules_centre(rules));

    for (int tries = 0;; tries++) {
        const int reach = REACH + tries / 100;
        const int row = centre.row - reach + rng_below(rng, 2 * reach + 1);
        const Cell cell =
            rules_cell(rules, row, centre.col - reach + rng_below(rng, 2 * reach + 1));
        if (board_can_play(board, cell))
            return cell;
    }
}

Board *openings_random(const Rules *rules, int plies, Rng *rng)
{
    Board *board = board_new(rules);

    while (board->ply < plies && board->outcome == BOARD_OPEN)
        board_play(board, openings_random_move(board, rng));
    if (board->outcome != BOARD_OPEN)
        board_undo(board);
    return board;
}

typedef struct {
    const Rules *rules;
    int plies; /* at most */
    GPtrArray *boards;
    bool faulty; /* the last of them */
} Reading;

static bool take_game(void *context, const FoundGame *game)
{
    Reading *reading = context;
    const Rules *rules = reading->rules;
    Record record = game->record;

    reading->faulty = record.game.rules.rows != rules->rows ||
                      record.game.rules.cols != rules->cols ||
                      (game->is_cut_short && record.game.ply < reading->plies);
    record.game.rules = *rules;
    record.has_position &= !reading->faulty;
    Board *board = record_board(&record, 0);
    g_ptr_array_add(reading->boards, board);
    while (!reading->faulty && board->ply < MIN(record.game.ply, reading->plies)) {
        reading->faulty = record.moves[board->ply] == CELL_PASS ||
                          !board_can_play(board, record.moves[board->ply]);
        if (!reading->faulty)
            board_play(board, record.moves[board->ply]);
    }
    reading->faulty |= !board_is_playable(board);
    return !reading->faulty;
}

GPtrArray *openings_read(const Options *options, const Rules *rules, GError **error)
{
    g_autoptr(GPtrArray) boards = g_ptr_array_new_with_free_func((GDestroyNotify)board_free);
    Reading reading = {rules, options->opening > 0 ? options->opening : PLIES_MAX, boards, false};

    if (!game_file_read(options, options->openings,
                        (FileReading){take_game, &reading, .rules = rules}, error))
        return NULL;
    if (!reading.faulty)
        return g_steal_pointer(&boards);
    problem(error,
            tr("%s: opening %u must be legal moves on this board that do not end the game, such as "
               "h8 i9 j7; --opening cuts games short"),
            options->openings, boards->len);
    return NULL;
}
