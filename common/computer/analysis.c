#include "common/computer/analysis.h"

#include "common/computer/proof.h"
#include "common/computer/score.h"
#include "common/computer/solver.h"

enum {
    FIRST_NODES = 1500,
    STEP_NODES = 12000, /* for all lines together */
    PROOF_NODES = 20000,
    PLAY_OUT_SHARE = 10, /* of those, for each defence in a line that is shown */
    FIRST_GOAL = 3,
    /* The prover tries only fours and threes. A win that it has not found in so many steps is more
     * likely to be found by the search, which then gets most of the nodes. */
    EARLY_STEPS = 4,
    LATE_PROOF_NODES = 3000,
    LATE_STEP_NODES = 30000,
};

static void restart_proofs(Analysis *analysis)
{
    const int moves = rules_variant(&analysis->board->rules)->line_loses ? 0 : FIRST_GOAL;

    for (WinKind kind = WIN_BY_FOURS; kind <= WIN_BY_THREES; kind++)
        analysis->goals[kind] = (Goal){kind, moves};
}

Analysis *analysis_new(const Board *board, int lines)
{
    Analysis *analysis = g_new(Analysis, 1);

    *analysis = (Analysis){board_copy(board), .wanted = lines};
    analysis->board->step = OPENING_RULES[OPENING_FREE].steps;
    analysis->board->trusts_moves = false;
    restart_proofs(analysis);
    return analysis;
}

void analysis_free(Analysis *analysis)
{
    board_free(analysis->board);
    g_free(analysis);
}

/* A score is too sure of itself: by tests/bench/calibration, this share of it comes true. */
#define SCORE_SHARE 0.8

int analysis_chance(int score, Side side)
{
    const int own = ABS(score) >= SCORE_DECIDED
                        ? 100 * (score > 0)
                        : CLAMP((int)lround(100 * score_chance((int)(SCORE_SHARE * score))), 1, 99);

    return side == SIDE_X ? own : 100 - own;
}

static int chance_of_winner(Side winner)
{
    return winner == SIDE_NONE ? 50 : 100 * (winner == SIDE_X);
}

/* Higher is better for that side: a quick win, a slow one, a guess, a slow loss, a quick one. */
static int worth_of(const AnalysisLine *line, Side side)
{
    const int decided = SCORE_WIN - line->plies;

    if (line->winner != SIDE_NONE)
        return line->winner == side ? decided : -decided;
    return side == SIDE_X ? line->chance : 100 - line->chance;
}

/* In its place among the lines. The worst drops out where there are too many. */
static void add_line(BestLines *best, const AnalysisLine *line, Side side, int wanted)
{
    int place = best->count;

    while (place > 0 && worth_of(&best->lines[place - 1], side) < worth_of(line, side))
        place--;
    if (place == wanted)
        return;
    best->count = MIN(best->count + 1, wanted);
    memmove(best->lines + place + 1, best->lines + place,
            (size_t)(best->count - place - 1) * sizeof *line);
    best->lines[place] = *line;
}

/* A small board is solved, so each move's result shows by playing it out. */
static void solve(Analysis *analysis, Engine *engine)
{
    for (Cell first = 0; first < rules_cell_count(&analysis->board->rules); first++) {
        g_autoptr(Board) board = board_copy(analysis->board);
        AnalysisLine line = {0};

        for (Cell move = first; board_can_play(board, move);) {
            board_play(board, line.variation.moves[line.variation.length++] = move);
            if (board->outcome == BOARD_OPEN)
                move = hard_think(engine, board, &(Effort){0}, &analysis->rng).move;
        }
        line.winner = board_winner(board);
        line.chance = chance_of_winner(line.winner);
        line.plies = line.variation.length;
        if (line.plies > 0)
            add_line(&analysis->best, &line, board_next_stone(analysis->board), analysis->wanted);
    }
    analysis->best.depth = SOLVER_CELLS_MAX;
    analysis->best.final = true;
}

/* Bars the illegal cells, and the first moves of these lines. False if no move is left. */
static bool bar_known_moves(const Board *board, const BestLines *best, int count, bool *barred)
{
    int left = -count;

    for (Cell cell = 0; cell < rules_cell_count(&board->rules); cell++)
        left += !(barred[cell] = !board_can_play(board, cell));
    for (int i = 0; i < count; i++)
        barred[best->lines[i].variation.moves[0]] = true;
    return left > 0;
}

