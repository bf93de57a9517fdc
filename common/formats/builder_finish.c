/* Plays out what a builder has gathered. */
#include <stdlib.h>

#include "common/base/error.h"
#include "common/formats/builder.h"

typedef struct {
    int order;
    Cell cell;
} GivenStone;

typedef struct {
    int counts[2];
    GivenStone stones[2][CELLS_MAX];
} Position;

/* The tree of the legal moves. */
typedef struct {
    Board *board;
    MoveTree *tree;
    Record record;
    bool has_extras; /* a variation or a comment */
    bool met_foul;
    const char *cause; /* why the main line stops early, or NULL */
    int dropped;       /* variations that stop early */
} Growth;

static int compare_order(const void *a, const void *b)
{
    return ((const GivenStone *)a)->order - ((const GivenStone *)b)->order;
}

static void gather_position(Builder *builder, const Rules *rules, Position *position)
{
    for (int row = 0; row < BOARD_SIZE_MAX; row++) {
        for (int col = 0; col < BOARD_SIZE_MAX; col++) {
            const Side side = builder->given[row][col].side;
            const GivenStone stone = {builder->given[row][col].order,
                                      rules_cell(rules, row + 1, col + 1)};

            if (stone.order > 0 && stone.cell == CELL_NONE)
                builder->warning = N_("stones that are set up off the board are left out");
            else if (stone.order > 0)
                position->stones[side][position->counts[side]++] = stone;
        }
    }
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        qsort(position->stones[side], (size_t)position->counts[side], sizeof(GivenStone),
              compare_order);
}

/* The stones as moves in turn, or NULL if no game can begin so. */
static Board *set_up_as_moves(const Rules *rules, const Position *position, Side turn)
{
    g_autoptr(Board) board = board_new_free(rules);

    if (position->counts[SIDE_X] - position->counts[SIDE_O] != (turn == SIDE_O))
        return NULL;
    while (board->ply < position->counts[SIDE_X] + position->counts[SIDE_O]) {
        const Cell cell = position->stones[board_next_stone(board)][board->ply / 2].cell;

        if (!board_can_play(board, cell))
            return NULL;
        board_play(board, cell);
    }
    return g_steal_pointer(&board);
}

static Board *set_up(Builder *builder, Rules *rules)
{
    const Side first_mover = builder->moves->len > 1 ? builder_move(builder, 1)->stone : SIDE_NONE;
    const Side stated = first_mover != SIDE_NONE ? first_mover : builder->turn;

    if (builder->given_count == 0 && stated != SIDE_O)
        return board_new_free(rules);
    Position position = {0};
    gather_position(builder, rules, &position);
    const Side turn = stated != SIDE_NONE                                 ? stated
                      : position.counts[SIDE_X] > position.counts[SIDE_O] ? SIDE_O
                                                                          : SIDE_X;
    Board *board = set_up_as_moves(rules, &position, turn);
    if (board)
        return board;
    rules->opening = OPENING_FREE;
    board = board_new_free(rules);
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        for (int i = 0; i < position.counts[side]; i++)
            board_give_stone(board, position.stones[side][i].cell, side);
    board_give_turn(board, turn);
    return board;
}

/* Returns why it cannot be played, or NULL. */
static const char *try_move(Growth *growth, const FileMove *move)
{
    Board *board = growth->board;
    const Cell cell =
        (Cell)(move->is_pass ? CELL_PASS
                             : rules_cell(&board->rules, move->spot.row, move->spot.col));

    if (board->outcome != BOARD_OPEN)
        return N_("the game is over before that move");
    if (move->stone != SIDE_NONE && move->stone != board_next_stone(board))
        return N_("it is out of turn");
    if (board_can_play(board, cell)) {
        board_play(board, cell);
        return NULL;
    }
    if (cell < 0)
        return move->is_pass ? N_("it is a pass at the start, or the game has too many passes")
                             : N_("it is off the board");
    growth->met_foul |= board->marks[cell] == SIDE_NONE;
    return board->marks[cell] == SIDE_NONE ? N_("it is forbidden") : N_("its cell is taken");
}

static void keep_comment(Growth *growth, NodeId node, const FileMove *move)
{
    if (move->comment)
        move_tree_comment(growth->tree, node, move->comment);
    growth->has_extras |= move_tree_at(growth->tree, node)->comment != NULL;
}

static void note_main_move(Record *record, const FileMove *move, int ply)
{
    record->times_ms[ply] = MAX(move->spent_ms, 0);
    record->has_times |= move->spent_ms >= 0;
    record->setup += move->is_setup && record->setup == ply;
}

static void end_main_line(Growth *growth)
{
    const Board *board = growth->board;
    Record *record = &growth->record;

    record_set_board(record, board);
    record->game.seq = board->ply;
    if (board->outcome != BOARD_OPEN)
        record->result = result_of_board(board);
    record->game.status = record->result.reason == REASON_NONE ? STATUS_PLAYING : STATUS_OVER;
}

