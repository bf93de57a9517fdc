#include "common/computer/review.h"

#include "common/computer/analysis.h"
#include "common/computer/solver.h"
#include "common/computer/tactic.h"

/* A long game gets fewer nodes a move, so that no review takes more than seconds. */
enum {
    NODES_IN_ALL = 500000,
    NODES_MIN = 500,
    NODES_MAX = 15000,
    FOURS_IN_ALL = 6000000, /* a board full of idle fours has more lines than anyone can try */
    FOURS_MIN = 5000,
    FOURS_MAX = 150000,
    SECOND_LOOK_FACTOR = 6,
    FORCED_PLIES_MAX = 8,
    EXPLAINING_STEPS = 2,
    MISTAKE_POINTS = 20
};

Review *review_new(const Board *board)
{
    Review *review = g_new0(Review, 1);

    review->board = board_copy(board);
    review->board->step = OPENING_RULES[OPENING_FREE].steps;
    review->fixed_ply = board->fixed_ply;
    review->count = board->ply;
    review->nodes_for_fours = FOURS_IN_ALL;
    review->nodes = CLAMP(NODES_IN_ALL / MAX(board->ply, 1), NODES_MIN, NODES_MAX);
    return review;
}

void review_free(Review *review)
{
    board_free(review->board);
    g_free(review);
}

/* A search gives no score for a forced move, so that is played, and the next is asked. */
static Verdict assess(Review *review, Engine *engine, int nodes, int plies_left)
{
    Board *board = review->board;

    if (board->outcome != BOARD_OPEN)
        return (Verdict){CELL_NONE, .score = board->outcome != BOARD_LINE ? 0
                                             : board_winner(board) == board_next_stone(board)
                                                 ? SCORE_WIN
                                                 : -SCORE_WIN};
    review->effort.nodes = nodes;
    review->effort.nodes_for_fours = CLAMP(review->nodes_for_fours, FOURS_MIN, FOURS_MAX);
    Verdict verdict = hard_think(engine, board, &review->effort, &review->rng);
    review->nodes_for_fours -= verdict.nodes_on_fours;
    if (verdict.score != 0 || plies_left == 0 ||
        rules_cell_count(&board->rules) <= SOLVER_CELLS_MAX)
        return verdict;
    board_play(board, verdict.move);
    verdict.score = -assess(review, engine, nodes, plies_left - 1).score;
    board_undo(board);
    return verdict;
}

static int percent(int score)
{
    return analysis_chance(score, SIDE_X);
}

/* Both scores are the mover's. */
static MoveVerdict fault_of(int before, int after)
{
    if (after <= -SCORE_DECIDED && before > -SCORE_DECIDED)
        return VERDICT_LOSING;
    if (before >= SCORE_DECIDED && after < SCORE_DECIDED)
        return VERDICT_MISSED_WIN;
    return percent(before) - percent(after) >= MISTAKE_POINTS ? VERDICT_MISTAKE : VERDICT_NONE;
}

/* A slower win, or a loss that was there already, may only have been out of sight. */
static void look_again(Review *review, Engine *engine, Cell played, Verdict *before, int *after)
{
    const MoveVerdict fault = fault_of(before->score, *after);

    if (fault == VERDICT_MISSED_WIN) {
        board_play(review->board, played);
        *after =
            -assess(review, engine, SECOND_LOOK_FACTOR * review->nodes, FORCED_PLIES_MAX).score;
        board_undo(review->board);
    } else if (fault != VERDICT_NONE) {
        *before = assess(review, engine, SECOND_LOOK_FACTOR * review->nodes, FORCED_PLIES_MAX);
    }
}

