#include "common/computer/search.h"

#include "common/computer/threats.h"

/* Depths count in quarters of a move, so that a forced answer can cost less than a whole one. */
enum {
    MOVE = 4,
    DEPTH_MAX = 30 * MOVE,
    TEMPO = 85,            /* what it is worth to be the one to move */
    FUTILE_MARGIN = 125,   /* this far ahead for each move of depth, there is no need to look */
    HOPELESS_MARGIN = 490, /* and this far behind, only a forced win can help */
    HISTORY_MAX = 2000,
    THREES_MAX = 6,
    NODES_FOR_THREES = 4000,
};

typedef struct {
    int depth;
    int alpha;
    int beta;
    bool defending; /* against an open three */
    int best;
    Point best_move;
} Node;

static int search(SearchState *state, int depth, int alpha, int beta);

static int guess(const Position *position)
{
    const int worth = position_worth(position) + TEMPO;

    return CLAMP(worth, -SCORE_GUESS_MAX, SCORE_GUESS_MAX);
}

static MoveList *list_moves(SearchState *state, bool defending, Point first)
{
    PointSet cells;

    if (defending)
        position_defences(&state->position, &cells);
    else
        position_near(&state->position, &cells);
    return search_list(state, &cells, THREAT_NONE, first);
}

static int search_after(SearchState *state, Point move, int depth, int alpha, int beta)
{
    search_play(state, move);
    const int score = -search(state, depth, -beta, -alpha);
    position_undo(&state->position);
    return score;
}

static int log_of(int number)
{
    return number > 1 ? 31 - __builtin_clz((unsigned)number) : 0;
}

/* Later moves are tried with less depth first, and with a window that only asks "is it better?". */
static int try_move(SearchState *state, const Node *node, Point move, int index)
{
    const Position *position = &state->position;
    const Threat threat = position_shape(position, move, position->turn)->threat;
    const int alpha = MAX(node->alpha, node->best);
    const int depth = node->depth - (node->defending && threat < THREAT_FOUR ? MOVE / 2 : MOVE);
    const int late = log_of(index + 1) * (log_of(node->depth) - 1) * 3 / 2;
    const int cut = node->depth < 2 * MOVE ? 0 : threat >= THREAT_THREE ? late * 3 / 4 : late;

    if (index == 0)
        return search_after(state, move, depth, alpha, node->beta);
    int score = search_after(state, move, depth - cut, alpha, alpha + 1);
    if (score > alpha && cut > 0)
        score = search_after(state, move, depth, alpha, alpha + 1);
    if (score > alpha && score < node->beta)
        score = search_after(state, move, depth, alpha, node->beta);
    return score;
}

static void reward(SearchState *state, Point move, int depth)
{
    int16_t *history = &state->history[state->position.turn][move];
    const int bonus = MIN(depth * depth / MOVE, HISTORY_MAX / 4);

    *history = (int16_t)(*history + bonus - *history * bonus / HISTORY_MAX);
}

static void try_moves(SearchState *state, Node *node, MoveList *list)
{
    const int enough = 2 + node->depth * 9 / (4 * MOVE);

    for (int i = 0; i < list->count && node->best < node->beta && !state->stopped; i++) {
        /* No position is given up as lost until every move has been tried. */
        if (i >= enough && node->best > -SCORE_DECIDED && state->position.search_ply > 0)
            break;
        const Point move = search_pick(list, i);
        const int score = try_move(state, node, move, i);
        if (score > node->best && !state->stopped) {
            node->best = score;
            node->best_move = move;
        }
    }
    if (node->best >= node->beta)
        reward(state, node->best_move, node->depth);
}

static bool settles(const Entry *known, int depth, int alpha, int beta)
{
    const bool lower = known->bound == BOUND_LOWER || known->bound == BOUND_EXACT;
    const bool upper = known->bound == BOUND_UPPER || known->bound == BOUND_EXACT;
    const bool deep = known->depth >= depth;

    return (deep && lower && upper) ||
           (lower && known->score >= beta && (deep || known->score >= SCORE_DECIDED)) ||
           (upper && known->score <= alpha && (deep || known->score <= -SCORE_DECIDED));
}

