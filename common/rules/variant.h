/* The variants, as a table. Other code asks a variant's row, and never which variant it is. */
#ifndef INAROW_COMMON_RULES_VARIANT_H
#define INAROW_COMMON_RULES_VARIANT_H

#include <stdbool.h>

typedef enum { VARIANT_FREESTYLE, VARIANT_EXACT, VARIANT_MISERE, VARIANTS } Variant;

typedef struct {
    bool exact_length[2]; /* by side: a run of more than k is no line */
    bool line_loses;
} VariantRules;

extern const VariantRules VARIANT_RULES[VARIANTS];
/* Their names in requests and in the store. Ends with NULL. */
extern const char *const VARIANT_WORDS[VARIANTS + 1];

#endif
