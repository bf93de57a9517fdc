#include "common/computer/opening_play.h"

#include <stdlib.h>

#include "common/computer/simple.h"

enum { NEAR = 2, CANDIDATES = 10, NODES_A_CANDIDATE = 5000, NODES_A_PROPOSAL = 20000 };

typedef struct {
    Engine *engine;
    const Effort *effort;
    Rng *rng;
} Thinker;

/* Whoever places stones before a choice gets the worse colour, so they must be level. A first stone
 * that is free goes towards a corner, where beginning is worth least, and each other near an
 * earlier one. */
static Cell modest_stone(const Board *board, Rng *rng)
{
    const Rules *rules = &board->rules;

    if (board->ply == 0 && board->step->zone.kind == ZONE_ANYWHERE) {
        const int row = 1 + rules->rows / 6 + rng_below(rng, 2);
        const int col = 1 + rules->cols / 6 + rng_below(rng, 2);

        return rules_cell(rules, rng_below(rng, 2) ? row : rules->rows + 1 - row,
                          rng_below(rng, 2) ? col : rules->cols + 1 - col);
    }
    for (int tries = 0; board->ply > 0 && tries < CELLS_MAX; tries++) {
        const Spot near = rules_spot(rules, board->moves[rng_below(rng, board->ply)]);
        const int row = near.row - NEAR + rng_below(rng, 2 * NEAR + 1);
        const Cell cell = rules_cell(rules, row, near.col - NEAR + rng_below(rng, 2 * NEAR + 1));

        if (board_can_play(board, cell))
            return cell;
    }
    return simple_random_move(board, rng);
}

/* The stones of x that are in a line with the cell and close to it, with none of o between. */
static int count_partners(const Board *board, Cell cell)
{
    const Rules *rules = &board->rules;
    const Spot from = rules_spot(rules, cell);
    int count = 0;

    for (int way = 0; way < 2 * DIRECTIONS; way++) {
        const Step step = DIRECTION_STEPS[way / 2];

        for (int distance = 1; distance <= NEAR; distance++) {
            const int steps = way % 2 ? distance : -distance;
            const Cell next =
                rules_cell(rules, from.row + steps * step.rows, from.col + steps * step.cols);

            if (next == CELL_NONE || board->marks[next] == SIDE_O)
                break;
            count += board->marks[next] == SIDE_X;
        }
    }
    return count;
}

static bool x_has_pair(const Board *board)
{
    for (int ply = 0; ply < board->ply; ply += 2)
        if (count_partners(board, board->moves[ply]) > 0)
            return true;
    return false;
}

static Cell loneliest_proposal(const Board *board)
{
    Cell loneliest = board->proposed.cells[0];

    for (int i = 1; i < board->proposed.count; i++)
        if (count_partners(board, board->proposed.cells[i]) < count_partners(board, loneliest))
            loneliest = board->proposed.cells[i];
    return loneliest;
}

GameEvent opening_play_easy(const Board *board, Rng *rng)
{
    const Due due = board_due(board);

    if (due.kind == STEP_CHOOSE)
        return game_event_of(
            GAME_EVENT_CHOICE,
            x_has_pair(board) != rules_variant(&board->rules)->line_loses ? TAKE_X : TAKE_O);
    if (due.kind == STEP_DECLARE)
        return game_event_of(GAME_EVENT_DECLARE, x_has_pair(board) ? due.count : 1);
    if (due.kind == STEP_PICK)
        return game_event_of(GAME_EVENT_STONE, loneliest_proposal(board));
    return game_event_of(GAME_EVENT_STONE, board_is_settled(board) ? simple_easy_move(board, rng)
                                                                   : modest_stone(board, rng));
}

static bool is_out_of_time(const Thinker *thinker)
{
    return thinker->effort->should_stop && thinker->effort->should_stop(thinker->effort->context);
}

/* One of CANDIDATES searches that make up a decision. */
static Effort brief_effort(const Thinker *thinker)
{
    Effort brief = *thinker->effort;

    brief.nodes = brief.nodes > 0 ? brief.nodes / CANDIDATES + 1 : NODES_A_CANDIDATE;
    return brief;
}

/* For the side that moves after a stone on this cell. */
static int score_after(const Thinker *thinker, const Board *board, Cell cell)
{
    const Effort brief = brief_effort(thinker);
    g_autoptr(Board) trial = board_copy(board);

    board_play(trial, cell);
    return hard_think(thinker->engine, trial, &brief, thinker->rng).score;
}

