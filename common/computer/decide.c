#include "common/computer/decide.h"

#include <limits.h>
#include <stdlib.h>

#include "common/computer/simple.h"

enum { NEAR = 2, CANDIDATES = 10, NODES_A_CANDIDATE = 5000 };

static GameEvent stone(Cell cell)
{
    return (GameEvent){.kind = GAME_EVENT_STONE, .value = cell};
}

static GameEvent choice(Take take)
{
    return (GameEvent){.kind = GAME_EVENT_CHOICE, .value = (int16_t)take};
}

GameEvent decide_random(const Board *board, Rng *rng)
{
    if (board->step->kind == STEP_CHOOSE)
        return choice(
            (Take)rng_below(rng, due_offers(board_due(board), TAKE_MORE) ? TAKES : TAKE_MORE));
    return stone(simple_random_move(board, rng));
}

/* Whoever places the opening gets the worse colour, so it must be level. The first stone goes
 * towards a corner, where beginning is worth least, and each other near an earlier one. */
static Cell opening_stone(const Board *board, Rng *rng)
{
    const Rules *rules = &board->rules;

    if (board->ply == 0) {
        const int row = 1 + rules->rows / 6 + rng_below(rng, 2);
        const int col = 1 + rules->cols / 6 + rng_below(rng, 2);
        return rules_cell(rules, rng_below(rng, 2) ? row : rules->rows + 1 - row,
                          rng_below(rng, 2) ? col : rules->cols + 1 - col);
    }
    for (int tries = 0; tries < CELLS_MAX; tries++) {
        const Spot near = rules_spot(rules, board->moves[rng_below(rng, board->ply)]);
        const int row = near.row - NEAR + rng_below(rng, 2 * NEAR + 1);
        const Cell cell = rules_cell(rules, row, near.col - NEAR + rng_below(rng, 2 * NEAR + 1));
        if (board_can_play(board, cell))
            return cell;
    }
    return simple_random_move(board, rng);
}

/* Whether two stones of x are in a line, close together, with none of o between. */
static bool has_pair(const Board *board)
{
    const Rules *rules = &board->rules;

    for (int ply = 0; ply < board->ply; ply += 2) {
        const Spot from = rules_spot(rules, board->moves[ply]);
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            const Step step = DIRECTION_STEPS[direction];
            for (int distance = 1; distance <= NEAR; distance++) {
                const Cell cell = rules_cell(rules, from.row + distance * step.rows,
                                             from.col + distance * step.cols);
                if (cell == CELL_NONE || board->marks[cell] == SIDE_O)
                    break;
                if (board->marks[cell] == SIDE_X)
                    return true;
            }
        }
    }
    return false;
}

GameEvent decide_easy(const Board *board, Rng *rng)
{
    if (board->step->kind == STEP_CHOOSE)
        return choice(has_pair(board) != rules_variant(&board->rules)->line_loses ? TAKE_X
                                                                                  : TAKE_O);
    return stone(
        (Cell)(board_is_free(board) ? simple_easy_move(board, rng) : opening_stone(board, rng)));
}

/* Of some cells for the opening's last stone, the one that leaves the least to choose. */
static Cell level_stone(Engine *engine, const Board *board, const Effort *effort, Rng *rng)
{
    Effort brief = *effort;
    Cell best = opening_stone(board, rng);
    int best_gap = INT_MAX;

    brief.nodes = effort->nodes > 0 ? effort->nodes / CANDIDATES + 1 : NODES_A_CANDIDATE;

    for (int i = 0; i < CANDIDATES; i++) {
        g_autoptr(Board) trial = board_copy(board);
        const Cell cell = opening_stone(board, rng);

        board_play(trial, cell);
        const int gap = abs(hard_think(engine, trial, &brief, rng).score);
        if (effort->should_stop && effort->should_stop(effort->context))
            break;
        if (gap < best_gap) {
            best = cell;
            best_gap = gap;
        }
    }
    return best;
}

GameEvent decide_hard(Engine *engine, const Board *board, const Effort *effort, Rng *rng)
{
    if (board->step->kind == STEP_CHOOSE)
        return choice((Take)(hard_think(engine, board, effort, rng).score >= 0
                                 ? board_next_stone(board)
                                 : side_other(board_next_stone(board))));
    if (board_is_free(board))
        return stone(hard_think(engine, board, effort, rng).move);
    return stone((Cell)(board_due(board).left > 1 ? opening_stone(board, rng)
                                                  : level_stone(engine, board, effort, rng)));
}

const Skill SKILL_MEDIUM = {150, .lapses = 20};
const Skill SKILL_STRONG = {3000, .lapses = 2};

GameEvent decide_with_skill(Engine *engine, const Board *board, const Skill *skill, Rng *rng)
{
    if (rng_below(rng, 100) < skill->lapses)
        return decide_easy(board, rng);
    return decide_hard(
        engine, board,
        &(Effort){skill->nodes, skill->should_stop, skill->context, .forgetful = true}, rng);
}
