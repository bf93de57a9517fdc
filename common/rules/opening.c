#include "common/rules/opening.h"

#include <glib.h>

#define ROW(steps) steps, G_N_ELEMENTS(steps)

static const OpeningStep FREE[] = {{.kind = STEP_FREE}};

static const OpeningStep SWAP2[] = {
    {STEP_PLACE, SIDE_X, .stones = 3},
    {STEP_CHOOSE, SIDE_O, 3, .other_step = 3, TAKE_MORE},
    {.kind = STEP_FREE},
    {STEP_PLACE, SIDE_O, .stones = 5},
    {STEP_CHOOSE, SIDE_X, .stones = 5},
    {.kind = STEP_FREE},
};

static const OpeningStep SWAP[] = {
    {STEP_PLACE, SIDE_X, .stones = 3},
    {STEP_CHOOSE, SIDE_O, .stones = 3},
    {.kind = STEP_FREE},
};

static const OpeningStep PRO[] = {
    {STEP_PLACE, SIDE_X, 1, .zone = {ZONE_WITHIN, 0}},
    {STEP_PLACE, SIDE_O, .stones = 2},
    {STEP_PLACE, SIDE_X, 3, .zone = {ZONE_OUTSIDE, 2}},
    {.kind = STEP_FREE},
};

static const OpeningStep LONG_PRO[] = {
    {STEP_PLACE, SIDE_X, 1, .zone = {ZONE_WITHIN, 0}},
    {STEP_PLACE, SIDE_O, .stones = 2},
    {STEP_PLACE, SIDE_X, 3, .zone = {ZONE_OUTSIDE, 3}},
    {.kind = STEP_FREE},
};

static const OpeningStep TARAGUCHI10[] = {
    {STEP_PLACE, SIDE_X, 1, .zone = {ZONE_WITHIN, 0}},
    {STEP_CHOOSE, SIDE_O, .stones = 1},
    {STEP_PLACE, SIDE_O, 2, .zone = {ZONE_WITHIN, 1}},
    {STEP_CHOOSE, SIDE_X, .stones = 2},
    {STEP_PLACE, SIDE_X, 3, .zone = {ZONE_WITHIN, 2}},
    {STEP_CHOOSE, SIDE_O, .stones = 3},
    {STEP_PLACE, SIDE_O, 4, .zone = {ZONE_WITHIN, 3}},
    {STEP_CHOOSE, SIDE_X, 4, .other_step = 12, TAKE_PROPOSE},
    {STEP_PLACE, SIDE_X, 5, .zone = {ZONE_WITHIN, 4}},
    {STEP_CHOOSE, SIDE_O, .stones = 5},
    {STEP_PLACE, SIDE_O, .stones = 6},
    {.kind = STEP_FREE},
    {STEP_PROPOSE, SIDE_X, 4, .count = 10},
    {STEP_PICK, SIDE_O, .stones = 5},
    {STEP_PLACE, SIDE_O, .stones = 6},
    {.kind = STEP_FREE},
};

static const OpeningStep SOOSYRV8[] = {
    {STEP_PLACE, SIDE_X, 1, .zone = {ZONE_WITHIN, 0}},
    {STEP_PLACE, SIDE_X, 2, .zone = {ZONE_WITHIN, 1}},
    {STEP_PLACE, SIDE_X, 3, .zone = {ZONE_WITHIN, 2}},
    {STEP_CHOOSE, SIDE_O, .stones = 3},
    {STEP_PLACE, SIDE_O, .stones = 4},
    {STEP_DECLARE, SIDE_O, 4, .count = 8},
    {STEP_CHOOSE, SIDE_X, .stones = 4},
    {STEP_PROPOSE, SIDE_X, .stones = 4},
    {STEP_PICK, SIDE_O, .stones = 5},
    {STEP_PLACE, SIDE_O, .stones = 6},
    {.kind = STEP_FREE},
};

const OpeningRules OPENING_RULES[OPENING_UNKNOWN + 1] = {
    [OPENING_FREE] = {ROW(FREE), .size = 0},
    [OPENING_SWAP2] = {ROW(SWAP2), 4, .size = GOMOKU_SIZE},
    [OPENING_SWAP] = {ROW(SWAP), 4, .size = GOMOKU_SIZE},
    [OPENING_PRO] = {ROW(PRO), GOMOKU_K, GOMOKU_SIZE, .centred = true},
    [OPENING_LONG_PRO] = {ROW(LONG_PRO), GOMOKU_K, GOMOKU_SIZE, .centred = true},
    [OPENING_TARAGUCHI10] = {ROW(TARAGUCHI10), GOMOKU_K, GOMOKU_SIZE, .centred = true,
                             .renju = true, .passes_from = 6},
    [OPENING_SOOSYRV8] = {ROW(SOOSYRV8), GOMOKU_K, GOMOKU_SIZE, .centred = true, .renju = true,
                          .passes_from = 6},
    [OPENING_UNKNOWN] = {ROW(FREE), .size = 0},
};

const char *const OPENING_WORDS[OPENING_UNKNOWN + 1] = {"free",     "swap2",       "swap",    "pro",
                                                        "long_pro", "taraguchi10", "soosyrv8"};

int proposals_number(const Proposals *proposals, Cell cell)
{
    for (int i = 0; i < proposals->count; i++)
        if (proposals->cells[i] == cell)
            return i + 1;
    return 0;
}

int opening_stones_max(Opening opening)
{
    int most = 0;

    for (int i = 0; i < OPENING_RULES[opening].step_count; i++)
        most = MAX(most, OPENING_RULES[opening].steps[i].stones);
    return most;
}
