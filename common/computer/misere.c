#include "common/computer/misere.h"

enum {
    UNSAFE_CELL = 2000,
    BURDEN_A_POINT = 16,
    WIDTH = 12,
    DEPTH_MAX = 40,
    URGE_UNSAFE = -20000,
    GUESS_MAX = 20000
};

/* A cell that would make a line is lost to that side, and one that would come close soon may be. */
static int burden(const Position *position, Point point, Side side)
{
    return position_threat(position, point, side) == THREAT_FIVE
               ? UNSAFE_CELL
               : position_shape(position, point, side)->to_take;
}

static int guess(const Position *position)
{
    int worth = 0;

    for (int row = 0; row < position->rules.rows; row++) {
        for (uint32_t rest = position_empty_in_row(position, row); rest; rest &= rest - 1) {
            const Point point = row * STRIDE + __builtin_ctz(rest);
            worth += burden(position, point, side_other(position->turn)) -
                     burden(position, point, position->turn);
        }
    }
    return CLAMP(worth / BURDEN_A_POINT, -GUESS_MAX, GUESS_MAX);
}

/* Best are cells that build nothing, and that the other could have used as well. */
static MoveList *list_moves(SearchState *state)
{
    const Position *position = &state->position;
    PointSet empty;

    for (int row = 0; row < position->rules.rows; row++)
        empty.rows[row] = position_empty_in_row(position, row);
    if (position->search_ply == 0 && state->effort.barred)
        search_drop_barred(state, &empty);
    MoveList *list = search_list(state, &empty, THREAT_NONE);
    for (Move *move = list->moves; move < list->moves + list->count; move++) {
        const Shape *mine = position_shape(position, move->point, position->turn);
        const Shape *theirs = position_shape(position, move->point, side_other(position->turn));
        move->order_score =
            (int16_t)(position_threat(position, move->point, position->turn) == THREAT_FIVE
                          ? URGE_UNSAFE
                          : -2 * mine->to_deny - theirs->to_deny);
    }
    return list;
}

static int search(SearchState *state, int depth, int alpha, int beta, Point *choice)
{
    Position *position = &state->position;
    const int safe = position->empty - position_count(position, position->turn, THREAT_FIVE);
    const int loss = position->search_ply + 1 - SCORE_WIN; /* by a line with the next stone */
    Point ignored;

    if (safe == 0)
        return position->empty == 0 ? 0 : loss;
    if (depth == 0)
        return guess(position);
    MoveList *list = list_moves(state);
    if (position->search_ply == 0)
        search_shuffle(state, list);
    for (int i = 0; i < MIN(safe, list->count) && alpha < beta && !state->stopped &&
                    (i < WIDTH || alpha <= -SCORE_DECIDED);
         i++) {
        const Point move = search_pick(list, i);
        const bool loses = position_threat(position, move, position->turn) == THREAT_FIVE;

        search_play(state, move);
        const int score = loses ? loss : -search(state, depth - 1, -beta, -alpha, &ignored);
        position_undo(position);
        if (score > alpha) {
            alpha = score;
            *choice = move;
        }
    }
    return alpha;
}

Point misere_move(SearchState *state)
{
    const Position *position = &state->position;
    const int safe = position->empty - position_count(position, position->turn, THREAT_FIVE);
    Point choice = search_pick(list_moves(state), 0);

    /* A forced move is made at once, but an analysis, which bars cells, wants its score. */
    for (int depth = 1;
         (safe > 1 || state->effort.barred) && depth <= MIN(position->empty, DEPTH_MAX); depth++) {
        Point found = choice;
        const int score = search(state, depth, -SCORE_WIN, SCORE_WIN, &found);
        if (state->stopped)
            break;
        choice = found;
        state->score = score;
        state->depth = depth;
        if (ABS(score) >= SCORE_DECIDED)
            break;
    }
    return choice;
}
