#include "client/bridge/openings.h"

#include <string.h>

#include "client/base/game_file.h"
#include "client/base/locale.h"
#include "common/base/error.h"
#include "common/base/text.h"
#include "common/formats/records.h"
#include "common/protocol/notation.h"

enum { REACH = 3 };

Cell openings_random_move(const Board *board)
{
    const Rules *rules = &board->rules;
    const Spot centre = rules_spot(rules, rules_centre(rules));

    for (int tries = 0;; tries++) {
        const int reach = REACH + tries / 100;
        const Cell cell = rules_cell(rules, centre.row + g_random_int_range(-reach, reach + 1),
                                     centre.col + g_random_int_range(-reach, reach + 1));
        if (board_can_play(board, cell))
            return cell;
    }
}

Board *openings_random(const Rules *rules, int plies)
{
    Board *board = board_new(rules);

    while (board->ply < plies && board->outcome == BOARD_OPEN)
        board_play(board, openings_random_move(board));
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

static Board *begin_opening(Reading *reading)
{
    g_ptr_array_add(reading->boards, board_new(reading->rules));
    return reading->boards->pdata[reading->boards->len - 1];
}

static void add_move(Reading *reading, Board *board, Spot spot)
{
    const Cell cell = rules_cell(reading->rules, spot.row, spot.col);

    if (board->ply == reading->plies)
        return;
    reading->faulty |= !board_can_play(board, cell);
    if (!reading->faulty)
        board_play(board, cell);
    reading->faulty |= board->outcome != BOARD_OPEN;
}

static bool take_record(void *context, const Record *record, const char *warning G_GNUC_UNUSED)
{
    Reading *reading = context;
    Board *board = begin_opening(reading);

    reading->faulty = record->game.rules.rows != reading->rules->rows ||
                      record->game.rules.cols != reading->rules->cols;
    for (int ply = 0; ply < record->game.ply; ply++)
        add_move(reading, board, rules_spot(&record->game.rules, record->moves[ply]));
    return !reading->faulty;
}

static void take_line(Reading *reading, const char *line)
{
    g_autofree char *folded = text_fold(line);
    Board *board = *folded && *folded != '#' ? begin_opening(reading) : NULL;
    Spot spot;

    for (const char *at = folded; board && !reading->faulty && *(at += strspn(at, " ,;"));) {
        at = notation_read(at, reading->rules->rows, &spot);
        reading->faulty = !at;
        if (at)
            add_move(reading, board, spot);
    }
}

GPtrArray *openings_read(const Options *options, const Rules *rules, GError **error)
{
    g_autoptr(GPtrArray) boards = g_ptr_array_new_with_free_func((GDestroyNotify)board_free);
    Reading reading = {rules, options->opening > 0 ? options->opening : CELLS_MAX, boards, false};
    g_autoptr(GBytes) bytes = game_file_load(options->openings, error);

    if (!bytes)
        return NULL;
    const size_t size = g_bytes_get_size(bytes);
    g_autofree char *text = encoding_decode(
        &(GameFile){size > 0 ? g_bytes_get_data(bytes, NULL) : "", size, options->encoding},
        &(bool){false});
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    if (size > RECORDS_BYTES_MAX ||
        g_regex_match_simple("^\\s*([({]|piskvorky)", text, G_REGEX_CASELESS, 0)) {
        if (!game_file_read(options, options->openings, take_record, &reading, error))
            return NULL;
    } else {
        for (char **line = lines; *line && !reading.faulty; line++)
            take_line(&reading, *line);
    }
    if (!reading.faulty && boards->len > 0)
        return g_steal_pointer(&boards);
    problem(error,
            tr("%s: opening %u must be legal moves on this board that do not end the game, such as "
               "h8 i9 j7; --opening cuts games short"),
            options->openings, MAX(boards->len, 1));
    return NULL;
}
