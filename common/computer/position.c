#include "common/computer/position.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/rng.h"

/* Which line through the board a cell lies on, and where along it. */
typedef struct {
    int line;
    int along;
} Place;

static inline Place place_of(Point point, int direction)
{
    const int row = point_row(point);
    const int col = point_col(point);
    const int lines[DIRECTIONS] = {row, col, row - col + BOARD_SIZE_MAX, row + col};

    return (Place){lines[direction], direction == 0 ? col : row};
}

static inline void count_cell(Position *position, Point point, Side side, int sign)
{
    const Shape *shape = position_shape(position, point, side);
    Tally *tally = &position->tally;

    tally->to_move[side] += sign * shape->to_move;
    tally->waiting[side] += sign * shape->waiting;
    tally->threats[side][shape->threat] = (int16_t)(tally->threats[side][shape->threat] + sign);
    if (shape->threat >= THREAT_FOUR)
        tally->fours[side].rows[point_row(point)] ^= 1U << point_col(point);
}

static inline unsigned find_walls(const Position *position, Side side, int direction, Place place)
{
    const int reach = position->patterns.line.reach;
    const uint64_t half = (UINT64_C(1) << reach) - 1;
    const uint64_t others =
        (uint64_t)position->own[side_other(side)][direction][place.line] << reach >> place.along;

    return (others & half ? WALL_BEFORE : 0) | (others >> (reach + 1) & half ? WALL_AFTER : 0);
}

static inline void refresh(Position *position, Point point, Side side, int direction, Place place)
{
    const int reach = position->patterns.line.reach;
    const uint64_t width = (UINT64_C(2) << 2 * reach) - 1;
    const uint64_t own =
        (uint64_t)position->own[side][direction][place.line] << reach >> place.along;
    const uint64_t usable =
        (uint64_t)position->usable[side][direction][place.line] << reach >> place.along;
    const unsigned pattern = patterns_find(
        &position->patterns, side, own & width, usable & width,
        position->patterns.line.needs_open_end ? find_walls(position, side, direction, place) : 0);
    const int shift = direction * PATTERN_BITS;
    const ShapeCode old = position->codes[point][side];
    const ShapeCode code =
        (ShapeCode)((old & ~(((1U << PATTERN_BITS) - 1) << shift)) | pattern << shift);

    if (code == old)
        return;
    count_cell(position, point, side, -1);
    position->codes[point][side] = code;
    count_cell(position, point, side, 1);
}

bool position_is_forbidden(const Position *position, Point point)
{
    const Rules *rules = &position->rules;

    return position->turn == SIDE_X && rules_variant(rules)->foul &&
           rules_variant(rules)->foul(position->marks, rules->rows, rules->cols,
                                      point_cell(&position->rules, point)) != FOUL_NONE;
}

/* Puts the stone down, or takes it back. */
static void flip_stone(Position *position, Point point, Side side)
{
    position->stones.rows[point_row(point)] ^= 1U << point_col(point);
    position->marks[point_cell(&position->rules, point)] ^= (uint8_t)(side ^ SIDE_NONE);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const Place place = place_of(point, direction);
        position->own[side][direction][place.line] ^= 1U << place.along;
        position->usable[side_other(side)][direction][place.line] ^= 1U << place.along;
    }
}

static uint64_t stone_hash(Point point, Side side)
{
    Rng mixer = {(uint64_t)(point * 2 + (int)side + 1) << 32};

    return rng_next(&mixer);
}

static void refresh_line(Position *position, Change *change, int direction)
{
    const Place centre = place_of(change->point, direction);
    const int stride = point_stride(direction);
    const int reach = position->patterns.line.reach;
    const uint64_t in_reach = ((UINT64_C(2) << 2 * reach) - 1) << centre.along >> reach;
    uint32_t empty = (uint32_t)in_reach & position->usable[SIDE_X][direction][centre.line] &
                     position->usable[SIDE_O][direction][centre.line];

    for (; empty; empty &= empty - 1) {
        const Place place = {centre.line, __builtin_ctz(empty)};
        const Point point = change->point + (place.along - centre.along) * stride;

        change->old[change->touched].point = (int16_t)point;
        memcpy(change->old[change->touched++].codes, position->codes[point],
               sizeof position->codes[point]);
        refresh(position, point, SIDE_X, direction, place);
        refresh(position, point, SIDE_O, direction, place);
    }
}

