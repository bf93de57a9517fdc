/* Forbidden moves: drawn boards, and a slow judge that follows the rule book word for word. */
#include <string.h>

#include "common/base/rng.h"
#include "common/computer/decide.h"
#include "tests/unit/suites.h"

enum { SIZE = 15 };

/* It lies at the board's top left, or three cells in. The capitals are all the forbidden cells: T a
 * double three, F a double four, and L an overline. */
// clang-format off
static const struct {
    const char *name;
    int margin;
    const char *rows[9];
} DRAWINGS[] = {
    {"two open threes", 3, {
        "xxT",
        "..x",
        "..x"}},
    {"a three that is closed", 3, {
        "oxx.",
        "...x",
        "...x"}},
    {"a three that the edge closes", 0, {
        "xx.",
        "..x",
        "..x"}},
    {"four and three", 3, {
        "oxxx.",
        "....x",
        "....x"}},
    {"two fours in one line", 3, {
        "x.xFx.x"}},
    {"six", 3, {
        "oxxxLxxo"}},
    {"five beats a foul", 3, {
        "oxxx.xo",
        "....x..",
        "...Tx..",
        "....x..",
        "....o.."}},
    {"a three that can only become six", 3, {
        "x..xx...x",
        ".....x...",
        ".....x..."}},
};
// clang-format on

START_TEST(drawn_boards_have_these_fouls_and_no_others)
{
    uint8_t marks[SIZE * SIZE];
    Foul wanted[SIZE * SIZE] = {0};

    memset(marks, SIDE_NONE, sizeof marks);
    for (int row = 0; DRAWINGS[_i].rows[row]; row++) {
        for (int col = 0; DRAWINGS[_i].rows[row][col]; col++) {
            const char sign = DRAWINGS[_i].rows[row][col];
            const int cell = (row + DRAWINGS[_i].margin) * SIZE + col + DRAWINGS[_i].margin;
            marks[cell] = sign == 'x' ? SIDE_X : sign == 'o' ? SIDE_O : SIDE_NONE;
            wanted[cell] = sign == 'T'   ? FOUL_DOUBLE_THREE
                           : sign == 'F' ? FOUL_DOUBLE_FOUR
                           : sign == 'L' ? FOUL_OVERLINE
                                         : FOUL_NONE;
        }
    }
    for (int cell = 0; cell < SIZE * SIZE; cell++)
        ck_assert_msg(marks[cell] != SIDE_NONE ||
                          renju_foul(marks, SIZE, SIZE, (Cell)cell) == wanted[cell],
                      "%s, at row %d and column %d", DRAWINGS[_i].name, cell / SIZE, cell % SIZE);
}

/* The board has a rim of o, so that a step is one number and never leaves it. */
enum { RIM = 6, WIDE = SIZE + 2 * RIM };
static const int WAYS[] = {1, WIDE, WIDE + 1, WIDE - 1};
static uint8_t grid[WIDE * WIDE];

static int run_from(int at, int way)
{
    return grid[at + way] == SIDE_X ? 1 + run_from(at + way, way) : 0;
}

/* The empty cells that would make exactly five through this stone. */
static int find_fives(int at, int way, int cells[2])
{
    int count = 0;

    for (int other = at - 4 * way; other <= at + 4 * way; other += way) {
        if (grid[other] != SIDE_NONE)
            continue;
        grid[other] = SIDE_X;
        const int back = run_from(at, -way);
        const int ahead = run_from(at, way);
        if (back + ahead == 4 && other >= at - back * way && other <= at + ahead * way)
            cells[count++] = other;
        grid[other] = SIDE_NONE;
    }
    return count;
}

static bool is_straight_four(int at, int way)
{
    int cells[2];

    return find_fives(at, way, cells) == 2 && cells[1] - cells[0] == 5 * way;
}

static bool makes_five(int at)
{
    for (size_t i = 0; i < G_N_ELEMENTS(WAYS); i++)
        if (run_from(at, -WAYS[i]) + run_from(at, WAYS[i]) == 4)
            return true;
    return false;
}

static bool is_forbidden(int at);

