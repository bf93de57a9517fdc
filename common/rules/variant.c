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
    [VARIANT_CARO] = {.exact_length = {true, true},
                      .needs_open_end = true,
                      .gomocup = 9,
                      .k = GOMOKU_K,
                      .size = GOMOKU_SIZE},
    [VARIANT_CARO_LONG] = {.needs_open_end = true,
                           .gomocup = 8,
                           .k = GOMOKU_K,
                           .size = GOMOKU_SIZE},
    [VARIANT_UNKNOWN] = {.gomocup = -1},
};

const char *const VARIANT_WORDS[VARIANT_UNKNOWN + 1] = {"freestyle", "exact", "misere",
                                                        "renju",     "caro",  "caro_long"};

Variant variant_of_gomocup(int number)
{
    Variant variant = 0;

    while (variant < VARIANT_UNKNOWN && (number < 0 || VARIANT_RULES[variant].gomocup != number))
        variant++;
    return variant;
}
