#include "common/computer/misere.h"

enum { UNSAFE_CELL = 2000, BURDEN_A_POINT = 16, WIDTH = 12, DEPTH_MOST = 40, URGE_UNSAFE = -20000 };

static uint32_t empty_in_row(const Position *position, int row)
{
    return ~position->stones.rows[row] & ((1U << position->rules.cols) - 1);
}

/* A cell that would make a line is lost to that side, and one that would come close soon may be. */
static int burden(const Position *position, Point point, Side side)
{
    const Shape *shape = position_shape(position, point, side);

    return shape->threat == THREAT_FIVE ? UNSAFE_CELL : shape->to_take;
}

static int guess(const Position *position)
{
    int worth = 0;

    for (int row = 0; row < position->rules.rows; row++) {
        for (uint32_t rest = empty_in_row(position, row); rest; rest &= rest - 1) {
            const Point point = row * STRIDE + __builtin_ctz(rest);
            worth += burden(position, point, side_other(position->turn)) -
                     burden(position, point, position->turn);
        }
    }
    return CLAMP(worth / BURDEN_A_POINT, -SCORE_GUESS_MOST, SCORE_GUESS_MOST);
}

/* Best are cells that build nothing, and that the other could have used as well. */
static MoveList *list_moves(Thought *thought)
{
    const Position *position = &thought->position;
    PointSet empty;

    for (int row = 0; row < position->rules.rows; row++)
        empty.rows[row] = empty_in_row(position, row);
    MoveList *list = thought_list(thought, &empty, THREAT_NONE, POINT_NONE);
    for (Move *move = list->moves; move < list->moves + list->count; move++) {
        const Shape *mine = position_shape(position, move->point, position->turn);
        const Shape *theirs = position_shape(position, move->point, side_other(position->turn));
        move->urge = (int16_t)(mine->threat == THREAT_FIVE ? URGE_UNSAFE
                                                           : -2 * mine->to_deny - theirs->to_deny);
    }
    return list;
}

static int search(Thought *thought, int depth, int alpha, int beta, Point *choice)
{
    Position *position = &thought->position;
    const int safe = position->empty - position_count(position, position->turn, THREAT_FIVE);
    Point ignored;

    if (safe == 0)
        return position->empty == 0 ? 0 : position->height - SCORE_WIN;
    if (depth == 0)
        return guess(position);
    MoveList *list = list_moves(thought);
    if (position->height == 0)
        thought_shuffle(thought, list);
    for (int i = 0;
         i < safe && alpha < beta && !thought->stopped && (i < WIDTH || alpha <= -SCORE_DECIDED);
         i++) {
        const Point move = thought_pick(list, i);
        thought_play(thought, move);
        const int score = -search(thought, depth - 1, -beta, -alpha, &ignored);
        position_undo(position);
        if (score > alpha) {
            alpha = score;
            *choice = move;
        }
    }
    return alpha;
}

Point misere_move(Thought *thought)
{
    const Position *position = &thought->position;
    const int safe = position->empty - position_count(position, position->turn, THREAT_FIVE);
    Point choice = thought_pick(list_moves(thought), 0);

    for (int depth = 1; safe > 1 && depth <= MIN(position->empty, DEPTH_MOST); depth++) {
        Point found = choice;
        const int score = search(thought, depth, -SCORE_WIN, SCORE_WIN, &found);
        if (thought->stopped)
            break;
        choice = found;
        if (ABS(score) >= SCORE_DECIDED)
            break;
    }
    return choice;
}
