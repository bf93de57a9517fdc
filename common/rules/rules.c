#include "common/rules/rules.h"

#include <glib.h>

static bool size_valid(int size)
{
    return size >= BOARD_SIZE_MIN && size <= BOARD_SIZE_MAX;
}

bool rules_have_valid_size(const Rules *rules)
{
    return size_valid(rules->rows) && size_valid(rules->cols) && rules->k >= BOARD_SIZE_MIN &&
           rules->k <= MAX(rules->rows, rules->cols);
}

bool rules_suit_opening(const Rules *rules)
{
    if (!rules_opening(rules)->centred)
        return rules->k >= rules_opening(rules)->k_min;
    return rules->k == GOMOKU_K && rules->rows == rules->cols && rules->rows % 2 == 1 &&
           rules->rows >= CENTRED_SIZE_MIN;
}

bool rules_valid(const Rules *rules)
{
    return rules_have_valid_size(rules) && rules->variant < VARIANT_UNKNOWN &&
           rules->opening < OPENING_UNKNOWN &&
           (!rules_variant(rules)->k || rules->k == rules_variant(rules)->k) &&
           rules_suit_opening(rules) &&
           (!rules_opening(rules)->renju || rules->variant == VARIANT_RENJU);
}

bool rules_equal(const Rules *a, const Rules *b)
{
    return a->rows == b->rows && a->cols == b->cols && a->k == b->k && a->variant == b->variant &&
           a->opening == b->opening;
}

int rules_default_k(int rows, int cols)
{
    const int shorter = MIN(rows, cols);
    return MIN(shorter, GOMOKU_K);
}

Cell rules_cell(const Rules *rules, int row, int col)
{
    if (row < 1 || row > rules->rows || col < 1 || col > rules->cols)
        return CELL_NONE;
    return (Cell)((row - 1) * rules->cols + col - 1);
}

bool rules_zone_holds(const Rules *rules, Zone zone, Cell cell)
{
    if (zone.kind == ZONE_ANYWHERE)
        return true;
    const Spot spot = rules_spot(rules, cell);
    const Spot centre = rules_spot(rules, rules_centre(rules));
    const int distance = MAX(ABS(spot.row - centre.row), ABS(spot.col - centre.col));
    return (distance <= zone.distance) == (zone.kind == ZONE_WITHIN);
}

bool rules_due_allows(const Rules *rules, const Due *due, Cell cell)
{
    if (due->kind == STEP_PROPOSE || due->kind == STEP_PICK)
        return (proposals_number(&due->proposed, cell) > 0) == (due->kind == STEP_PICK);
    return step_takes_cell(due->kind) && rules_zone_holds(rules, due->zone, cell);
}
