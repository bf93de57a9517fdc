/* The variants, as a table. Other code asks a variant's row, and never which variant it is. */
#ifndef INAROW_COMMON_RULES_VARIANT_H
#define INAROW_COMMON_RULES_VARIANT_H

#include <stdbool.h>

#include "common/rules/renju.h"

/* A client may be shown one that it does not know. It has a row too, and is never valid. */
typedef enum {
    VARIANT_FREESTYLE,
    VARIANT_EXACT,
    VARIANT_MISERE,
    VARIANT_RENJU,
    VARIANT_CARO,
    VARIANT_CARO_LONG,
    VARIANT_UNKNOWN
} Variant;

typedef struct {
    bool exact_length[2]; /* by side: a run of more than k is no line */
    bool needs_open_end;  /* a run of k is no line between two of the other's stones */
    bool line_loses;
    int gomocup; /* its number in that protocol, and in files; -1 if it has none */
    int k;       /* the only one that it is played with, or 0 */
    int size;    /* of the board that its name alone stands for, or 0 */
    /* What is forbidden to x; NULL if nothing is. */
    Foul (*foul)(const uint8_t *marks, int rows, int cols, Cell cell);
} VariantRules;

extern const VariantRules VARIANT_RULES[VARIANT_UNKNOWN + 1];
/* Their names in requests and in the store. Ends with NULL. */
extern const char *const VARIANT_WORDS[VARIANT_UNKNOWN + 1];

/* VARIANT_UNKNOWN if none has that number. */
Variant variant_of_gomocup(int number);

#endif
