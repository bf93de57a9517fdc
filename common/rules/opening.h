/* The openings, each a row of steps: who acts, and what they do. Other code asks the board what is
 * due, and never which opening it is. */
#ifndef INAROW_COMMON_RULES_OPENING_H
#define INAROW_COMMON_RULES_OPENING_H

#include <stdbool.h>
#include <stdint.h>

#include "common/rules/geometry.h"

/* A client may be shown one that it does not know. It has a row too, and is never valid. */
typedef enum {
    OPENING_FREE,
    OPENING_SWAP2,
    OPENING_SWAP,
    OPENING_PRO,
    OPENING_LONG_PRO,
    OPENING_TARAGUCHI10,
    OPENING_SOOSYRV8,
    OPENING_UNKNOWN
} Opening;

/* The first two are equal to their Side. */
typedef enum { TAKE_X, TAKE_O, TAKE_MORE, TAKE_PROPOSE, TAKES } Take;

typedef enum {
    STEP_PLACE,
    STEP_CHOOSE,
    STEP_DECLARE, /* how many cells are to be proposed */
    STEP_PROPOSE, /* cells for the next stone, which put none on the board */
    STEP_PICK,    /* one of those, where the stone then goes */
    STEP_UNKNOWN,
    STEP_FREE
} StepKind;

/* Where a stone may go, by the larger of its rows and its columns from the centre. */
typedef struct {
    enum { ZONE_ANYWHERE, ZONE_WITHIN, ZONE_OUTSIDE } kind;
    int distance;
} Zone;

enum { PROPOSALS_MAX = 10, CENTRED_SIZE_MIN = 11 };

typedef struct {
    int16_t count;
    Cell cells[PROPOSALS_MAX];
} Proposals;

/* Each step leads to the next in its row, until one that is free. */
typedef struct {
    StepKind kind;
    Side actor; /* by the colours as they stand when the step begins */
    int stones; /* that stand when it ends */
    Zone zone;
    int count;      /* the most that can be declared; or the cells to propose, unless declared */
    int other_step; /* a choice of no colour leads to the step at this index; 0 if there is none */
    Take other;
} OpeningStep;

typedef struct {
    const OpeningStep *steps;
    int step_count;
    int k_min;       /* with less, the stones of the opening could make a line */
    int size;        /* of the board that its name alone stands for, or 0 */
    bool centred;    /* it needs five in a row, and an odd square of CENTRED_SIZE_MIN or more */
    bool renju;      /* it needs that variant */
    int passes_from; /* a player may pass once so many stones stand; 0 for never */
} OpeningRules;

/* What the seat that must act is to do. */
typedef struct {
    StepKind kind;
    int left;         /* stones to place, or cells to propose */
    unsigned choices; /* a bit for each Take */
    Zone zone;
    int count; /* the most that can be declared; at a choice, what has been */
    Proposals proposed;
} Due;

#define NOTHING_DUE ((Due){.kind = STEP_FREE})

extern const OpeningRules OPENING_RULES[OPENING_UNKNOWN + 1];
/* Their names in requests and in the store. Ends with NULL. */
extern const char *const OPENING_WORDS[OPENING_UNKNOWN + 1];

static inline bool due_offers(Due due, Take take)
{
    return take < TAKES && (due.choices >> take & 1);
}

/* Whether the step is answered with a cell. */
static inline bool step_takes_cell(StepKind kind)
{
    return kind != STEP_CHOOSE && kind != STEP_DECLARE;
}

/* The cell's place among them, from 1; or 0. */
int proposals_number(const Proposals *proposals, Cell cell);

/* The most that its steps can place. */
int opening_stones_max(Opening opening);

#endif
