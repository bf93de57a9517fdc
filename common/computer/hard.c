#include "common/computer/hard.h"

#include "common/computer/misere.h"
#include "common/computer/search.h"
#include "common/computer/simple.h"
#include "common/computer/solver.h"

/* Each half is made when it is first needed. */
struct Engine {
    Solver *solver;
    SearchState *state;
};

Engine *hard_new(void)
{
    return g_new0(Engine, 1);
}

void hard_free(Engine *engine)
{
    g_free(engine->solver);
    g_free(engine->state);
    g_free(engine);
}

static Cell near_centre(const Rules *rules, Rng *rng)
{
    const int play = MIN(rules->rows, rules->cols) >= GOMOKU_SIZE ? 1 : 0;
    const int row = (rules->rows + 1 + rng_below(rng, 2)) / 2 - play + rng_below(rng, 2 * play + 1);
    const int col = (rules->cols + 1 + rng_below(rng, 2)) / 2 - play + rng_below(rng, 2 * play + 1);

    return rules_cell(rules, row, col);
}

static Cell think(Engine *engine, const Board *board, const Effort *effort, Rng *rng, int *score)
{
    const bool misere = rules_variant(&board->rules)->line_loses;

    if (rules_cell_count(&board->rules) <= SOLVER_CELLS_MAX) {
        if (!engine->solver)
            engine->solver = solver_new();
        return solver_move(engine->solver, board, rng, score);
    }
    if (!engine->state)
        engine->state = search_state_new();
    search_state_begin(engine->state, board, effort, rng);
    if (board->ply == 0 && !misere)
        return near_centre(&board->rules, rng);
    const Point best = misere ? misere_move(engine->state) : search_move(engine->state);
    *score = engine->state->score;
    return rules_cell(&board->rules, point_row(best) + 1, point_col(best) + 1);
}

Cell hard_move(Engine *engine, const Board *board, const Effort *effort, Rng *rng)
{
    const Cell cell = think(engine, board, effort, rng, &(int){0});

    /* Where only a forbidden stone would stop a line, any move is as good as another. */
    return (Cell)(board_can_play(board, cell) ? cell : simple_easy_move(board, rng));
}

int hard_score(Engine *engine, const Board *board, const Effort *effort, Rng *rng)
{
    int score = 0;

    think(engine, board, effort, rng, &score);
    return score;
}