/* Returns the node of the last set-up move. */
static NodeId plant(Builder *builder, Growth *growth)
{
    NodeId node = NODE_ROOT;

    growth->board = set_up(builder, &growth->record.game.rules);
    growth->tree = move_tree_new();
    growth->record.setup = growth->board->ply;
    keep_comment(growth, NODE_ROOT, builder_move(builder, NODE_ROOT));
    for (int ply = 0; ply < growth->board->ply; ply++)
        node = move_tree_add(growth->tree, node, growth->board->moves[ply]);
    return node;
}

static void grow(Builder *builder, Growth *growth)
{
    const NodeId count = (NodeId)builder->moves->len;
    g_autofree NodeId *grown = g_new(NodeId, count);
    bool on_main_line = true;

    grown[NODE_ROOT] = plant(builder, growth);
    for (NodeId at = 1; at < count; at++) {
        const FileMove *move = builder_move(builder, at);
        Board *board = growth->board;

        if (on_main_line && (move->parent != at - 1 || growth->cause)) {
            end_main_line(growth);
            on_main_line = false;
        }
        grown[at] = NODE_NONE;
        if (grown[move->parent] == NODE_NONE)
            continue;
        while (board->ply > move_tree_at(growth->tree, grown[move->parent])->ply)
            board_undo(board);
        const char *cause = try_move(growth, move);
        growth->cause = on_main_line ? cause : growth->cause;
        growth->dropped += cause && !on_main_line;
        if (cause)
            continue;
        grown[at] = move_tree_add(growth->tree, grown[move->parent], board->moves[board->ply - 1]);
        keep_comment(growth, grown[at], move);
        growth->has_extras |= !on_main_line;
        if (on_main_line)
            note_main_move(&growth->record, move, board->ply - 1);
    }
    if (on_main_line)
        end_main_line(growth);
}

static void growth_clear(Growth *growth)
{
    g_clear_pointer(&growth->board, board_free);
    g_clear_pointer(&growth->tree, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Growth, growth_clear)

static bool is_too_large(const MoveTree *tree)
{
    int64_t moves = 0;

    for (NodeId node = 0; node < (NodeId)tree->len; node++)
        moves +=
            move_tree_at(tree, node)->first_child == NODE_NONE ? move_tree_at(tree, node)->ply : 0;
    return moves > TREE_MOVES_MAX;
}

static char *describe_losses(const Growth *growth, Lang lang)
{
    if (growth->cause)
        return g_strdup_printf(i18n(lang, "move %d and the rest are left out: %s"),
                               growth->record.game.ply + 1, i18n(lang, growth->cause));
    return growth->dropped > 0
               ? g_strdup_printf(i18n(lang, "variations that are cut short at an illegal move: %d"),
                                 growth->dropped)
               : NULL;
}

static bool complete_rules(Rules *rules, Lang lang, GError **error)
{
    rules->k = rules->k ? rules->k : rules_default_k(rules->rows, rules->cols);
    if (!rules_valid(rules))
        rules->opening = OPENING_FREE;
    return rules_valid(rules) ||
           problem(
               error,
               i18n(lang,
                    "a board of %dx%d cannot be played with these rules; sizes go from %d to %d"),
               rules->rows, rules->cols, BOARD_SIZE_MIN, BOARD_SIZE_MAX);
}

bool builder_finish(Builder *builder, GError **error)
{
    const Lang lang = builder->reading->lang;

    if (!complete_rules(&builder->record.game.rules, lang, error))
        return false;
    g_auto(Growth) growth = {.record = builder->record};
    grow(builder, &growth);
    if (growth.met_foul && builder->variant_is_guess) {
        builder->record.game.rules.variant = VARIANT_FREESTYLE;
        return builder_finish(builder, error);
    }
    if (builder->may_be_go && (growth.cause || growth.record.result.reason != REASON_LINE))
        return builder_leave_out_go(builder, error);
    if (is_too_large(growth.tree))
        return problem(
            error,
            i18n(lang, "one game, with its variations, has more than the limit of %d moves in all"),
            TREE_MOVES_MAX);
    g_autofree char *warning = describe_losses(&growth, lang);
    return builder_pass_on(builder,
                           &(FoundGame){growth.record, growth.has_extras ? growth.tree : NULL,
                                        warning, growth.cause != NULL});
}

bool builder_leave_out_go(Builder *builder, GError **error)
{
    if (builder->games == 0 && builder->is_last)
        return problem(
            error, "%s",
            i18n(builder->reading->lang, "this is a game of Go, not of gomoku or renju"));
    builder_reset(builder);
    builder->warning = N_("this is a game of Go, so its moves are left out");
    return builder_finish(builder, error);
}
