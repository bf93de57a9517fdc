#include "common/computer/hard.h"

#include <stdlib.h>

#include "common/computer/misere.h"
#include "common/computer/search.h"
#include "common/computer/simple.h"
#include "common/computer/solver.h"

/* Each part is made when it is first needed. */
struct Engine {
    Solver *solver;
    SearchState *state;
    Network *network;
    const Kernels *kernels;
};

Engine *hard_new(void)
{
    Engine *engine = g_new0(Engine, 1);

    engine->kernels = kernels_fastest();
    return engine;
}

Engine *hard_new_portable(void)
{
    Engine *engine = hard_new();

    engine->kernels = &PORTABLE_KERNELS;
    return engine;
}

void hard_free(Engine *engine)
{
    g_free(engine->solver);
    free(engine->state);
    free(engine->network);
    g_free(engine);
}

SearchState *hard_search_state(Engine *engine)
{
    if (!engine->state)
        engine->state = search_state_new();
    return engine->state;
}

static Cell near_centre(const Rules *rules, Rng *rng)
{
    const int play = MIN(rules->rows, rules->cols) >= GOMOKU_SIZE ? 1 : 0;
    const int row = (rules->rows + 1 + rng_below(rng, 2)) / 2 - play + rng_below(rng, 2 * play + 1);
    const int col = (rules->cols + 1 + rng_below(rng, 2)) / 2 - play + rng_below(rng, 2 * play + 1);

    return rules_cell(rules, row, col);
}

static Network *network_for(Engine *engine, const Board *board)
{
    if (!network_knows(&board->rules))
        return NULL;
    if (!engine->network)
        engine->network = network_new(engine->kernels);
    network_set(engine->network, board);
    return engine->network;
}

static Cell think(Engine *engine, const Board *board, const Effort *effort, Rng *rng,
                  Verdict *verdict)
{
    const bool misere = rules_variant(&board->rules)->line_loses;

    if (rules_cell_count(&board->rules) <= SOLVER_CELLS_MAX) {
        if (!engine->solver)
            engine->solver = solver_new();
        const Cell cell = solver_move(engine->solver, board, rng, &verdict->score);
        verdict->score = verdict->score > 0 ? SCORE_WIN : verdict->score < 0 ? -SCORE_WIN : 0;
        return cell;
    }
    hard_search_state(engine)->network = effort->untrained ? NULL : network_for(engine, board);
    search_state_begin(engine->state, board, effort, rng);
    if (board->stones == 0 && !misere && !effort->barred)
        return near_centre(&board->rules, rng);
    const Point best = misere ? misere_move(engine->state) : search_move(engine->state);
    verdict->score = engine->state->score;
    verdict->depth = engine->state->depth;
    verdict->by_fours = !misere && engine->state->wins_by_fours;
    verdict->nodes_on_fours = effort->nodes_for_fours - engine->state->effort.nodes_for_fours;
    return point_cell(&board->rules, best);
}

Verdict hard_think(Engine *engine, const Board *board, const Effort *effort, Rng *rng)
{
    Verdict verdict = {0};

    verdict.move = think(engine, board, effort, rng, &verdict);
    /* Where only a forbidden stone would stop a line, any move is as good as another. */
    if (step_takes_cell(board->step->kind) && !board_can_play(board, verdict.move))
        verdict.move = simple_easy_move(board, rng);
    return verdict;
}

void hard_variation(Engine *engine, const Board *board, Cell move, Variation *variation)
{
    *variation = (Variation){1, {move}};
    if (rules_cell_count(&board->rules) > SOLVER_CELLS_MAX &&
        !rules_variant(&board->rules)->line_loses)
        search_variation(engine->state, point_of(&board->rules, move), variation);
}
