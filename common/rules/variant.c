#include "common/rules/variant.h"

const VariantRules VARIANT_RULES[VARIANT_UNKNOWN + 1] = {
    [VARIANT_FREESTYLE] = {.exact_length = {false, false}, .gomocup = 0},
    [VARIANT_EXACT] = {.exact_length = {true, true}, .gomocup = 1},
    [VARIANT_MISERE] = {.line_loses = true, .gomocup = -1},
    [VARIANT_RENJU] = {.exact_length = {true, false},
                       .gomocup = 4,
                       .k = GOMOKU_K,
                       .size = GOMOKU_SIZE,
                       .foul = renju_foul},
    [VARIANT_UNKNOWN] = {.gomocup = -1},
};

const char *const VARIANT_WORDS[VARIANT_UNKNOWN + 1] = {"freestyle", "exact", "misere", "renju"};