static void add_win(Analysis *analysis, Engine *engine, Goal goal, Proof win, Effort effort)
{
    const Board *board = analysis->board;
    const Side side = board_next_stone(board);
    AnalysisLine line = {.chance = chance_of_winner(side), side};

    for (WinKind kind = goal.kind; kind <= WIN_BY_THREES && win.moves > 1; kind++) {
        const Proof quicker =
            proof_quickest_win(engine, board, (Goal){kind, win.moves - 1}, &effort);

        analysis->hasty |= !quicker.complete && quicker.nodes < PROOF_NODES;

        win = quicker.moves > 0 ? quicker : win;
        goal.kind = quicker.moves > 0 ? kind : goal.kind;
    }
    effort.nodes /= PLAY_OUT_SHARE;
    effort.barred = NULL;
    proof_play_out(engine, board, (Goal){goal.kind, win.moves}, win.move, &effort, &line.variation);
    analysis->hasty |=
        line.variation.length < 2 * win.moves - 1 && effort.nodes < PROOF_NODES / PLAY_OUT_SHARE;
    line.plies = 2 * win.moves - 1;
    analysis->best.count = analysis->proved++;
    add_line(&analysis->best, &line, side, analysis->wanted);
    restart_proofs(analysis);
}

/* Fours force every answer, so they are followed far at once. Threes branch, and go move by move.
 */
static int next_length(Goal goal)
{
    if (goal.moves == PROOF_MOVES_MAX)
        return 0;
    return MIN(goal.kind == WIN_BY_FOURS ? 2 * goal.moves : goal.moves + 1 + goal.moves / 6,
               PROOF_MOVES_MAX);
}

static bool find_further_win(Analysis *analysis, Engine *engine, Goal *goal, Effort effort)
{
    bool barred[CELLS_MAX];

    effort.barred = barred;
    bar_known_moves(analysis->board, &analysis->best, analysis->proved, barred);
    for (Effort rest = effort; goal->moves > 0 && rest.nodes > 0;) {
        const Proof proof = proof_any_win(engine, analysis->board, *goal, &rest);

        if (proof.moves > 0) {
            add_win(analysis, engine, *goal, proof, effort);
            return true;
        }
        if (!proof.complete)
            break;
        goal->moves = proof.hopeless ? 0 : next_length(*goal);
        rest.nodes -= proof.nodes;
    }
    return false;
}

static AnalysisLine line_of(Engine *engine, const Board *board, const Verdict *verdict)
{
    const Side side = board_next_stone(board);
    AnalysisLine line = {.chance = analysis_chance(verdict->score, side), SIDE_NONE};

    if (ABS(verdict->score) >= SCORE_DECIDED) {
        line.winner = verdict->score > 0 ? side : side_other(side);
        line.plies = SCORE_WIN - ABS(verdict->score);
    }
    hard_variation(engine, board, verdict->move, &line.variation);
    return line;
}

/* The lines that are no proved wins. They replace the last step's, unless those saw further. */
static void search_lines(Analysis *analysis, Engine *engine, Effort effort)
{
    const Board *board = analysis->board;
    BestLines best = analysis->best;
    bool barred[CELLS_MAX];

    best.count = analysis->proved;
    best.depth = best.count == analysis->wanted ? best.depth : VARIATION_MAX;
    best.final = true;
    effort.barred = barred;
    effort.rigorous = true;
    effort.nodes /= MAX(analysis->wanted - analysis->proved, 1);
    while (best.count < analysis->wanted && bar_known_moves(board, &best, best.count, barred)) {
        const Verdict verdict = hard_think(engine, board, &effort, &analysis->rng);
        const AnalysisLine line = line_of(engine, board, &verdict);

        add_line(&best, &line, board_next_stone(board), analysis->wanted);
        best.final &= line.winner != SIDE_NONE;
        best.depth = line.winner == SIDE_NONE ? MIN(best.depth, verdict.depth) : best.depth;
    }
    if (best.depth >= analysis->best.depth || best.count > analysis->best.count || best.final)
        analysis->best = best;
}

void analysis_step(Analysis *analysis, Engine *engine)
{
    const bool is_first = analysis->steps++ == 0;
    const bool is_late = analysis->steps > EARLY_STEPS && !analysis->hasty;
    Effort effort = is_first ? (Effort){0} : analysis->effort;

    if (rules_cell_count(&analysis->board->rules) <= SOLVER_CELLS_MAX) {
        solve(analysis, engine);
        return;
    }
    if (analysis->hasty) {
        analysis->proved = 0;
        analysis->hasty = false;
        restart_proofs(analysis);
    }
    effort.nodes = is_first ? FIRST_NODES : is_late ? LATE_PROOF_NODES : PROOF_NODES;
    for (Goal *goal = analysis->goals; goal < analysis->goals + G_N_ELEMENTS(analysis->goals);
         goal++)
        while (analysis->proved < analysis->wanted &&
               find_further_win(analysis, engine, goal, effort))
            continue;
    effort.nodes = is_first ? FIRST_NODES : is_late ? LATE_STEP_NODES : STEP_NODES;
    search_lines(analysis, engine, effort);
    analysis->best.final &= !analysis->hasty;
}
