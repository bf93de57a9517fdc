/* Makes the table of puzzles from games between the computer's levels, and prints it as C. It
 * counts nodes and not time, so the table is the same on every machine. */
#include <stdio.h>
#include <stdlib.h>

#include "common/computer/decide.h"
#include "common/computer/proof.h"
#include "common/computer/puzzles.h"
#include "common/computer/tactic.h"
#include "common/rules/symmetry.h"

enum {
    SEED = 1,
    MOVES_MAX = 11,
    STONES_MIN = 10,
    STONES_MAX = 70,
    FINDING_NODES = 4000,
    /* For the answer to any one move, so that the server gives it at once, and for all of them. */
    ANSWER_NODES = 40000,
    CHECKING_NODES = 500000,
    RIVAL_NODES = 150000,
    TRIES_A_LEVEL = 2,
};

/* How many puzzles of one sort are still wanted. */
typedef struct {
    Variant variant;
    WinKind kind;
    bool traps; /* it ends on a cell that is forbidden to black */
    int moves_min;
    int moves_max;
    int wanted;
} Quota;

static Quota quotas[] = {
    {VARIANT_FREESTYLE, WIN_BY_FOURS, false, 2, 2, 40},
    {VARIANT_FREESTYLE, WIN_BY_FOURS, false, 3, 3, 90},
    {VARIANT_FREESTYLE, WIN_BY_FOURS, false, 4, 5, 115},
    {VARIANT_FREESTYLE, WIN_BY_FOURS, false, 6, MOVES_MAX, 15},
    {VARIANT_FREESTYLE, WIN_BY_THREES, false, 3, 4, 110},
    {VARIANT_FREESTYLE, WIN_BY_THREES, false, 5, 6, 150},
    {VARIANT_FREESTYLE, WIN_BY_THREES, false, 7, MOVES_MAX, 100},
    {VARIANT_RENJU, WIN_BY_FOURS, true, 2, MOVES_MAX, 50},
    {VARIANT_RENJU, WIN_BY_FOURS, false, 2, 2, 20},
    {VARIANT_RENJU, WIN_BY_FOURS, false, 3, 3, 50},
    {VARIANT_RENJU, WIN_BY_FOURS, false, 4, 5, 60},
    {VARIANT_RENJU, WIN_BY_FOURS, false, 6, MOVES_MAX, 20},
    {VARIANT_RENJU, WIN_BY_THREES, false, 3, 4, 50},
    {VARIANT_RENJU, WIN_BY_THREES, false, 5, 6, 70},
    {VARIANT_RENJU, WIN_BY_THREES, false, 7, MOVES_MAX, 60},
};

typedef struct {
    Puzzle puzzle;
    int solved; /* the tries in which a level solved it */
} Found;

typedef struct {
    Engine *player;
    Engine *prover;
    Rng rng;
    GHashTable *seen;
    Found found[PUZZLES_COUNT];
    int count;
} Maker;

static char *letters_of(const Cell *moves, int count)
{
    GString *letters = g_string_new(NULL);

    for (int i = 0; i < count; i++)
        g_string_append_printf(letters, "%c%c", 'a' + moves[i] % GOMOKU_SIZE,
                               'a' + moves[i] / GOMOKU_SIZE);
    return g_string_free(letters, FALSE);
}

/* The same for a position's mirror images and turns. */
static char *key_of(const Board *board)
{
    enum { CENTRE = (GOMOKU_SIZE + 1) / 2 };
    char *least = NULL;

    for (int way = 0; way < SYMMETRIES; way++) {
        g_autofree char *image = g_strnfill((gsize)GOMOKU_SIZE * GOMOKU_SIZE, ' ');

        for (Cell cell = 0; image[cell]; cell++) {
            const Spot from = rules_spot(&board->rules, cell);
            const Spot to = symmetry_turn((Spot){from.row - CENTRE, from.col - CENTRE}, way);

            image[rules_cell(&board->rules, to.row + CENTRE, to.col + CENTRE)] =
                (char)('0' + board->marks[cell]);
        }
        if (!least || strcmp(image, least) < 0) {
            g_free(least);
            least = g_steal_pointer(&image);
        }
    }
    return least;
}

static Quota *find_quota(Variant variant, Goal goal, bool traps)
{
    for (Quota *quota = quotas; quota < quotas + G_N_ELEMENTS(quotas); quota++)
        if (quota->variant == variant && quota->kind == goal.kind && quota->wanted > 0 &&
            (traps || !quota->traps) && goal.moves >= quota->moves_min &&
            goal.moves <= quota->moves_max)
            return quota;
    return NULL;
}

