#include "common/computer/proof.h"

#include "common/computer/search_state.h"
#include "common/computer/simple.h"
#include "common/computer/threats.h"

/* In the table, `score` is the moves of a known win, and `depth` the most that are known to fail.
 */
static const uint64_t SALTS[] = {
    [WIN_BY_FOURS] = UINT64_C(0xa54ff53a5f1d36f1), [WIN_BY_THREES] = UINT64_C(0x510e527fade682d1)};

enum { ANY_LENGTH = PROOF_MOVES_MAX + 1, FOLLOW_UP_BONUS = 400, KILLER_BONUS = 3000 };

typedef struct {
    SearchState *state;
    Position *position;
    int64_t cuts; /* the lines that were given up for their length */
    Point killer; /* a first move that has won in a position like this one */
    Rng rng;
} Prover;

static int attack(Prover *prover, Goal goal, Point *move);

/* The answers to a four or an open three. NULL if the attacker has made neither. */
static MoveList *list_defences(Prover *prover, WinKind kind)
{
    const Position *position = prover->position;

    if (!position_count(position, side_other(position->turn), THREAT_FIVE) &&
        !(kind == WIN_BY_THREES && threats_must_defend(position)))
        return NULL;
    const PointSet cells = threats_candidates(position);
    return search_list(prover->state, &cells, THREAT_NONE);
}

/* The attacker's moves after this defence, or 0 if it holds. A foul holds nothing. */
static int beat(Prover *prover, Point defence, Goal goal)
{
    Point ignored;

    search_play(prover->state, defence);
    const int moves = prover->position->tally.fouled ? 1 : attack(prover, goal, &ignored);
    position_undo(prover->position);
    return moves;
}

static bool defender_escapes(const Position *position)
{
    return position_is_full(position) || position_count(position, position->turn, THREAT_FIVE) > 0;
}

/* The moves that the attacker needs against the best defence, or 0. */
static int defend(Prover *prover, Goal goal)
{
    MoveList *list = defender_escapes(prover->position) ? NULL : list_defences(prover, goal.kind);
    int slowest = list != NULL;

    for (int i = 0; slowest > 0 && i < list->count; i++) {
        const int moves = beat(prover, search_pick(list, i), goal);

        slowest = moves > 0 ? MAX(slowest, moves) : 0;
    }
    return slowest;
}

/* Threats that build on the attacker's last stone come first. */
static void order_attacks(Prover *prover, MoveList *list)
{
    const Position *position = prover->position;
    const int ply = position->search_ply;

    for (Move *move = list->moves; move < list->moves + list->count; move++) {
        const bool follows =
            ply >= 2 && position_in_line(position, position->changes[ply - 2].point, move->point);

        move->order_score = (int16_t)(move->order_score + (follows ? FOLLOW_UP_BONUS : 0) +
                                      (move->point == prover->killer ? KILLER_BONUS : 0));
    }
}

/* With two moves left only an open four wins, or a four whose block is a foul. */
static Threat weakest_attack(Prover *prover, Goal goal)
{
    const Position *position = prover->position;

    if (goal.moves > 2)
        return goal.kind == WIN_BY_THREES ? THREAT_THREE : THREAT_FOUR;
    prover->cuts++;
    return position_has_fouls(position, side_other(position->turn)) ? THREAT_FOUR
                                                                    : THREAT_OPEN_FOUR;
}

static MoveList *list_attacks(Prover *prover, Goal goal)
{
    const Position *position = prover->position;
    Threat min = weakest_attack(prover, goal);
    PointSet cells = position->tally.fours[position->turn];

    if (position_count(position, position->turn, THREAT_FIVE)) {
        min = THREAT_FIVE;
    } else if (position_count(position, side_other(position->turn), THREAT_FIVE)) {
        cells = threats_blocks(position);
        min = THREAT_NONE;
    } else if (min < THREAT_FOUR) {
        position_near(position, &cells);
    }
    if (position->search_ply == 0 && prover->state->effort.barred)
        search_drop_barred(prover->state, &cells);
    MoveList *list = search_list(prover->state, &cells, min);
    order_attacks(prover, list);
    return list;
}

static int try_attacks(Prover *prover, Goal goal, Point *move)
{
    Position *position = prover->position;
    MoveList *list = list_attacks(prover, goal);
    int rest = 0;

    for (int i = 0; i < list->count && rest == 0 && !prover->state->stopped; i++) {
        *move = search_pick(list, i);
        if (position_threat(position, *move, position->turn) == THREAT_FIVE)
            return 1;
        search_play(prover->state, *move);
        rest = position->tally.fouled ? 0 : defend(prover, (Goal){goal.kind, goal.moves - 1});
        position_undo(position);
    }
    return rest > 0 ? rest + 1 : 0;
}

