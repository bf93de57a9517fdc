#include "common/rules/opening.h"

static const OpeningStep FREE[] = {{.kind = STEP_FREE}};

static const OpeningStep SWAP2[] = {
    {STEP_PLACE, SIDE_X, .until_ply = 3},
    {STEP_CHOOSE, SIDE_O, .other_step = 3, TAKE_MORE},
    {.kind = STEP_FREE},
    {STEP_PLACE, SIDE_O, .until_ply = 5},
    {STEP_CHOOSE, .actor = SIDE_X},
    {.kind = STEP_FREE},
};

const OpeningRules OPENING_RULES[OPENING_UNKNOWN + 1] = {
    [OPENING_FREE] = {.steps = FREE},
    [OPENING_SWAP2] = {SWAP2, .k_min = 4, GOMOKU_SIZE, .stones_max = 5},
    [OPENING_UNKNOWN] = {.steps = FREE},
};

const char *const OPENING_WORDS[OPENING_UNKNOWN + 1] = {"free", "swap2"};