void position_play(Position *position, Point point)
{
    Change *change = &position->changes[position->search_ply++];

    change->point = point;
    change->before = position->tally;
    change->touched = 0;
    position->tally.fouled = position_is_forbidden(position, point);
    count_cell(position, point, SIDE_X, -1);
    count_cell(position, point, SIDE_O, -1);
    flip_stone(position, point, position->turn);
    position->tally.hash ^= stone_hash(point, position->turn);
    for (int direction = 0; direction < DIRECTIONS; direction++)
        refresh_line(position, change, direction);
    position->turn = side_other(position->turn);
    position->empty--;
}

void position_undo(Position *position)
{
    const Change *change = &position->changes[--position->search_ply];

    position->turn = side_other(position->turn);
    position->empty++;
    flip_stone(position, change->point, position->turn);
    position->tally = change->before;
    for (int i = 0; i < change->touched; i++)
        memcpy(position->codes[change->old[i].point], change->old[i].codes,
               sizeof change->old[i].codes);
}

void position_pass(Position *position)
{
    position->turn = side_other(position->turn);
    position->tally.hash ^= stone_hash(POINTS, SIDE_X);
}

static void lay_out(Position *position, const Board *board)
{
    for (Cell cell = 0; cell < rules_cell_count(&board->rules); cell++) {
        const Point point = point_of(&board->rules, cell);
        const Side owner = board->marks[cell];

        for (int direction = 0; direction < DIRECTIONS; direction++) {
            const Place place = place_of(point, direction);
            position->usable[SIDE_X][direction][place.line] |= 1U << place.along;
            position->usable[SIDE_O][direction][place.line] |= 1U << place.along;
        }
        if (owner != SIDE_NONE) {
            flip_stone(position, point, owner);
            position->tally.hash ^= stone_hash(point, owner);
        }
    }
}

void position_set(Position *position, const Board *board)
{
    const Rules *rules = &board->rules;
    /* Elsewhere the number of stones tells whose turn it is. */
    const uint64_t odd_turn = board_next_stone(board) != stone_after(SIDE_X, board->stones);
    Rng mixer = {odd_turn << 40 | (uint64_t)(rules->rows << 24 | rules->cols << 16 | rules->k << 8 |
                                             (int)rules->variant)};

    memset(position, 0, offsetof(Position, changes));
    patterns_set_rules(&position->patterns, rules, !position->exact_fouls);
    position->rules = *rules;
    position->turn = board_next_stone(board);
    position->empty = rules_cell_count(rules) - board->stones;
    position->tally.hash = rng_next(&mixer);
    memset(position->marks, SIDE_NONE, sizeof position->marks);
    lay_out(position, board);
    for (Cell cell = 0; cell < rules_cell_count(rules); cell++) {
        const Point point = point_of(rules, cell);
        for (Side side = SIDE_X; side <= SIDE_O && board->marks[cell] == SIDE_NONE; side++) {
            count_cell(position, point, side, 1);
            for (int direction = 0; direction < DIRECTIONS; direction++)
                refresh(position, point, side, direction, place_of(point, direction));
        }
    }
}

void position_near(const Position *position, PointSet *near)
{
    const int rows = position->rules.rows;
    const uint32_t *stones = position->stones.rows;

    for (int row = 0; row < rows; row++) {
        const uint32_t next =
            stones[row] | (row > 0 ? stones[row - 1] : 0) | (row + 1 < rows ? stones[row + 1] : 0);
        const uint32_t far =
            stones[row] | (row > 1 ? stones[row - 2] : 0) | (row + 2 < rows ? stones[row + 2] : 0);
        const uint32_t both = next | far;
        const uint32_t spread = both | both << 1 | both >> 1 | both << 2 | both >> 2;

        near->rows[row] = spread & ~stones[row] & ((1U << position->rules.cols) - 1);
    }
}

Point position_find(const Position *position, Side side, Threat threat)
{
    for (int row = 0; row < position->rules.rows; row++)
        for (uint32_t rest = position->tally.fours[side].rows[row]; rest; rest &= rest - 1)
            if (position_shape(position, row * STRIDE + __builtin_ctz(rest), side)->threat ==
                threat)
                return row * STRIDE + __builtin_ctz(rest);
    return POINT_NONE;
}

