/* The openings, each a row of steps: who acts, and what they do. Other code asks the board what is
 * due, and never which opening it is. */
#ifndef INAROW_COMMON_RULES_OPENING_H
#define INAROW_COMMON_RULES_OPENING_H

#include <stdbool.h>
#include <stdint.h>

#include "common/rules/geometry.h"

/* A client may be shown one that it does not know. It has a row too, and is never valid. */
typedef enum { OPENING_FREE, OPENING_SWAP2, OPENING_UNKNOWN } Opening;

/* The first two are equal to their Side. */
typedef enum { TAKE_X, TAKE_O, TAKE_MORE, TAKES } Take;

typedef enum { STEP_PLACE, STEP_CHOOSE, STEP_UNKNOWN, STEP_FREE } StepKind;

/* Each step leads to the next in its row, until one that is free. */
typedef struct {
    StepKind kind;
    Side actor;     /* by the colours as they stand when the step begins */
    int until_ply;  /* stones are placed until so many stand */
    int other_step; /* a choice of no colour leads to the step at this index; 0 if there is none */
    Take other;
} OpeningStep;

typedef struct {
    const OpeningStep *steps;
    int k_min;      /* with less, the stones of the opening could make a line */
    int size;       /* of the board that its name alone stands for, or 0 */
    int stones_max; /* that its steps can place */
} OpeningRules;

/* What the seat that must act is to do. */
typedef struct {
    StepKind kind;
    int left;         /* stones to place */
    unsigned choices; /* a bit for each Take */
} Due;

#define NOTHING_DUE ((Due){.kind = STEP_FREE})

extern const OpeningRules OPENING_RULES[OPENING_UNKNOWN + 1];
/* Their names in requests and in the store. Ends with NULL. */
extern const char *const OPENING_WORDS[OPENING_UNKNOWN + 1];

static inline bool due_offers(Due due, Take take)
{
    return take < TAKES && (due.choices >> take & 1);
}

#endif
