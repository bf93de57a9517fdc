#include "common/formats/builder.h"

#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/protocol/parse.h"
#include "common/render/phrase.h"

void builder_reset(Builder *builder)
{
    memset(builder, 0, offsetof(Builder, moves));
    builder->rules = (Rules){.rows = GOMOKU_SIZE, .cols = GOMOKU_SIZE};
    builder->reason = REASON_NONE;
    builder->winner = SIDE_NONE;
    builder->started = MILLIS_NEVER;
}

/* One more than a board holds is enough to find that there are too many. */
void builder_add_move(Builder *builder, const FileMove *move)
{
    if (builder->move_count < (int)G_N_ELEMENTS(builder->moves))
        builder->moves[builder->move_count++] = *move;
}

void builder_set_name(Builder *builder, Side side, const char *name)
{
    size_t length = strlen(name);

    text_trim(&name, &length);
    g_autofree char *trimmed = g_strndup(name, length);
    g_autofree char *safe = text_safe(trimmed, NAME_LENGTH_MAX);
    g_strlcpy(builder->names[side], safe, NAME_SIZE);
}

void builder_set_words(Builder *builder, const char *words)
{
    g_autofree char *line = g_strdup_printf("play %.200s", words);
    g_auto(Parsed) parsed = {0};

    if (!parse_typed(&parsed, line, strlen(line), &(TypedContext){0}, &(Failure){0}) ||
        !request_has(&parsed.request, "k"))
        return;
    builder->rules = parsed.request.rules;
    builder->control = parsed.request.control;
}

char *builder_words(const Summary *game)
{
    return g_strdup(phrase_setup(&game->rules, &game->control).text);
}

/* Returns why it stopped early, or NULL. */
static const char *play_moves(const Builder *builder, Board *board, Record *record)
{
    record->has_times = false;
    for (int ply = 0; ply < builder->move_count; ply++) {
        const FileMove *move = &builder->moves[ply];
        const Cell cell = rules_cell(&board->rules, move->spot.row, move->spot.col);

        if (board->outcome != BOARD_OPEN)
            return N_("the game is over before it");
        if (move->stone != SIDE_NONE && move->stone != board_next_stone(board))
            return N_("it is out of turn");
        if (cell == CELL_NONE)
            return N_("it is a pass, or off the board");
        if (!board_can_play(board, cell))
            return board->marks[cell] == SIDE_NONE ? N_("it is forbidden")
                                                   : N_("its cell is taken");
        board_play(board, cell);
        record->moves[ply] = cell;
        record->times_ms[ply] = MAX(move->spent_ms, 0);
        record->has_times |= move->spent_ms >= 0;
        record->setup += move->is_setup && record->setup == ply;
    }
    return NULL;
}

static Result result_of(const Builder *builder, const Board *board)
{
    if (board->outcome == BOARD_OPEN)
        return (Result){builder->reason, .winner = builder->winner, .forfeit = FORFEIT_NONE};
    return (Result){board->outcome == BOARD_LINE ? REASON_LINE : REASON_FULL, board_winner(board),
                    .line = board_line(board)};
}

bool builder_finish(const Builder *builder, Lang lang, RecordFound *found, void *context,
                    GError **error)
{
    Record record = {.game = {.id = "file", .rules = builder->rules, .control = builder->control},
                     .started = builder->started,
                     .ended = MILLIS_NEVER};
    Rules *rules = &record.game.rules;

    rules->k = rules->k ? rules->k : rules_default_k(rules->rows, rules->cols);
    if (!rules_valid(rules))
        return problem(
            error,
            i18n(lang,
                 "a board of %dx%d cannot be played with these rules; sizes go from %d to %d"),
            rules->rows, rules->cols, BOARD_SIZE_MIN, BOARD_SIZE_MAX);
    g_autoptr(Board) board = board_new_free(rules);
    const char *cause = play_moves(builder, board, &record);
    g_autofree char *warning =
        cause ? g_strdup_printf(i18n(lang, "move %d and the rest are left out: %s"), board->ply + 1,
                                i18n(lang, cause))
              : NULL;

    record.game.ply = record.game.seq = board->ply;
    record.result = result_of(builder, board);
    record.game.status = record.result.reason == REASON_NONE ? STATUS_PLAYING : STATUS_OVER;
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        record.game.players[side] =
            (Player){.seated = true, .computer = LEVEL_NONE, .replaced_at = -1};
        g_strlcpy(record.game.players[side].name,
                  *builder->names[side] ? builder->names[side] : "?", NAME_SIZE);
    }
    return found(context, &record, warning);
}