static bool is_three(int at, int way)
{
    for (int other = at - 3 * way; other <= at + 3 * way; other += way) {
        if (grid[other] != SIDE_NONE)
            continue;
        grid[other] = SIDE_X;
        const bool opens =
            is_straight_four(at, way) && is_straight_four(other, way) && !makes_five(other);
        grid[other] = SIDE_NONE;
        if (opens && !is_forbidden(other))
            return true;
    }
    return false;
}

static bool is_forbidden(int at)
{
    bool overline = false;
    int fours = 0;
    int threes = 0;

    if (makes_five(at))
        return false;
    grid[at] = SIDE_X;
    for (size_t i = 0; i < G_N_ELEMENTS(WAYS); i++) {
        const int here = is_straight_four(at, WAYS[i]) ? 1 : find_fives(at, WAYS[i], (int[2]){0});
        overline |= run_from(at, -WAYS[i]) + run_from(at, WAYS[i]) > 4;
        fours += here;
        threes += here == 0 && is_three(at, WAYS[i]);
    }
    grid[at] = SIDE_NONE;
    return overline || fours > 1 || threes > 1;
}

static int in_grid(int cell)
{
    return (cell / SIZE + RIM) * WIDE + cell % SIZE + RIM;
}

START_TEST(the_slow_judge_agrees_on_seeded_positions)
{
    Rng rng = {14};
    uint8_t marks[SIZE * SIZE];
    int fouls = 0;

    for (int position = 0; position < 300; position++) {
        memset(grid, SIDE_O, sizeof grid);
        for (int cell = 0; cell < SIZE * SIZE; cell++) {
            const int dice = rng_below(&rng, 100);
            grid[in_grid(cell)] = marks[cell] = dice < 15 + position % 20 ? SIDE_X
                                                : dice > 93               ? SIDE_O
                                                                          : SIDE_NONE;
        }
        for (int cell = 0; cell < SIZE * SIZE; cell++) {
            const bool foul =
                marks[cell] == SIDE_NONE && renju_foul(marks, SIZE, SIZE, (Cell)cell) != FOUL_NONE;
            fouls += foul;
            ck_assert_msg(marks[cell] != SIDE_NONE || foul == is_forbidden(in_grid(cell)),
                          "position %d, cell %d", position, cell);
        }
    }
    ck_assert_int_gt(fouls, 1000);
}

static GameEvent decide(int level, Engine *engine, const Board *board, Rng *rng)
{
    return level == 0   ? decide_random(board, rng)
           : level == 1 ? decide_easy(board, rng)
                        : decide_hard(engine, board, &(Effort){.nodes = 2000}, rng);
}

START_TEST(each_level_plays_legally_in_either_seat_and_beats_the_one_below)
{
    const Rules rules = {11, 11, 5, _i % 2 ? VARIANT_RENJU : VARIANT_EXACT,
                         _i / 2 % 2 ? OPENING_SWAP2 : OPENING_FREE};
    const int level = 1 + _i / 4;
    g_autoptr(Engine) engine = hard_new();
    Rng rng = {(uint64_t)_i};
    int wins = 0;

    for (int game = 0; game < 6; game++) {
        g_autoptr(Board) board = board_new(&rules);
        const Side seat = (Side)(game % 2);

        while (board->outcome == BOARD_OPEN) {
            const bool own = (board_turn(board) == seat) != board->swapped;
            const GameEvent event = decide(level - !own, engine, board, &rng);
            ck_assert(game_event_apply(&event, board));
        }
        wins += board_winner(board) == (board->swapped ? side_other(seat) : seat);
    }
    ck_assert_int_ge(wins, 4);
}

void add_renju_tests(TCase *tests)
{
    tcase_add_loop_test(tests, drawn_boards_have_these_fouls_and_no_others, 0,
                        G_N_ELEMENTS(DRAWINGS));
    tcase_add_test(tests, the_slow_judge_agrees_on_seeded_positions);
    tcase_add_loop_test(tests, each_level_plays_legally_in_either_seat_and_beats_the_one_below, 0,
                        8);
}