/* The answer that the server would give to this move. */
static Proof answer(Maker *maker, const Board *board, Cell move, int moves)
{
    g_autoptr(Board) played = board_copy(board);

    board_play(played, move);
    if (played->outcome != BOARD_OPEN || moves == 1)
        return (Proof){CELL_NONE, played->outcome == BOARD_LINE, .complete = true};
    return proof_longest_defence(maker->prover, played, (Goal){WIN_BY_THREES, moves - 1},
                                 &(Effort){.nodes = ANSWER_NODES});
}

/* The prover knows only wins by threats, so the playing search looks for one by quiet moves. It
 * may miscount, so a win that is one move slower is a rival too. */
static bool search_finds_rival(Maker *maker, const Board *board, Proof win)
{
    bool barred[CELLS_MAX] = {false};

    barred[win.move] = true;
    const Verdict rival =
        hard_think(maker->player, board, &(Effort){RIVAL_NODES, .barred = barred}, &maker->rng);
    return SCORE_WIN - rival.score <= 2 * win.moves + 1;
}

static bool is_only_win(Maker *maker, const Board *board, Proof win)
{
    bool barred[CELLS_MAX] = {false};
    int64_t nodes = 0;

    barred[win.move] = true;
    const Proof rival = proof_any_win(maker->prover, board, (Goal){WIN_BY_THREES, win.moves},
                                      &(Effort){ANSWER_NODES, .barred = barred});
    if (rival.moves > 0 || !rival.complete)
        return false;
    for (Cell cell = 0; cell < rules_cell_count(&board->rules); cell++) {
        if (!board_can_play(board, cell))
            continue;
        const Proof defence = answer(maker, board, cell, win.moves);
        if (!defence.complete || (nodes += defence.nodes) > CHECKING_NODES ||
            defence.moves != (cell == win.move ? win.moves - 1 : 0))
            return false;
    }
    return win.moves < 4 || !search_finds_rival(maker, board, win);
}

static bool level_solves(Maker *maker, const Board *start, Level level, int moves)
{
    g_autoptr(Board) board = board_copy(start);

    for (;; moves--) {
        const Cell move =
            decide_at_level(maker->player, board, level, &(Effort){0}, &maker->rng).value;
        const Proof defence = answer(maker, board, move, moves);

        if (defence.move == CELL_NONE)
            return defence.moves > 0;
        board_play(board, move);
        board_play(board, defence.move);
    }
}

static int count_solvers(Maker *maker, const Board *board, int moves)
{
    int solved = 0;

    for (Level level = LEVEL_1; level < LEVEL_12; level++)
        for (int try = 0; try < TRIES_A_LEVEL; try++)
            solved += level_solves(maker, board, level, moves);
    return solved;
}

static bool is_wanted(Variant variant, WinKind kind)
{
    for (int moves = 1; moves <= MOVES_MAX; moves++)
        if (find_quota(variant, (Goal){kind, moves}, true))
            return true;
    return false;
}

static Proof find_quickest(Maker *maker, const Board *board, Goal goal, int64_t nodes)
{
    Proof win = {.complete = true};

    for (int moves = 1; moves <= goal.moves && win.moves == 0 && win.complete && !win.hopeless;
         moves++) {
        win = proof_any_win(maker->prover, board, (Goal){goal.kind, moves},
                            &(Effort){.nodes = nodes});
        nodes = MAX(nodes - win.nodes, 1);
    }
    return win;
}

/* The quickest win, if that is certain. It counts as one by fours where those are as quick. */
static Proof find_win(Maker *maker, const Board *board, WinKind *kind)
{
    const Variant variant = board->rules.variant;
    const Proof by_fours =
        find_quickest(maker, board, (Goal){WIN_BY_FOURS, MOVES_MAX}, FINDING_NODES);

    if (!is_wanted(variant, WIN_BY_THREES) &&
        !find_quota(variant, (Goal){WIN_BY_FOURS, by_fours.moves}, true))
        return (Proof){0};
    const Proof win = find_quickest(maker, board, (Goal){WIN_BY_THREES, MOVES_MAX},
                                    by_fours.moves ? ANSWER_NODES : FINDING_NODES);
    *kind = win.moves == by_fours.moves ? WIN_BY_FOURS : WIN_BY_THREES;
    return win;
}