/* The best of the cells that the step allows. */
static Verdict best_allowed(const Thinker *thinker, const Board *board, Effort effort)
{
    bool barred[CELLS_MAX];

    for (Cell cell = 0; cell < rules_cell_count(&board->rules); cell++) {
        barred[cell] = !board_can_play(board, cell);
        effort.barred = barred[cell] && board->marks[cell] == SIDE_NONE ? barred : effort.barred;
    }
    return hard_think(thinker->engine, board, &effort, thinker->rng);
}

/* Of some cells for the last stone before a choice, the one that leaves the least to choose. */
static Cell level_stone(const Thinker *thinker, const Board *board)
{
    Cell best = modest_stone(board, thinker->rng);
    int best_gap = INT_MAX;

    for (int i = 0; i < CANDIDATES && board->ply > 0; i++) {
        const Cell cell = modest_stone(board, thinker->rng);
        const int gap = abs(score_after(thinker, board, cell));

        if (is_out_of_time(thinker))
            break;
        if (gap < best_gap) {
            best = cell;
            best_gap = gap;
        }
    }
    return best;
}

static Cell worst_proposal(const Thinker *thinker, const Board *board)
{
    Cell worst = loneliest_proposal(board);
    int own_best = INT_MIN;

    /* Later proposals are the likelier to be weak, so they come first. */
    for (int i = board->proposed.count; i-- > 0;) {
        const int score = score_after(thinker, board, board->proposed.cells[i]);

        if (is_out_of_time(thinker))
            break;
        if (score > own_best) {
            own_best = score;
            worst = board->proposed.cells[i];
        }
    }
    return worst;
}

/* scores[n] becomes what x is left with if it must propose n + 1 cells. */
static void score_proposals(const Thinker *thinker, const Board *board, int count, int *scores)
{
    g_autoptr(Board) trial = board_copy(board);

    board_enter_step(trial, &(Due){STEP_PROPOSE, .left = count});
    for (int i = 0, score = INT_MAX; i < count; i++) {
        const Verdict verdict = best_allowed(thinker, trial, brief_effort(thinker));

        if (i == 0 || !is_out_of_time(thinker))
            score = MIN(score, verdict.score);
        scores[i] = score;
        board_play(trial, verdict.move);
    }
}

static int level_count(const Thinker *thinker, const Board *board, int most)
{
    int scores[PROPOSALS_MAX] = {0};
    int best = 0;

    score_proposals(thinker, board, most, scores);
    for (int i = 1; i < most; i++)
        best = abs(scores[i]) < abs(scores[best]) ? i : best;
    return best + 1;
}

static bool x_can_afford(const Thinker *thinker, const Board *board, int proposals)
{
    int scores[PROPOSALS_MAX] = {0};

    score_proposals(thinker, board, proposals, scores);
    return scores[proposals - 1] > 0;
}

static Take better_take(const Thinker *thinker, const Board *board)
{
    const Due due = board_due(board);
    const Side next = board_next_stone(board);
    const OpeningStep *other = &rules_opening(&board->rules)->steps[board->step->other_step];

    if (due.count > 0)
        return x_can_afford(thinker, board, due.count) ? TAKE_X : TAKE_O;
    if (other->kind == STEP_PROPOSE && x_can_afford(thinker, board, other->count))
        return board->step->other;
    return (Take)(hard_think(thinker->engine, board, thinker->effort, thinker->rng).score >= 0
                      ? next
                      : side_other(next));
}

static Cell choose_cell(const Thinker *thinker, const Board *board)
{
    Effort effort = *thinker->effort;

    if (board->step->kind == STEP_PICK)
        return worst_proposal(thinker, board);
    if (!board_is_settled(board) && board_due(board).left > 1)
        return modest_stone(board, thinker->rng);
    if (!board_is_settled(board))
        return level_stone(thinker, board);
    /* No one wants to wait for a whole move's time ten times in a row. */
    if (board->step->kind == STEP_PROPOSE && effort.nodes == 0)
        effort.nodes = NODES_A_PROPOSAL;
    return best_allowed(thinker, board, effort).move;
}

GameEvent opening_play_hard(Engine *engine, const Board *board, const Effort *effort, Rng *rng)
{
    const Thinker thinker = {engine, effort, rng};

    if (board->step->kind == STEP_CHOOSE)
        return game_event_of(GAME_EVENT_CHOICE, (int)better_take(&thinker, board));
    if (board->step->kind == STEP_DECLARE)
        return game_event_of(GAME_EVENT_DECLARE,
                             level_count(&thinker, board, board_due(board).count));
    return game_event_of(GAME_EVENT_STONE, choose_cell(&thinker, board));
}
