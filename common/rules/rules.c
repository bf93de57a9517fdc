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

bool rules_valid(const Rules *rules)
{
    return rules_have_valid_size(rules) && rules->variant < VARIANT_UNKNOWN &&
           rules->opening < OPENING_UNKNOWN &&
           (!rules_variant(rules)->k || rules->k == rules_variant(rules)->k) &&
           rules->k >= rules_opening(rules)->k_min;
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
