#include "common/computer/search.h"

#include <string.h>

#include "common/computer/threats.h"

/* Depths count in eighths of a move, so that a likely move can cost less than an unlikely one. */
enum {
    MOVE = 8,
    DEPTH_MAX = 31 * MOVE,
    TEMPO = 85, /* what it is worth to be the one to move, by the patterns */
    HISTORY_MAX = 2000,
    THREES_MAX = 6,
    CHAINS_MAX = 3,
    NODES_FOR_THREES = 4000,
    VARIATION_SHOWN = 12,
};

/* How a search spends its depth. Shares are in sixteenths. */
typedef struct {
    int futile_margin;   /* this far ahead for each move of depth, there is no need to look */
    int hopeless_margin; /* and this far behind, only a forced win can help */
    int defence_cost;    /* the depth of an answer to an open three */
    int late_share;      /* of the cut for a move's place in the list */
    int threat_share;    /* of that cut, where it makes a threat */
    int unlikely_share;  /* of a move's depth, cut for each logit that it scores below the first */
    int width;           /* the moves to try, and more for each move of depth */
    int width_share;
    int gap; /* the logits below the first that a move may score, and more for each move of depth */
    int gap_share;
    int history_share;
    int window;       /* around the last round's score */
    int fours_margin; /* further behind than this, no win by fours is looked for */
} Tuning;

static const Tuning BY_PATTERNS = {125, 490, 4, 48, 12, 0, 32, 36, 16000, 0, 16, 80, 40000};
static const Tuning BY_NETWORK = {125, 400, 4, 32, 14, 6, 32, 32, 40, 10, 8, 80, 1500};

static const Tuning *tuning_of(const SearchState *state)
{
    return state->network ? &BY_NETWORK : &BY_PATTERNS;
}

typedef struct {
    int depth;
    int alpha;
    int beta;
    bool defending; /* against an open three */
    int best;
    Point best_move;
} Node;

static int search(SearchState *state, int depth, int alpha, int beta);

static int guess(const SearchState *state)
{
    const int worth = state->network ? network_value(state->network, &state->position)
                                     : position_worth(&state->position) + TEMPO;

    return CLAMP(worth, -SCORE_GUESS_MAX, SCORE_GUESS_MAX);
}

/* Where hardly any of the likely cells is allowed, all that are come into question. */
static void keep_unbarred(const SearchState *state, PointSet *cells)
{
    enum { FEW = 8 };
    const Position *position = &state->position;
    PointSet allowed = {0};
    int kept = 0;

    for (Cell cell = 0; cell < rules_cell_count(&position->rules); cell++)
        if (position->marks[cell] == SIDE_NONE && !state->effort.barred[cell])
            point_set_add(&allowed, point_of(&position->rules, cell));
    for (int row = 0; row < position->rules.rows; row++)
        kept += __builtin_popcount(cells->rows[row] &= allowed.rows[row]);
    if (kept < FEW)
        *cells = allowed;
}