static bool try_position(Maker *maker, const Board *board)
{
    WinKind kind = WIN_BY_FOURS;
    const Proof win = find_win(maker, board, &kind);
    const Goal goal = {kind, win.moves};
    AnalysisLine line = {.plies = 2 * win.moves - 1};

    if (!find_quota(board->rules.variant, goal, true))
        return false;
    proof_play_out(maker->prover, board, goal, win.move, &(Effort){.nodes = ANSWER_NODES},
                   &line.variation);
    Quota *quota =
        find_quota(board->rules.variant, goal, tactic_of(board, &line) == TACTIC_FORBIDDEN);
    if (!quota || line.variation.length != line.plies || !is_only_win(maker, board, win) ||
        !g_hash_table_add(maker->seen, key_of(board)))
        return false;
    quota->wanted--;
    maker->found[maker->count++] =
        (Found){{board->rules.variant, goal, letters_of(board->moves, board->ply),
                 letters_of(line.variation.moves, line.plies)},
                count_solvers(maker, board, win.moves)};
    return true;
}

/* A puzzle in which the solver must first block a four would give its first move away. */
static bool is_quiet(const Board *board)
{
    for (Cell cell = 0; cell < rules_cell_count(&board->rules); cell++)
        if (board->marks[cell] == SIDE_NONE &&
            board_makes_line(board, cell, side_other(board_next_stone(board))))
            return false;
    return true;
}

/* A game gives one puzzle at most, so that no two are alike. */
static void search_a_game(Maker *maker, Variant variant)
{
    enum { WEAKEST = 3, LEVELS = 6 };
    g_autoptr(Board) board =
        board_new(&(Rules){GOMOKU_SIZE, GOMOKU_SIZE, GOMOKU_K, .variant = variant});
    const Level level = level_of_number(WEAKEST + rng_below(&maker->rng, LEVELS));

    while (board->outcome == BOARD_OPEN && board->stones <= STONES_MAX) {
        if (board->stones >= STONES_MIN && is_quiet(board) && try_position(maker, board))
            return;
        board_play(board, decide_at_level(maker->player, board,
                                          board->stones < STONES_MIN / 2 ? LEVEL_1 : level,
                                          &(Effort){0}, &maker->rng)
                              .value);
    }
}

static int by_ease(const void *a, const void *b, void *unused G_GNUC_UNUSED)
{
    const Found *first = a;
    const Found *second = b;

    return first->solved != second->solved ? second->solved - first->solved
                                           : first->puzzle.goal.moves - second->puzzle.goal.moves;
}

/* Each difficulty is a fifth of them, by how many of the levels' tries have solved them. */
static void print_table(Maker *maker)
{
    enum { EACH = PUZZLES_COUNT / DIFFICULTY_MAX };

    g_qsort_with_data(maker->found, PUZZLES_COUNT, sizeof(Found), by_ease, NULL);
    puts("/* Made by `make puzzles`. */\n#include \"common/computer/puzzles.h\"\n\n"
         "/* clang-format off */\nconst Puzzle PUZZLES[PUZZLES_COUNT] = {");
    for (int i = 0; i < PUZZLES_COUNT; i++) {
        const Puzzle *puzzle = &maker->found[i % DIFFICULTY_MAX * EACH + i / DIFFICULTY_MAX].puzzle;

        printf("{VARIANT_%s, {WIN_BY_%s, %d}, \"%s\", \"%s\"},\n",
               puzzle->variant == VARIANT_RENJU ? "RENJU" : "FREESTYLE",
               puzzle->goal.kind == WIN_BY_FOURS ? "FOURS" : "THREES", puzzle->goal.moves,
               puzzle->moves, puzzle->solution);
    }
    puts("};");
    for (int first = 0; first < PUZZLES_COUNT; first += EACH)
        fprintf(stderr, "difficulty %d: solved in %d to %d of the levels' tries\n",
                first / EACH + 1, maker->found[first + EACH - 1].solved,
                maker->found[first].solved);
}

static void report(int games)
{
    fprintf(stderr, "after %d games, still wanted:", games);
    for (const Quota *quota = quotas; quota < quotas + G_N_ELEMENTS(quotas); quota++)
        fprintf(stderr, " %d", quota->wanted);
    fputc('\n', stderr);
}

int main(void)
{
    static Maker maker;

    maker =
        (Maker){hard_new(), hard_new(), {SEED}, .seen = g_hash_table_new(g_str_hash, g_str_equal)};
    for (int games = 1; maker.count < PUZZLES_COUNT; games++) {
        const Variant variant = games % 2 ? VARIANT_FREESTYLE : VARIANT_RENJU;

        if (is_wanted(variant, WIN_BY_FOURS) || is_wanted(variant, WIN_BY_THREES))
            search_a_game(&maker, variant);
        if (games % 500 == 0)
            report(games);
    }
    print_table(&maker);
    return EXIT_SUCCESS;
}
