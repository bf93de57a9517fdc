#include "common/computer/search.h"

#include <string.h>

#include "common/computer/alpha_beta.h"
#include "common/computer/threats.h"

enum {
    DEPTH_MAX = 48 * MOVE,
    THREES_MAX = 6,
    CHAINS_MAX = 3,
    NODES_FOR_THREES = 200,
    VARIATION_SHOWN = 12,
};

static void move_to_front(MoveList *list, int index)
{
    const Move move = list->moves[index];

    memmove(list->moves + 1, list->moves, (size_t)index * sizeof move);
    list->moves[0] = move;
}

/* The best move comes to the front, and one that is shown to lose leaves the list at once, unless
 * no other lasts longer. So the front is the move to play whenever time runs out. */
static void try_root_moves(SearchState *state, Node *root, MoveList *list)
{
    for (int i = 0; i < list->count && root->best < root->beta; i++) {
        const Move move = list->moves[i];
        const int score = alpha_beta_try(state, root, move, i);

        if (state->stopped)
            return;
        if (score <= -SCORE_DECIDED) {
            if (score > state->longest_loss) {
                state->longest_loss = score;
                state->longest_defence = move.point;
            }
            memmove(list->moves + i, list->moves + i + 1,
                    (size_t)(--list->count - i) * sizeof move);
            i--;
        } else if (score > root->best) {
            root->best = score;
            if (score > root->alpha)
                move_to_front(list, i);
        }
    }
}

/* It begins with a narrow window around the last round's score, and widens that as needed. */
static void search_round(SearchState *state, MoveList *list, Node root)
{
    int window = root.depth > 2 * MOVE ? state->tuning->window : 2 * SCORE_WIN;

    root.worth = state->score;
    for (int score = state->score;; window *= 3) {
        root.alpha = MAX(score - window, -SCORE_WIN);
        root.beta = MIN(score + window, SCORE_WIN);
        root.best = -SCORE_WIN;
        try_root_moves(state, &root, list);
        if (state->stopped)
            return;
        score = list->count > 0 ? root.best : state->longest_loss;
        if ((root.best > root.alpha && root.best < root.beta) || ABS(score) >= SCORE_DECIDED) {
            state->score = score;
            return;
        }
    }
}

static Point deepen(SearchState *state)
{
    const Position *position = &state->position;
    const int depth_max = MIN(DEPTH_MAX, (2 * position->empty + 1) * MOVE);
    Node root = {.defending = threats_must_defend(position)};
    MoveList *list = alpha_beta_list(state, &root);

    search_shuffle(state, list);
    for (int i = 0; i < list->count; i++)
        search_pick(list, i);
    state->score = 0;
    state->longest_loss = -SCORE_WIN;
    state->longest_defence = list->moves[0].point;
    for (root.depth = MOVE;
         root.depth <= depth_max && !state->stopped && ABS(state->score) < SCORE_DECIDED;
         root.depth += MOVE) {
        search_round(state, list, root);
        state->depth += !state->stopped;
    }
    return list->count > 0 ? list->moves[0].point : state->longest_defence;
}

static Point find_forced_move(const Position *position)
{
    const Side me = position->turn;

    if (position_count(position, me, THREAT_FIVE))
        return position_find(position, me, THREAT_FIVE);
    if (position_count(position, side_other(me), THREAT_FIVE)) {
        Point blocks[2];
        return position_blocks(position, blocks) == 2 ? POINT_NONE : blocks[0];
    }
    return position_open_four(position, me);
}

static Point find_forced_win(SearchState *state)
{
    Point move = POINT_NONE;
    bool won = false;

    search_allow(state, state->effort.nodes > 0 ? MIN(state->effort.nodes / 8 + 1, NODES_FOR_THREES)
                                                : NODES_FOR_THREES);
    for (int threes = 0; threes <= THREES_MAX && !won && !state->stopped; threes++)
        won = threats_win_by_threes(state, threes, &move) > 0;
    search_allow(state, 0);
    state->score = won ? SCORE_DECIDED : state->score;
    return won ? move : POINT_NONE;
}

/* Fours that have nothing to do with each other multiply the lines, so those with few come first.
 */
static Point find_any_win_by_fours(SearchState *state)
{
    const int64_t nodes = state->effort.nodes;
    Point move = POINT_NONE;

    state->effort.nodes = state->effort.nodes_for_fours;
    search_allow(state, 0);
    for (int chains = 1; chains <= CHAINS_MAX && move == POINT_NONE; chains++)
        move = threats_win_by_chains(state, POINT_NONE, chains);
    if (move == POINT_NONE)
        move = threats_win_by_chains(state, POINT_NONE, CHAINS_ANY);
    state->effort.nodes = nodes;
    state->effort.nodes_for_fours -= state->nodes;
    state->nodes = 0;
    search_allow(state, 0);
    state->score = move != POINT_NONE ? SCORE_DECIDED : state->score;
    return move;
}

/* The rounds of a search would play on past a five. */
static Point find_unbarred_five(SearchState *state)
{
    PointSet cells = state->position.tally.fours[state->position.turn];

    search_drop_barred(state, &cells);
    const MoveList *list = search_list(state, &cells, THREAT_FIVE);
    return list->count > 0 ? list->moves[0].point : POINT_NONE;
}

Point search_move(SearchState *state)
{
    const Position *position = &state->position;
    const bool is_free = !state->effort.barred;
    Point move = is_free ? find_forced_move(position) : find_unbarred_five(state);

    state->score = threats_verdict(position);
    if (move == POINT_NONE && is_free && state->effort.nodes_for_fours > 0)
        move = find_any_win_by_fours(state);
    state->wins_by_fours = move != POINT_NONE && state->score >= SCORE_DECIDED;
    if (move == POINT_NONE && is_free)
        move = find_forced_win(state);
    return move != POINT_NONE ? move : deepen(state);
}

/* The next move of the line that the search expects, or POINT_NONE. */
static Point expected_move(const SearchState *state)
{
    const Position *position = &state->position;
    const Point forced = find_forced_move(position);
    const Point move = forced != POINT_NONE ? forced : search_recall(state, 0).move;

    return move != POINT_NONE && position->marks[point_cell(&position->rules, move)] == SIDE_NONE &&
                   !position_is_forbidden(position, move)
               ? move
               : POINT_NONE;
}

void search_variation(SearchState *state, Point first, Variation *variation)
{
    Position *position = &state->position;
    bool ends = false;

    variation->length = 0;
    for (Point move = first; move != POINT_NONE && !ends && variation->length < VARIATION_SHOWN;
         move = expected_move(state)) {
        ends = position_threat(position, move, position->turn) == THREAT_FIVE;
        variation->moves[variation->length++] = point_cell(&position->rules, move);
        position_play(position, move);
    }
    while (position->search_ply > 0)
        position_undo(position);
}
