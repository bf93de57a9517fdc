#include "common/computer/position.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/rng.h"

/* Which line through the board a cell lies on, and where along it. */
typedef struct {
    int line;
    int along;
} Place;

#define INLINE static inline __attribute__((always_inline))

enum { SHAPE_BITS = DIRECTIONS * PATTERN_BITS };

INLINE Place place_of(Point point, int direction)
{
    const int row = point_row(point);
    const int col = point_col(point);
    const int lines[DIRECTIONS] = {row, col, row - col + BOARD_SIZE_MAX, row + col};

    return (Place){lines[direction], direction == 0 ? col : row};
}

static void count_worth(Position *position, uint32_t codes, int sign)
{
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        const Shape *shape =
            &position->patterns.tables[side]->shapes[(ShapeCode)(codes >> side * SHAPE_BITS)];

        position->tally.to_move[side] += sign * shape->to_move;
        position->tally.waiting[side] += sign * shape->waiting;
    }
}

/* Gives the cell these codes, and the threats that they make. `counts` stands in for the tally's,
 * so that it can stay in registers. */
INLINE void recode(Position *position, Point point, uint32_t codes, uint64_t counts[2])
{
    static const uint64_t ones[THREATS] = {
        [THREAT_TWO_THREES] = 1,       1 << COUNT_BITS,
        1 << 2 * COUNT_BITS,           1 << 3 * COUNT_BITS,
        UINT64_C(1) << 4 * COUNT_BITS, UINT64_C(1) << 5 * COUNT_BITS};
    const Prospect old = position->prospects[point];
    Prospect fresh = {codes, .point = (int16_t)point};

#pragma GCC unroll 2
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        const uint8_t threat =
            position->patterns.tables[side]->threats[(ShapeCode)(codes >> side * SHAPE_BITS)];

        fresh.threats[side] = threat;
        counts[side] += ones[threat] - ones[old.threats[side]];
        position->tally.fours[side].rows[point_row(point)] ^=
            (uint32_t)((old.threats[side] >= THREAT_FOUR) != (threat >= THREAT_FOUR))
            << point_col(point);
    }
    position->prospects[point] = fresh;
}

INLINE uint32_t codes_of(PatternPair pair, int direction)
{
    return ((pair & PATTERN_MASK) | (uint32_t)pair >> PATTERN_BITS << SHAPE_BITS)
           << direction * PATTERN_BITS;
}

INLINE uint32_t own_stones(Usable usable, Side side)
{
    return (uint32_t)(usable >> side * USABLE_BITS & ~usable >> side_other(side) * USABLE_BITS);
}

/* A foul needs two lines of three stones, or five stones in one. This spares most calls of the
 * judge. */
static bool may_be_foul(const Position *position, Point point)
{
    int lines = 0;

    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const Place place = place_of(point, direction);
        uint32_t near =
            own_stones(position->usable[direction][place.line], SIDE_X) << GOMOKU_K >> place.along &
            ((2U << 2 * GOMOKU_K) - 1);

        for (int stones = 0; stones < GOMOKU_K - 2; stones++)
            near &= near - 1;
        lines += 2 * (near != 0) + (patterns_along(position_code(position, point, SIDE_X),
                                                   direction) >= PATTERN_THREE);
    }
    return lines >= 2;
}

static bool is_foul(const Position *position, Point point, Side side)
{
    const Rules *rules = &position->rules;

    return position_has_fouls(position, side) && may_be_foul(position, point) &&
           rules_variant(rules)->foul(position->marks, rules->rows, rules->cols,
                                      point_cell(&position->rules, point)) != FOUL_NONE;
}

bool position_is_forbidden(const Position *position, Point point)
{
    return is_foul(position, point, position->turn);
}

bool position_is_full(const Position *position)
{
    /* Only on a crowded board can every cell be a foul. */
    if (!position_has_fouls(position, position->turn) ||
        position->empty > rules_cell_count(&position->rules) / 4)
        return position->empty == 0;
    for (int row = 0; row < position->rules.rows; row++)
        for (uint32_t rest = position_empty_in_row(position, row); rest; rest &= rest - 1)
            if (!position_is_forbidden(position, row * STRIDE + __builtin_ctz(rest)))
                return false;
    return true;
}

/* Puts the stone down, or takes it back. */
INLINE void flip_stone(Position *position, Point point, Side side)
{
    const Usable first = UINT64_C(1) << side_other(side) * USABLE_BITS;

    position->stones.rows[point_row(point)] ^= 1U << point_col(point);
    position->marks[point_cell(&position->rules, point)] ^= (uint8_t)(side ^ SIDE_NONE);
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const Place place = place_of(point, direction);

        position->usable[direction][place.line] ^= first << place.along;
    }
}

static uint64_t stone_hash(Point point, Side side)
{
    Rng mixer = {(uint64_t)(point * 2 + (int)side + 1) << 32};

    return rng_next(&mixer);
}

uint64_t position_hash_after(const Position *position, Point point)
{
    return position->tally.hash ^ stone_hash(point, position->turn);
}

/* Recodes the point and the empty cells in line with it, and notes from `old` on what they were.
 * It does not skip those that stay the same, since no processor could predict that branch. */