static MoveList *list_moves(SearchState *state, bool defending)
{
    const Position *position = &state->position;
    const int history_share = tuning_of(state)->history_share;
    PointSet cells;

    if (position_count(position, side_other(position->turn), THREAT_FIVE))
        cells = threats_blocks(position);
    else if (defending)
        position_defences(position,
                          position_find(position, side_other(position->turn), THREAT_OPEN_FOUR),
                          &cells);
    else
        position_near(position, &cells);
    if (position->search_ply == 0 && state->effort.barred)
        keep_unbarred(state, &cells);
    MoveList *list =
        state->network ? search_list_cells(state, &cells) : search_list(state, &cells, THREAT_NONE);
    if (state->network)
        network_order(state->network, position, list->moves, list->count);
    for (Move *move = list->moves; move < list->moves + list->count; move++)
        move->order_score =
            (int16_t)(move->order_score +
                      state->history[position->turn][move->point] * history_share / 256);
    return list;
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

/* Later moves are tried with less depth first, and with a window that only asks "is it better?".
 * `gap` is how far the move scores below the likeliest. */
static int try_move(SearchState *state, const Node *node, Point move, int index, int gap)
{
    const Position *position = &state->position;
    const Tuning *tuning = tuning_of(state);
    const Threat threat = position_shape(position, move, position->turn)->threat;
    const int alpha = MAX(node->alpha, node->best);
    const int depth =
        node->depth - (node->defending && threat < THREAT_FOUR ? tuning->defence_cost : MOVE);
    const int late = (log_of(index + 1) * (log_of(node->depth) - 2) * tuning->late_share +
                      gap * MOVE * tuning->unlikely_share / ORDER_A_LOGIT) /
                     16;
    const int cut = node->depth < 2 * MOVE   ? 0
                    : threat >= THREAT_THREE ? late * tuning->threat_share / 16
                                             : late;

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
    const int bonus = MIN(depth * depth / (2 * MOVE), HISTORY_MAX / 4);

    *history = (int16_t)(*history + bonus - *history * bonus / HISTORY_MAX);
}

static void try_moves(SearchState *state, Node *node, Point first)
{
    const Tuning *tuning = tuning_of(state);
    const int enough = (tuning->width + node->depth * tuning->width_share / MOVE) / 16;
    const int gap_max = (tuning->gap + node->depth * tuning->gap_share / MOVE) * ORDER_A_LOGIT / 16;
    MoveList *list = list_moves(state, node->defending);
    const int top = search_put_first(list, first);

    for (int i = 0; i < list->count && node->best < node->beta && !state->stopped; i++) {
        const Point move = i == 0 ? list->moves[0].point : search_pick(list, i);
        const int gap = top - list->moves[i].order_score;

        /* No position is given up as lost until every move has been tried. */
        if (i > 0 && (i >= enough || gap > gap_max) && node->best > -SCORE_DECIDED)
            break;
        const int score = try_move(state, node, move, i, gap);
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

static int search_moves(SearchState *state, Node *node, Point first)
{
    /* A position that no earlier round has come to is unlikely to matter. */
    if (first == POINT_NONE && node->depth >= 3 * MOVE)
        node->depth -= MOVE;
    try_moves(state, node, first);
    const Bound bound = node->best >= node->beta   ? BOUND_LOWER
                        : node->best > node->alpha ? BOUND_EXACT
                                                   : BOUND_UPPER;
    search_remember(state, 0,
                    (Entry){.score = (int16_t)node->best,
                            .move = (int16_t)node->best_move,
                            .depth = (int16_t)node->depth,
                            .bound = (uint8_t)bound});
    return node->best;
}

/* The answer to a four costs no depth. */
static int search_blocks(SearchState *state, int depth, int alpha, int beta)
{
    Point blocks[2];
    int best = -SCORE_WIN;

    for (int i = position_blocks(&state->position, blocks); i-- > 0 && best < beta;) {
        const int score = search_after(state, blocks[i], depth, MAX(alpha, best), beta);
        best = MAX(best, score);
    }
    return best;
}

static int search(SearchState *state, int depth, int alpha, int beta)
{
    const Position *position = &state->position;
    const Tuning *tuning = tuning_of(state);
    const Side other = side_other(position->turn);
    const int verdict = threats_verdict(position);

    if (verdict != 0 || position->empty == 0 || state->stopped)
        return verdict;
    if (position->search_ply >= SEARCH_PLY_MAX)
        return guess(state);
    if (position_count(position, other, THREAT_FIVE))
        return search_blocks(state, depth, alpha, beta);
    const Entry known = search_recall(state, 0);
    if (settles(&known, depth, alpha, beta))
        return known.score;

    const bool defending = position_count(position, other, THREAT_OPEN_FOUR) > 0;
    if (defending && depth > -MOVE / 2)
        return search_moves(state, &(Node){depth, alpha, beta, true, -SCORE_WIN, POINT_NONE},
                            known.move);
    const int worth = guess(state);
    const bool may_prune = depth > 0 && beta - alpha == 1 && ABS(beta) < SCORE_DECIDED;
    if (may_prune && worth - tuning->futile_margin * depth / MOVE >= beta)
        return worth;
    if (depth > 0 && !(may_prune && worth + tuning->hopeless_margin * depth / MOVE <= alpha))
        return search_moves(state, &(Node){depth, alpha, beta, false, -SCORE_WIN, POINT_NONE},
                            known.move);
    const int win =
        worth >= beta || worth < -tuning->fours_margin ? 0 : threats_win_by_fours(state);
    return win > 0 ? win : worth;
}

static void move_to_front(MoveList *list, int index)
{
    const Move move = list->moves[index];

    memmove(list->moves + 1, list->moves, (size_t)index * sizeof move);
    list->moves[0] = move;
}

/* The best move comes to the front, and one that is shown to lose leaves the list at once, unless
 * no other lasts longer. So the front is the move to play whenever time runs out. */
static void try_root_moves(SearchState *state, Node *root, MoveList *list, int top)
{
    for (int i = 0; i < list->count && root->best < root->beta; i++) {
        const Move move = list->moves[i];
        const int score = try_move(state, root, move.point, i, top - move.order_score);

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
static void search_round(SearchState *state, MoveList *list, int top, int depth, bool defending)
{
    int window = depth > 2 * MOVE ? tuning_of(state)->window : 2 * SCORE_WIN;

    for (int around = state->score;; window *= 3) {
        Node root = {depth,
                     MAX(around - window, -SCORE_WIN),
                     MIN(around + window, SCORE_WIN),
                     defending,
                     -SCORE_WIN,
                     POINT_NONE};

        try_root_moves(state, &root, list, top);
        if (state->stopped)
            return;
        around = state->score = list->count > 0 ? root.best : state->longest_loss;
        if ((root.best > root.alpha && root.best < root.beta) || ABS(state->score) >= SCORE_DECIDED)
            return;
    }
}

static Point deepen(SearchState *state, MoveList *list, bool defending)
{
    for (int i = 0; i < list->count; i++)
        search_pick(list, i);
    const int top = list->moves[0].order_score;
    state->longest_loss = -SCORE_WIN;
    state->longest_defence = list->moves[0].point;
    for (int depth = MOVE; depth <= MIN(DEPTH_MAX, (2 * state->position.empty + 1) * MOVE) &&
                           !state->stopped && ABS(state->score) < SCORE_DECIDED;
         depth += MOVE) {
        search_round(state, list, top, depth, defending);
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
    const Point open_four = position_find(position, me, THREAT_OPEN_FOUR);
    return open_four == POINT_NONE || position_is_forbidden(position, open_four) ? POINT_NONE
                                                                                 : open_four;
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
    const bool won = move != POINT_NONE || threats_win_by_threes(state, 0, &move) > 0;
    state->effort.nodes = nodes;
    state->effort.nodes_for_fours -= state->nodes;
    state->nodes = 0;
    search_allow(state, 0);
    state->score = won ? SCORE_DECIDED : state->score;
    return won ? move : POINT_NONE;
}

Point search_move(SearchState *state)
{
    const Position *position = &state->position;
    const bool defending =
        position_count(position, side_other(position->turn), THREAT_OPEN_FOUR) > 0;
    const bool is_free = !state->effort.barred;
    Point move = is_free ? find_forced_move(position) : POINT_NONE;

    state->score = threats_verdict(position);
    if (move == POINT_NONE && is_free && state->effort.nodes_for_fours > 0)
        move = find_any_win_by_fours(state);
    state->wins_by_fours = move != POINT_NONE && state->score >= SCORE_DECIDED;
    if (move == POINT_NONE && is_free)
        move = find_forced_win(state);
    if (move != POINT_NONE)
        return move;
    state->score = 0;
    MoveList *list = list_moves(state, defending);
    search_shuffle(state, list);
    return deepen(state, list, defending);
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
        ends = position_shape(position, move, position->turn)->threat == THREAT_FIVE;
        variation->moves[variation->length++] = point_cell(&position->rules, move);
        position_play(position, move);
    }
    while (position->search_ply > 0)
        position_undo(position);
}
