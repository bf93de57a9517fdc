#include "common/computer/glance.h"

#include "common/computer/simple.h"

enum { NEAR = 2, LACKING_MAX = 3 };

/* What it fails to see on this move. */
typedef struct {
    bool directions[DIRECTIONS]; /* the opponent's lines that run so, unless they lack one stone */
    bool wholly[DIRECTIONS];     /* even those, and its own that lack more than one stone */
    bool splits;                 /* stones beyond a gap */
} Blindness;

/* The best line that a stone would be part of, along one direction. */
typedef struct {
    int lacking;
    int places; /* with two or more, one block does not stop it */
} Prospect;

static int mark_at(const Board *board, Spot spot, Step step, int distance)
{
    const Cell cell =
        rules_cell(&board->rules, spot.row + distance * step.rows, spot.col + distance * step.cols);

    return cell == CELL_NONE ? -1 : board->marks[cell];
}

static int run_from(const Board *board, Spot spot, Step step, int way, Side side)
{
    int run = 0;

    while (mark_at(board, spot, step, way * (run + 1)) == (int)side)
        run++;
    return run;
}

static Prospect prospect_of(const Board *board, Spot spot, Step step, Side side, bool misses_splits)
{
    const int k = board->rules.k;
    const int seen = misses_splits ? MAX(run_from(board, spot, step, 1, side),
                                         run_from(board, spot, step, -1, side))
                                   : k;
    Prospect best = {k, 0};

    for (int start = 1 - k; start <= 0; start++) {
        int own = 0;
        int usable = 0;

        for (int distance = start; distance < start + k; distance++) {
            const int mark = mark_at(board, spot, step, distance);

            own += mark == (int)side;
            usable += mark == (int)side || mark == SIDE_NONE;
        }
        const int lacking = k - 1 - MIN(own, seen);
        if (usable == k && lacking <= best.lacking)
            best = (Prospect){lacking, lacking < best.lacking ? 1 : best.places + 1};
    }
    return best;
}

static int worth_of(Prospect prospect)
{
    static const int worths[LACKING_MAX + 1][2] = {
        {200000, 200000}, {110, 8000}, {22, 130}, {4, 18}};

    return prospect.places == 0 || prospect.lacking > LACKING_MAX
               ? 0
               : worths[prospect.lacking][prospect.places > 1];
}

static int worth_of_cell(const Board *board, Cell cell, const Blindness *blind)
{
    const Spot spot = rules_spot(&board->rules, cell);
    const Side me = board_next_stone(board);
    int worth = 1;

    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const Step step = DIRECTION_STEPS[direction];
        const Prospect own = prospect_of(board, spot, step, me, false);
        const Prospect other = prospect_of(board, spot, step, side_other(me), blind->splits);

        if (own.lacking == 0 ? board_makes_line(board, cell, me) : !blind->wholly[direction])
            worth += worth_of(own) * (own.lacking < 2 && worth_of(own) > 1000 ? 8 : 1);
        if (other.lacking == 0
                ? !blind->wholly[direction] && board_makes_line(board, cell, side_other(me))
                : !blind->directions[direction])
            worth += worth_of(other) * 4 / 5;
    }
    return worth;
}

static bool is_near_a_stone(const Board *board, Cell cell)
{
    const Spot spot = rules_spot(&board->rules, cell);

    for (int rows = -NEAR; rows <= NEAR; rows++) {
        for (int cols = -NEAR; cols <= NEAR; cols++) {
            const int mark = mark_at(board, spot, (Step){rows, cols}, 1);

            if (mark == SIDE_X || mark == SIDE_O)
                return true;
        }
    }
    return false;
}

static Blindness draw_blindness(int carelessness, Rng *rng)
{
    Blindness blind = {.splits = rng_below(rng, 100) < carelessness};

    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const bool is_diagonal =
            DIRECTION_STEPS[direction].rows != 0 && DIRECTION_STEPS[direction].cols != 0;
        const int draw = rng_below(rng, is_diagonal ? 100 : 200);

        blind.directions[direction] = draw < carelessness;
        blind.wholly[direction] = draw < carelessness * carelessness / 130;
    }
    return blind;
}

Cell glance_move(const Board *board, int carelessness, Rng *rng)
{
    const Blindness blind = draw_blindness(carelessness, rng);
    Cell best = CELL_NONE;
    int64_t best_worth = -1;

    for (Cell cell = 0;
         cell < rules_cell_count(&board->rules) && !rules_variant(&board->rules)->line_loses;
         cell++) {
        if (board->marks[cell] != SIDE_NONE || !is_near_a_stone(board, cell) ||
            !board_can_play(board, cell))
            continue;
        /* The noise can outweigh a small threat, but never a line that it sees. */
        const int64_t worth = (int64_t)worth_of_cell(board, cell, &blind) *
                                  (100 + rng_below(rng, 10 + 2 * carelessness)) +
                              rng_below(rng, 1 + 2 * carelessness * carelessness);

        if (worth > best_worth) {
            best = cell;
            best_worth = worth;
        }
    }
    return best == CELL_NONE ? simple_easy_move(board, rng) : best;
}
