#include "common/rules/variant.h"

const VariantRules VARIANT_RULES[VARIANTS] = {
    [VARIANT_FREESTYLE] = {.exact_length = {false, false}},
    [VARIANT_EXACT] = {.exact_length = {true, true}},
    [VARIANT_MISERE] = {.line_loses = true},
};

const char *const VARIANT_WORDS[VARIANTS + 1] = {"freestyle", "exact", "misere"};