/* Whether the move passes up five in a row, or a win by fours for something that is no four. */
static bool lets_fours_go(Board *board, const Verdict *before, Cell played)
{
    const Side mover = board_next_stone(board);
    bool is_four = false;

    if (!before->by_fours || before->move == played ||
        (played != CELL_PASS && board_makes_line(board, played, mover)))
        return false;
    if (board_makes_line(board, before->move, mover))
        return true;
    board_play(board, played);
    for (Cell cell = 0; cell < rules_cell_count(&board->rules) && !is_four; cell++)
        is_four = board->marks[cell] == SIDE_NONE && board_makes_line(board, cell, mover);
    board_undo(board);
    return !is_four;
}

static AnalysisLine best_line(const Review *review, Engine *engine, const Board *board)
{
    g_autoptr(Analysis) analysis = analysis_new(board, 1);

    analysis->effort = (Effort){0, review->effort.should_stop, .context = review->effort.context};
    while (analysis->steps < EXPLAINING_STEPS && !analysis->best.final)
        analysis_step(analysis, engine);
    return analysis->best.lines[0];
}

/* Finds the win that the move has passed up or has allowed, or else what was better. */
static void explain(const Review *review, Engine *engine, Cell played, Judgement *judgement)
{
    g_autoptr(Board) board = board_copy(review->board);
    const bool is_reply = judgement->verdict != VERDICT_MISSED_WIN;
    Variation *line = &judgement->line;

    board_play(board, played);
    if (board->outcome != BOARD_OPEN && is_reply)
        return;
    if (!is_reply)
        board_undo(board);
    const AnalysisLine best = best_line(review, engine, board);
    if (best.winner == board_next_stone(board) && !is_reply && best.variation.moves[0] == played) {
        /* It passed up a win by fours for a quicker one. */
        *judgement =
            (Judgement){judgement->chance, played, VERDICT_NONE, .overlooked = TACTIC_NONE};
        return;
    }
    if (best.winner == board_next_stone(board)) {
        judgement->overlooked = tactic_of(board, &best);
        if (!is_reply)
            judgement->best = best.variation.moves[0];
    } else if (judgement->verdict != VERDICT_MISTAKE) {
        judgement->overlooked = TACTIC_FORCED_WIN;
    }
    if (is_reply)
        line->moves[line->length++] = played;
    for (int ply = 0; ply < best.variation.length && line->length < VARIATION_MAX; ply++)
        line->moves[line->length++] = best.variation.moves[ply];
}

bool review_step(Review *review, Engine *engine)
{
    Board *board = review->board;

    if (board->ply == 0)
        return true;
    if (!review->has_score)
        review->score = assess(review, engine, review->nodes, FORCED_PLIES_MAX).score;
    review->has_score = true;
    const Cell played = board->moves[board->ply - 1];
    int after = -review->score;
    board_undo(board);
    Verdict before = assess(review, engine, review->nodes, FORCED_PLIES_MAX);
    if (before.move != played)
        look_again(review, engine, played, &before, &after);
    const Cell found = before.move;
    const bool missed = lets_fours_go(board, &before, played);
    /* The searches do not count a decided game's moves exactly, so all wins are equal, and all
     * losses. */
    const bool is_as_good = MAX(after, -SCORE_DECIDED) >= MIN(before.score, SCORE_DECIDED);
    if (before.move == played || (!missed && is_as_good))
        before = (Verdict){played, .score = before.score >= SCORE_DECIDED ? before.score : after};
    after = before.move == played ? before.score : after;
    review->moves[board->ply] =
        (Judgement){percent(board_next_stone(board) == SIDE_X ? after : -after),
                    (Cell)(before.move == CELL_PASS ? found : before.move),
                    board->ply < review->fixed_ply     ? VERDICT_NONE
                    : missed && after > -SCORE_DECIDED ? VERDICT_MISSED_WIN
                                                       : fault_of(before.score, after),
                    .overlooked = TACTIC_NONE};
    if (review->moves[board->ply].verdict != VERDICT_NONE)
        explain(review, engine, played, &review->moves[board->ply]);
    review->score = before.score;
    return board->ply == 0;
}
