#include "common/rules/symmetry.h"

Spot symmetry_turn(Spot spot, int way)
{
    const int row = way & 1 ? -spot.row : spot.row;
    const int col = way & 2 ? -spot.col : spot.col;

    return way & 4 ? (Spot){col, row} : (Spot){row, col};
}

static bool keeps_stones(const Rules *rules, const uint8_t *marks, int way, Step shift)
{
    for (Cell cell = 0; cell < rules_cell_count(rules); cell++) {
        if (marks[cell] == SIDE_NONE)
            continue;
        const Spot turned = symmetry_turn(rules_spot(rules, cell), way);
        const Cell image = rules_cell(rules, turned.row + shift.rows, turned.col + shift.cols);
        if (image == CELL_NONE || marks[image] != marks[cell])
            return false;
    }
    return true;
}

/* For each way to turn, the two cells fix the shift that must follow it. */
bool symmetry_links(const Rules *rules, const uint8_t *marks, Cell from, Cell to)
{
    const Spot target = rules_spot(rules, to);

    for (int way = 0; way < SYMMETRIES; way++) {
        const Spot turned = symmetry_turn(rules_spot(rules, from), way);
        if (keeps_stones(rules, marks, way,
                         (Step){target.row - turned.row, target.col - turned.col}))
            return true;
    }
    return false;
}

bool symmetry_same_stones(const Rules *rules, const uint8_t *marks, const Rules *other_rules,
                          const uint8_t *other_marks)
{
    bool same = false;

    for (int way = 0;
         way < SYMMETRIES && !same && rules_cell_count(rules) == rules_cell_count(other_rules);
         way++) {
        same = true;
        for (Cell cell = 0; cell < rules_cell_count(rules) && same; cell++) {
            /* In half cells from the centre, which may lie between two. */
            const Spot turned = symmetry_turn((Spot){2 * rules_row(rules, cell) - rules->rows - 1,
                                                     2 * rules_col(rules, cell) - rules->cols - 1},
                                              way);
            const Cell image = rules_cell(other_rules, (turned.row + other_rules->rows + 1) / 2,
                                          (turned.col + other_rules->cols + 1) / 2);

            same = image != CELL_NONE && other_marks[image] == marks[cell];
        }
    }
    return same;
}