INLINE Prospect *refresh_lines(Position *position, int reach, Point point, Prospect *old)
{
    uint64_t counts[] = {position->tally.threats[SIDE_X], position->tally.threats[SIDE_O]};

    *old++ = position->prospects[point];
    recode(position, point, 0, counts);
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const Place centre = place_of(point, direction);
        const Usable usable = position->usable[direction][centre.line];
        const uint64_t in_reach = ((UINT64_C(2) << 2 * reach) - 1) << centre.along >> reach;
        const int stride = point_stride(direction);

        for (uint32_t empty = (uint32_t)(in_reach & usable & usable >> USABLE_BITS); empty;
             empty &= empty - 1) {
            const int along = __builtin_ctz(empty);
            const Point at = point + (along - centre.along) * stride;
            const Prospect before = *old++ = position->prospects[at];

            recode(
                position, at,
                (before.codes & ~codes_of(UINT8_MAX, direction)) |
                    codes_of(patterns_find(&position->patterns, reach, usable, along), direction),
                counts);
        }
    }
    position->tally.threats[SIDE_X] = counts[SIDE_X];
    position->tally.threats[SIDE_O] = counts[SIDE_O];
    return old;
}

void position_play(Position *position, Point point)
{
    Change *change = &position->changes[position->search_ply++];
    const int reach = position->patterns.line.reach;

    change->point = point;
    change->side = position->turn;
    change->before = position->tally;
    position->tally.fouled = position_is_forbidden(position, point);
    position->tally.hash = position_hash_after(position, point);
    flip_stone(position, point, position->turn);
    /* The two reaches of five in a row get code of their own. */
    const Prospect *end =
        reach == GOMOKU_K - 1 ? refresh_lines(position, GOMOKU_K - 1, point, change->old)
        : reach == GOMOKU_K   ? refresh_lines(position, GOMOKU_K, point, change->old)
                              : refresh_lines(position, reach, point, change->old);
    change->touched = (int)(end - change->old);
    for (const Prospect *old = change->old; position->has_worth && old < end; old++) {
        count_worth(position, old->codes, -1);
        count_worth(position, position->prospects[old->point].codes, 1);
    }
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
        position->prospects[change->old[i].point] = change->old[i];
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
            position->usable[direction][place.line] |= (1 + (UINT64_C(1) << USABLE_BITS))
                                                       << place.along;
        }
        if (owner != SIDE_NONE) {
            flip_stone(position, point, owner);
            position->tally.hash ^= stone_hash(point, owner);
        }
    }
}

static void survey(Position *position, Point point)
{
    uint32_t codes = 0;

    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const Place place = place_of(point, direction);

        codes |= codes_of(patterns_find(&position->patterns, position->patterns.line.reach,
                                        position->usable[direction][place.line], place.along),
                          direction);
    }
    recode(position, point, codes, position->tally.threats);
    if (position->has_worth)
        count_worth(position, codes, 1);
}

void position_set(Position *position, const Board *board)
{
    const Rules *rules = &board->rules;
    /* Elsewhere the number of stones tells whose turn it is. */
    const uint64_t odd_turn = board_next_stone(board) != stone_after(SIDE_X, board->stones);
    /* Scores that were found in one way are not used in another. */
    const uint64_t way = (uint64_t)position->exact_fouls << 1 | position->has_worth;
    Rng mixer = {
        way << 41 | odd_turn << 40 |
        (uint64_t)(rules->rows << 24 | rules->cols << 16 | rules->k << 8 | (int)rules->variant)};

    memset(position, 0, offsetof(Position, changes));
    patterns_set_rules(&position->patterns, rules, !position->exact_fouls);
    position->rules = *rules;
    position->turn = board_next_stone(board);
    position->empty = rules_cell_count(rules) - board->stones;
    position->tally.hash = rng_next(&mixer);
    memset(position->marks, SIDE_NONE, sizeof position->marks);
    lay_out(position, board);
    for (Cell cell = 0; cell < rules_cell_count(rules); cell++)
        if (board->marks[cell] == SIDE_NONE)
            survey(position, point_of(rules, cell));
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

        near->rows[row] = spread & position_empty_in_row(position, row);
    }
}

Point position_find(const Position *position, Side side, Threat threat)
{
    for (int row = 0; row < position->rules.rows; row++)
        for (uint32_t rest = position->tally.fours[side].rows[row]; rest; rest &= rest - 1)
            if (position_threat(position, row * STRIDE + __builtin_ctz(rest), side) == threat)
                return row * STRIDE + __builtin_ctz(rest);
    return POINT_NONE;
}

Point position_open_four(const Position *position, Side side)
{
    if (!position_count(position, side, THREAT_OPEN_FOUR))
        return POINT_NONE;
    for (int row = 0; row < position->rules.rows; row++) {
        for (uint32_t rest = position->tally.fours[side].rows[row]; rest; rest &= rest - 1) {
            const Point point = row * STRIDE + __builtin_ctz(rest);

            if (position_threat(position, point, side) == THREAT_OPEN_FOUR &&
                !is_foul(position, point, side))
                return point;
        }
    }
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

        if (patterns_along(position_code(position, five, (Side)other), direction) != PATTERN_FIVE)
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

            if (five == first || position_threat(position, five, other) != THREAT_FIVE)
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

        if (patterns_along(position_code(position, key, attacker), direction) < PATTERN_FOUR)
            continue;
        if (position->patterns.line.needs_open_end)
            add_cells_in_reach(position, key, direction, defences);
        for (int distance = 1 - position->rules.k; distance < position->rules.k; distance++) {
            const int row = point_row(key) + distance * step.rows;
            const int col = point_col(key) + distance * step.cols;
            if (row >= 0 && row < position->rules.rows && col >= 0 && col < position->rules.cols &&
                patterns_along(position_code(position, row * STRIDE + col, attacker), direction) >=
                    PATTERN_FOUR)
                defences->rows[row] |= 1U << col;
        }
    }
}
