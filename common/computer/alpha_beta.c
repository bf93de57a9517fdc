#include "common/computer/alpha_beta.h"

#include "common/computer/threats.h"

enum {
    TEMPO = 85, /* what it is worth to be the one to move, by the patterns */
    HISTORY_MAX = 2000,
    /* For a position in which all likely moves lose, while the others are untried. */
    SCORE_LIKELY_LOSS = -10 * SCORE_A_LOGIT,
};

static int search(SearchState *state, int depth, int alpha, int beta);

static int guess(const SearchState *state)
{
    const int worth = state->network ? network_value(state->network, &state->position)
                                     : position_worth(&state->position) + TEMPO;

    return CLAMP(worth, SCORE_LIKELY_LOSS + 1, -SCORE_LIKELY_LOSS - 1);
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

/* 16 times the logarithm to base 2, with straight lines between the powers. */
static int log_of(int number)
{
    const int whole = 31 - __builtin_clz((unsigned)number);

    return 16 * whole + (number << 4 >> whole & 15);
}

/* As for a softmax, but in whole numbers. */
static int find_spread(const MoveList *list, int likeliest)
{
    enum { A_HALVING = 44, /* ORDER_A_LOGIT times ln 2 */ BITS = 12 };
    static const int16_t quarters[] = {4096, 3444, 2896, 2435};
    int sum = 0;

    for (const Move *move = list->moves; move < list->moves + list->count; move++) {
        const unsigned below = (unsigned)(likeliest - move->order_score) / (A_HALVING / 4);

        sum += quarters[below % 4] >> MIN(below / 4, BITS + 1);
    }
    return sum > 0 ? (log_of(sum) - 16 * BITS) * A_HALVING / 16 : 0;
}

static Point last_move(const Position *position)
{
    return position->search_ply > 0 ? position->changes[position->search_ply - 1].point : 0;
}

MoveList *alpha_beta_list(SearchState *state, Node *node)
{
    const Position *position = &state->position;
    const Tuning *tuning = state->tuning;
    PointSet cells = threats_candidates(position);

    if (position->search_ply == 0 && state->effort.barred)
        keep_unbarred(state, &cells);
    MoveList *list =
        state->network ? search_list_cells(state, &cells) : search_list(state, &cells, THREAT_NONE);
    const Point killer = state->lessons.killers[position->search_ply];
    const Point answer = state->lessons.answers[position->turn][last_move(position)];
    const int16_t *history = state->lessons.history[position->turn];
    int likeliest = INT16_MIN;

    if (state->network)
        network_order(state->network, position, list->moves, list->count);
    for (Move *move = list->moves; move < list->moves + list->count; move++) {
        move->order_score =
            (int16_t)(move->order_score + history[move->point] * tuning->history_share / 256 +
                      (move->point == killer) * tuning->killer_bonus +
                      (move->point == answer) * tuning->answer_bonus);
        likeliest = MAX(likeliest, move->order_score);
    }
    node->likeliest = likeliest;
    node->spread = find_spread(list, likeliest);
    return list;
}

static int search_after(SearchState *state, Point move, int depth, int alpha, int beta)
{
    search_play(state, move);
    const int score = -search(state, depth, -beta, -alpha);
    position_undo(&state->position);
    return score;
}

/* 0 for a certain move, and ORDER_A_LOGIT more for each time that it is e times less likely. */
static int surprise_of(const Node *node, Move move)
{
    return MAX(node->likeliest + node->spread - move.order_score, 0);
}

static int shortfall_of(const Node *node)
{
    return CLAMP(MAX(node->alpha, node->best) - node->worth, -2 * SCORE_A_LOGIT, 2 * SCORE_A_LOGIT);
}

/* The depth that a move uses up. */
static int cost_of(const Tuning *tuning, const Node *node, Move move, Threat threat)
{
    const int certainty = MAX(ORDER_A_LOGIT - surprise_of(node, move), 0);
    const int cost = threat >= THREAT_FOUR
                         ? (node->defending ? tuning->delay_cost : tuning->four_cost)
                     : node->defending        ? tuning->defence_cost
                     : threat >= THREAT_THREE ? tuning->three_cost
                                              : MOVE;

    return MAX(cost - certainty * tuning->certain_refund / ORDER_A_LOGIT, 1);
}

/* The further depth that a later move goes without, until it has shown promise. */
static int cut_of(const Tuning *tuning, const Node *node, Move move, Threat threat, int index)
{
    const int cut = tuning->base_cut +
                    log_of(index + 1) * MAX(log_of(MAX(node->depth, 1)) - log_of(MOVE / 2), 0) *
                        tuning->late_cut / 4096 +
                    surprise_of(node, move) * tuning->unlikely_cut / (16 * ORDER_A_LOGIT) +
                    shortfall_of(node) * tuning->behind_cut / SCORE_A_LOGIT +
                    (node->beta - node->alpha > 1 ? tuning->wide_window_cut : 0);

    return MAX(threat >= THREAT_THREE ? cut * tuning->threat_share / 16 : cut, 0);
}

/* Later moves are tried with less depth first, and with a window that only asks "is it better?". */
int alpha_beta_try(SearchState *state, const Node *node, Move move, int index)
{
    const Position *position = &state->position;
    const Tuning *tuning = state->tuning;
    const Threat threat = position_threat(position, move.point, position->turn);
    const int alpha = MAX(node->alpha, node->best);
    const int depth = node->depth - cost_of(tuning, node, move, threat);

    if (index == 0)
        return search_after(state, move.point, depth, alpha, node->beta);
    const int cut = depth > 0 ? cut_of(tuning, node, move, threat, index) : 0;
    int score = search_after(state, move.point, depth - cut, alpha, alpha + 1);
    if (score > alpha && cut > 0 && score < SCORE_DECIDED)
        score = search_after(state, move.point, depth, alpha, alpha + 1);
    if (score > alpha && score < node->beta)
        score = search_after(state, move.point, depth, alpha, node->beta);
    return score;
}

static void note_in_history(int16_t *history, int bonus)
{
    *history = (int16_t)(*history + bonus - *history * ABS(bonus) / HISTORY_MAX);
}

/* The last of the moves tried was good enough, and the others were not. */
static void learn(SearchState *state, const Node *node, const MoveList *list, int tried)
{
    const Position *position = &state->position;
    const int bonus = MIN(node->depth * node->depth * 4 / (MOVE * MOVE) + 4, HISTORY_MAX / 4);

    for (int i = 0; i < tried; i++)
        note_in_history(&state->lessons.history[position->turn][list->moves[i].point],
                        i == tried - 1 ? bonus : -bonus / 2);
    state->lessons.answers[position->turn][last_move(position)] = (int16_t)node->best_move;
    if (!node->defending)
        state->lessons.killers[position->search_ply] = (int16_t)node->best_move;
}

typedef enum { OUTLOOK_FAIR, OUTLOOK_POOR, OUTLOOK_NONE } Outlook;

/* OUTLOOK_NONE holds for the moves after it too. */
static Outlook judge_move(const SearchState *state, const Node *node, Move move, int index)
{
    const Tuning *tuning = state->tuning;
    const Threat threat = position_threat(&state->position, move.point, state->position.turn);
    const int depth = MAX(node->depth, 0);
    const int excess = node->likeliest - move.order_score - tuning->gap -
                       depth * tuning->gap_step / MOVE +
                       shortfall_of(node) * tuning->gap_behind / SCORE_A_LOGIT;

    if (node->best <= SCORE_LIKELY_LOSS)
        return node->alpha >= SCORE_LIKELY_LOSS &&
                       index * 16 >= tuning->doubt + depth * tuning->doubt_step / MOVE
                   ? OUTLOOK_NONE
                   : OUTLOOK_FAIR;
    if (index * 16 >= tuning->width + depth * tuning->width_step / MOVE ||
        excess > MAX(0, MAX(tuning->gap_four, tuning->gap_three)))
        return OUTLOOK_NONE;
    return excess > (threat >= THREAT_FOUR    ? tuning->gap_four
                     : threat >= THREAT_THREE ? tuning->gap_three
                                              : 0)
               ? OUTLOOK_POOR
               : OUTLOOK_FAIR;
}

/* Returns how far it came in the list. */
static int try_moves(SearchState *state, Node *node, MoveList *list)
{
    int index = 0;

    for (; index < list->count && node->best < node->beta && !state->stopped; index++) {
        if (index > 0)
            search_pick(list, index);
        const Outlook outlook =
            index > 0 ? judge_move(state, node, list->moves[index], index) : OUTLOOK_FAIR;

        if (outlook != OUTLOOK_FAIR)
            node->best = MAX(node->best, SCORE_LIKELY_LOSS);
        if (outlook == OUTLOOK_NONE)
            break;
        const int score = outlook == OUTLOOK_POOR
                              ? -SCORE_WIN
                              : alpha_beta_try(state, node, list->moves[index], index);
        if (score > node->best && !state->stopped) {
            node->best = score;
            node->best_move = list->moves[index].point;
        }
    }
    return index;
}

static bool settles(const Entry *known, int depth, int alpha, int beta)
{
    const bool lower = known->bound == BOUND_LOWER || known->bound == BOUND_EXACT;
    const bool upper = known->bound == BOUND_UPPER || known->bound == BOUND_EXACT;
    const bool deep = known->depth >= depth;

    return (deep && lower && upper &&
            (ABS(known->score) != -SCORE_LIKELY_LOSS || beta - alpha == 1)) ||
           (lower && known->score >= beta && (deep || known->score >= SCORE_DECIDED)) ||
           (upper && known->score <= alpha && (deep || known->score <= -SCORE_DECIDED));
}

/* All cells near the stones lose, but an attack may also need one that lies further off. */
static void try_far_cells(SearchState *state, Node *node)
{
    const Position *position = &state->position;
    PointSet far;

    position_near(position, &far);
    for (int row = 0; row < position->rules.rows; row++)
        far.rows[row] ^= position_empty_in_row(position, row);
    const MoveList *list = search_list_cells(state, &far);
    for (int i = 0; i < list->count && node->best <= -SCORE_DECIDED && node->best < node->beta;
         i++) {
        const int score = search_after(state, list->moves[i].point, node->depth - MOVE,
                                       MAX(node->alpha, node->best), node->beta);

        if (state->stopped)
            return;
        /* Most likely the attack only needs more depth. */
        node->best = MAX(node->best, MIN(score, SCORE_LIKELY_LOSS));
    }
}

static void search_moves(SearchState *state, Node *node, Point first)
{
    MoveList *list = alpha_beta_list(state, node);

    /* A position that no earlier round has come to is unlikely to matter. */
    if (first == POINT_NONE && node->depth >= 3 * MOVE)
        node->depth -= state->tuning->unknown_cut;
    search_put_first(list, first);
    const int tried = try_moves(state, node, list);
    if (node->best >= node->beta && !state->stopped)
        learn(state, node, list, tried);
    if (state->effort.rigorous && node->best <= -SCORE_DECIDED && !node->defending)
        try_far_cells(state, node);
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

/* Sets the node's best score, if the position needs no search of its moves. */
static bool judge_at_a_glance(SearchState *state, Node *node)
{
    const Tuning *tuning = state->tuning;
    const bool may_prune = node->beta - node->alpha == 1 && ABS(node->beta) < -SCORE_LIKELY_LOSS;
    const int lead = node->worth - node->beta;
    const int futile = (node->defending ? tuning->futile_defending : tuning->futile_base) +
                       tuning->futile_step * node->depth / MOVE;
    const bool is_leaf = node->depth <= (node->defending ? -tuning->defence_floor : 0);

    if (may_prune && lead >= MAX(futile, 0)) {
        node->best = node->worth;
        return true;
    }
    if (is_leaf || (may_prune && !node->defending &&
                    -lead > tuning->hopeless_base + tuning->hopeless_step * node->depth / MOVE)) {
        const int win =
            lead >= 0 || node->worth < -tuning->fours_margin ? 0 : threats_win_by_fours(state);

        node->best = win > 0 ? win : node->worth;
        return true;
    }
    return false;
}

static int search(SearchState *state, int depth, int alpha, int beta)
{
    const Position *position = &state->position;
    const Side other = side_other(position->turn);
    const int verdict = threats_verdict(position);

    if (verdict != 0 || position_is_full(position) || state->stopped)
        return verdict;
    if (position->search_ply >= SEARCH_PLY_MAX)
        return guess(state);
    if (position_count(position, other, THREAT_FIVE))
        return search_blocks(state, depth, alpha, beta);
    Entry known = search_recall(state, 0);
    if (settles(&known, depth, alpha, beta))
        return known.score;

    const bool is_new = known.bound == BOUND_NONE;
    known.worth = (int16_t)(is_new ? guess(state) : known.worth);
    Node node = {
        depth, alpha, beta, threats_must_defend(position), known.worth, .best = -SCORE_WIN};
    if (!is_new && known.bound != BOUND_GUESS && ABS(known.score) < -SCORE_LIKELY_LOSS &&
        (known.bound == BOUND_EXACT || (known.bound == BOUND_LOWER) == (known.score > known.worth)))
        node.worth = known.score;
    if (judge_at_a_glance(state, &node)) {
        if (is_new)
            search_remember(
                state, 0, (Entry){.worth = known.worth, .move = POINT_NONE, .bound = BOUND_GUESS});
        return node.best;
    }
    search_moves(state, &node, known.move);
    const Bound bound = node.best >= beta   ? BOUND_LOWER
                        : node.best > alpha ? BOUND_EXACT
                                            : BOUND_UPPER;
    search_remember(state, 0,
                    (Entry){.score = (int16_t)node.best,
                            .move = (int16_t)(bound == BOUND_UPPER && known.move != POINT_NONE
                                                  ? known.move
                                                  : node.best_move),
                            .depth = (int16_t)node.depth,
                            .worth = known.worth,
                            .bound = (uint8_t)bound});
    return node.best;
}
