/* The rules of a game, as data, and the coordinates that they imply. */
#ifndef INAROW_COMMON_RULES_RULES_H
#define INAROW_COMMON_RULES_RULES_H

#include <stdbool.h>
#include <stdint.h>

#include "common/rules/opening.h"
#include "common/rules/variant.h"

typedef struct {
    int rows;
    int cols;
    int k;
    Variant variant;
    Opening opening;
} Rules;

typedef struct {
    int32_t base_ms; /* 0 for no clock */
    int32_t increment_ms;
    int32_t turn_ms; /* for each move of a correspondence game, which has no clock; otherwise 0 */
} TimeControl;

bool rules_valid(const Rules *rules);
/* Enough to draw a board, though the variant or the opening may be unknown. */
bool rules_have_valid_size(const Rules *rules);
/* Whether the board and k are what the opening needs. */
bool rules_suit_opening(const Rules *rules);
bool rules_equal(const Rules *a, const Rules *b);
int rules_default_k(int rows, int cols);

/* Rows and columns count from 1. Off the board the answer is CELL_NONE. */
Cell rules_cell(const Rules *rules, int row, int col);

bool rules_zone_holds(const Rules *rules, Zone zone, Cell cell);
/* Whether the step takes this cell, as far as that shows without the stones. */
bool rules_due_allows(const Rules *rules, const Due *due, Cell cell);

static inline const VariantRules *rules_variant(const Rules *rules)
{
    return &VARIANT_RULES[rules->variant];
}

static inline const OpeningRules *rules_opening(const Rules *rules)
{
    return &OPENING_RULES[rules->opening];
}

/* -1 for rules that other gomoku programs have no number for. */
static inline int rules_gomocup_number(const Rules *rules)
{
    return rules->k == GOMOKU_K ? rules_variant(rules)->gomocup : -1;
}

static inline int16_t rules_cell_count(const Rules *rules)
{
    return (int16_t)(rules->rows * rules->cols);
}

static inline int rules_row(const Rules *rules, Cell cell)
{
    return cell / rules->cols + 1;
}

static inline int rules_col(const Rules *rules, Cell cell)
{
    return cell % rules->cols + 1;
}

static inline Spot rules_spot(const Rules *rules, Cell cell)
{
    return (Spot){rules_row(rules, cell), rules_col(rules, cell)};
}

static inline Cell rules_centre(const Rules *rules)
{
    return rules_cell(rules, (rules->rows + 1) / 2, (rules->cols + 1) / 2);
}

/* Whether every row and column is one digit, so that "23" can name a cell. */
static inline bool rules_single_digits(const Rules *rules)
{
    return rules->rows <= 9 && rules->cols <= 9;
}

static inline Side side_other(Side side)
{
    return side == SIDE_X ? SIDE_O : SIDE_X;
}

/* The colours take turns from the first stone on. Who places a stone is for board_turn() to say. */
static inline Side stone_after(Side first, int plies)
{
    return plies % 2 == 0 ? first : side_other(first);
}

#endif