static int search_moves(SearchState *state, Node *node)
{
    const Entry known = search_recall(state, 0);

    if (settles(&known, node->depth, node->alpha, node->beta))
        return known.score;
    /* A position that no earlier round has come to is unlikely to matter. */
    if (known.move == POINT_NONE && node->depth >= 3 * MOVE)
        node->depth -= MOVE;
    try_moves(state, node, list_moves(state, node->defending, known.move));
    const Bound bound = node->best >= node->beta   ? BOUND_LOWER
                        : node->best > node->alpha ? BOUND_EXACT
                                                   : BOUND_UPPER;
    search_remember(state, 0,
                    (Entry){.score = (int16_t)node->best,
                            .move = (int16_t)node->best_move,
                            .depth = (int8_t)node->depth,
                            .bound = (uint8_t)bound});
    return node->best;
}

static int search(SearchState *state, int depth, int alpha, int beta)
{
    const Position *position = &state->position;
    const Side other = side_other(position->turn);
    const int verdict = threats_verdict(position);

    if (verdict != 0 || position->empty == 0)
        return verdict;
    const int worth = guess(position);
    if (position->search_ply >= SEARCH_PLY_MAX || state->stopped)
        return worth;
    if (position_count(position, other, THREAT_FIVE))
        return search_after(state, position_find(position, other, THREAT_FIVE), depth, alpha, beta);

    const bool defending = position_count(position, other, THREAT_OPEN_FOUR) > 0;
    const bool may_prune =
        !defending && depth > 0 && beta - alpha == 1 && ABS(beta) < SCORE_DECIDED;
    if (may_prune && worth - FUTILE_MARGIN * depth / MOVE >= beta)
        return worth;
    if (may_prune && worth + HOPELESS_MARGIN * depth / MOVE <= alpha)
        depth = 0;
    if (depth <= 0 && (!defending || depth <= -MOVE / 2)) {
        const int win = worth >= beta ? 0 : threats_win_by_fours(state);
        return win > 0 ? win : worth;
    }
    return search_moves(state, &(Node){depth, alpha, beta, defending, -SCORE_WIN, POINT_NONE});
}

static Point deepen(SearchState *state, MoveList *list, bool defending)
{
    Point choice = search_pick(list, 0);

    for (int depth = MOVE; depth <= DEPTH_MAX && !state->stopped; depth += MOVE) {
        Node root = {depth, -SCORE_WIN, SCORE_WIN, defending, -SCORE_WIN, POINT_NONE};

        try_moves(state, &root, list);
        /* Of a cut-off round, a move that loses is no better than one that was not reached. */
        if (root.best_move != POINT_NONE && (root.best > -SCORE_DECIDED || depth == MOVE))
            choice = root.best_move;
        if (!state->stopped)
            state->score = root.best;
        if (ABS(root.best) >= SCORE_DECIDED || depth / MOVE > 2 * state->position.empty)
            break;
        for (int i = 0; i < list->count; i++)
            if (list->moves[i].point == choice)
                list->moves[i].order_score = (int16_t)(INT16_MAX - DEPTH_MAX + depth);
    }
    return choice;
}

static Point find_forced_move(const Position *position)
{
    const Side me = position->turn;

    if (position_count(position, me, THREAT_FIVE))
        return position_find(position, me, THREAT_FIVE);
    if (position_count(position, side_other(me), THREAT_FIVE))
        return position_find(position, side_other(me), THREAT_FIVE);
    const Point open_four = position_find(position, me, THREAT_OPEN_FOUR);
    return open_four == POINT_NONE || position_is_forbidden(position, open_four) ? POINT_NONE
                                                                                 : open_four;
}

static Point find_forced_win(SearchState *state)
{
    Point move = POINT_NONE;
    bool won = false;

    search_allow(state, state->effort.nodes > 0 ? MIN(state->effort.nodes / 4 + 1, NODES_FOR_THREES)
                                                : NODES_FOR_THREES);
    for (int threes = 0; threes <= THREES_MAX && !won && !state->stopped; threes++)
        won = threats_win_by_threes(state, threes, &move) > 0;
    search_allow(state, 0);
    state->score = won ? SCORE_DECIDED : state->score;
    return won ? move : POINT_NONE;
}

Point search_move(SearchState *state)
{
    const Position *position = &state->position;
    const bool defending =
        position_count(position, side_other(position->turn), THREAT_OPEN_FOUR) > 0;
    Point move = find_forced_move(position);

    if (move == POINT_NONE)
        move = find_forced_win(state);
    if (move != POINT_NONE)
        return move;
    MoveList *list = list_moves(state, defending, POINT_NONE);
    search_shuffle(state, list);
    return list->count == 1 ? list->moves[0].point : deepen(state, list, defending);
}