/* The moves of a win within the goal, or 0. */
static int attack(Prover *prover, Goal goal, Point *move)
{
    SearchState *state = prover->state;
    const Position *position = prover->position;
    const bool is_restricted = position->search_ply == 0 && state->effort.barred;
    const int64_t cuts = prover->cuts;

    if (position_count(position, position->turn, THREAT_FIVE))
        return try_attacks(prover, goal, move);
    if (goal.moves < 2) {
        prover->cuts++;
        return 0;
    }
    if (is_restricted)
        return try_attacks(prover, goal, move);

    Entry known = search_recall(state, SALTS[goal.kind]);
    if (known.score > 0 && known.score <= goal.moves) {
        *move = known.move;
        return known.score;
    }
    if (known.depth >= goal.moves) {
        prover->cuts += known.depth != ANY_LENGTH;
        return 0;
    }
    const int moves = try_attacks(prover, goal, move);
    if (moves > 0)
        known = (Entry){.score = (int16_t)moves, .move = (int16_t)*move, .depth = known.depth};
    else
        known.depth = (int16_t)(prover->cuts == cuts ? ANY_LENGTH : goal.moves);
    known.bound = BOUND_EXACT;
    search_remember(state, SALTS[goal.kind], known);
    return moves;
}

static void begin(Prover *prover, Engine *engine, const Board *board, const Effort *effort)
{
    SearchState *state = hard_search_state(engine);
    Effort exact = *effort;

    exact.rigorous = true;
    *prover = (Prover){state, &state->position, .killer = POINT_NONE};
    search_state_begin(state, board, &exact, &prover->rng);
}

static Proof conclude(const Prover *prover, Point move, int moves)
{
    const bool complete = !prover->state->stopped;

    return (Proof){
        (Cell)(moves > 0 && move != POINT_NONE ? point_cell(&prover->position->rules, move)
                                               : CELL_NONE),
        moves, complete, complete && moves == 0 && prover->cuts == 0, prover->state->nodes};
}

Proof proof_any_win(Engine *engine, const Board *board, Goal goal, const Effort *effort)
{
    Prover prover;
    Point move = POINT_NONE;

    begin(&prover, engine, board, effort);
    const int moves = attack(&prover, goal, &move);
    return conclude(&prover, move, moves);
}

Proof proof_quickest_win(Engine *engine, const Board *board, Goal goal, const Effort *effort)
{
    Prover prover;
    Point best = POINT_NONE;
    Point move = POINT_NONE;
    int quickest = 0;

    begin(&prover, engine, board, effort);
    while (goal.moves > 0 && (goal.moves = attack(&prover, goal, &move)) > 0) {
        best = move;
        quickest = goal.moves--;
    }
    return conclude(&prover, best, quickest);
}

/* After a quiet move any cell may defend. NULL if the move threatens nothing. */
static MoveList *list_all_defences(Prover *prover, Goal goal)
{
    Position *position = prover->position;
    PointSet empty = {0};
    Point threat = POINT_NONE;

    position_pass(position);
    const bool threatens = attack(prover, goal, &threat) > 0;
    position_pass(position);
    if (!threatens)
        return NULL;
    for (int row = 0; row < position->rules.rows; row++)
        empty.rows[row] = position_empty_in_row(position, row);
    prover->killer = threat;
    MoveList *list = search_list(prover->state, &empty, THREAT_NONE);
    order_attacks(prover, list);
    return list;
}

/* The attacker's moves after the defence, if those are more than `known`; 0 if it holds. */
static int outlast(Prover *prover, Point defence, Goal goal, int known)
{
    int moves = 0;

    for (int found; goal.moves >= MAX(known, 1) && (found = beat(prover, defence, goal)) > 0;
         goal.moves = found - 1)
        moves = found;
    return moves;
}

Proof proof_longest_defence(Engine *engine, const Board *board, Goal goal, const Effort *effort)
{
    Prover prover;
    Point best = POINT_NONE;
    int longest = 0;

    begin(&prover, engine, board, effort);
    if (defender_escapes(prover.position))
        return conclude(&prover, POINT_NONE, 0);
    MoveList *list = list_defences(&prover, goal.kind);
    if (!list && !(list = list_all_defences(&prover, goal)))
        return conclude(&prover, POINT_NONE, 0);
    for (int i = 0; i < list->count; i++) {
        const Point defence = search_pick(list, i);

        if (position_is_forbidden(prover.position, defence) ||
            (longest > 0 && beat(&prover, defence, (Goal){goal.kind, longest}) > 0))
            continue;
        const int moves = outlast(&prover, defence, goal, longest + 1);
        if (moves == 0)
            return conclude(&prover, best, prover.state->stopped ? longest : 0);
        longest = moves;
        best = defence;
    }
    Proof proof = conclude(&prover, best, MAX(longest, 1));
    /* Nothing stops the five, so it makes the move that a person would. */
    if (best == POINT_NONE)
        proof.move = simple_easy_move(board, &prover.rng);
    return proof;
}

void proof_play_out(Engine *engine, const Board *board, Goal goal, Cell first, const Effort *effort,
                    Variation *variation)
{
    g_autoptr(Board) played = board_copy(board);

    variation->length = 0;
    for (Cell move = first; move != CELL_NONE;) {
        board_play(played, variation->moves[variation->length++] = move);
        if (played->outcome != BOARD_OPEN)
            return;
        const bool attacked = variation->length % 2 == 1;
        goal.moves -= attacked;
        move =
            (attacked ? proof_longest_defence : proof_any_win)(engine, played, goal, effort).move;
    }
}