/* SIDE_NONE is an empty cell, and -1 is off the board. */
static int mark_at(const Position *position, Point from, int direction, int distance)
{
    const Cell cell = rules_cell(&position->rules,
                                 point_row(from) + 1 + distance * DIRECTION_STEPS[direction].rows,
                                 point_col(from) + 1 + distance * DIRECTION_STEPS[direction].cols);

    return cell == CELL_NONE ? -1 : position->marks[cell];
}

/* The empty end at which the side to move could close in the other's five at this point. */
static Point find_closing_end(const Position *position, Point five)
{
    const int me = (int)position->turn;
    const int other = (int)side_other(position->turn);
    Point closing = POINT_NONE;

    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int ends[2] = {-1, 1};

        if ((position->codes[five][other] >> direction * PATTERN_BITS &
             ((1 << PATTERN_BITS) - 1)) != PATTERN_FIVE)
            continue;
        while (mark_at(position, five, direction, ends[0]) == other)
            ends[0]--;
        while (mark_at(position, five, direction, ends[1]) == other)
            ends[1]++;
        const int open = mark_at(position, five, direction, ends[0]) == me;
        if (closing != POINT_NONE || ends[1] - ends[0] - 1 > position->rules.k ||
            mark_at(position, five, direction, ends[!open]) != me ||
            mark_at(position, five, direction, ends[open]) != SIDE_NONE)
            return POINT_NONE;
        closing = five + ends[open] * point_stride(direction);
    }
    return closing;
}

static int find_blocks_and_ends(const Position *position, Point first, Point blocks[2])
{
    const Side other = side_other(position->turn);
    int count = 0;

    blocks[count++] = first;
    blocks[count] = find_closing_end(position, first);
    count += blocks[count] != POINT_NONE;
    for (int row = 0; row < position->rules.rows; row++) {
        for (uint32_t rest = position->tally.fours[other].rows[row]; rest; rest &= rest - 1) {
            const Point five = row * STRIDE + __builtin_ctz(rest);

            if (five == first || position_shape(position, five, other)->threat != THREAT_FIVE)
                continue;
            for (int i = count - 1; i >= 0; i--)
                if (blocks[i] != five && blocks[i] != find_closing_end(position, five))
                    blocks[i] = blocks[--count];
        }
    }
    return count;
}

int position_blocks(const Position *position, Point blocks[2])
{
    const Side other = side_other(position->turn);

    blocks[0] = position_find(position, other, THREAT_FIVE);
    if (blocks[0] != POINT_NONE && position->patterns.line.needs_open_end)
        return find_blocks_and_ends(position, blocks[0], blocks);
    return position_count(position, other, THREAT_FIVE) == 1;
}

/* Where a five can be closed in, a stone as far off as its end may do. */
static void add_cells_in_reach(const Position *position, Point key, int direction, PointSet *cells)
{
    for (int distance = -position->rules.k; distance <= position->rules.k; distance++)
        if (mark_at(position, key, direction, distance) == SIDE_NONE)
            point_set_add(cells, key + distance * point_stride(direction));
}

/* A block takes either the open four's own cell, or one in which that would be completed. */
void position_defences(const Position *position, Point key, PointSet *defences)
{
    const Side attacker = side_other(position->turn);

    *defences = position->tally.fours[position->turn];
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const Step step = DIRECTION_STEPS[direction];
        const int shift = direction * PATTERN_BITS;
        const int mask = (1 << PATTERN_BITS) - 1;

        if ((position->codes[key][attacker] >> shift & mask) < PATTERN_FOUR)
            continue;
        if (position->patterns.line.needs_open_end)
            add_cells_in_reach(position, key, direction, defences);
        for (int distance = 1 - position->rules.k; distance < position->rules.k; distance++) {
            const int row = point_row(key) + distance * step.rows;
            const int col = point_col(key) + distance * step.cols;
            if (row >= 0 && row < position->rules.rows && col >= 0 && col < position->rules.cols &&
                (position->codes[row * STRIDE + col][attacker] >> shift & mask) >= PATTERN_FOUR)
                defences->rows[row] |= position->tally.fours[attacker].rows[row] & 1U << col;
        }
    }
}
