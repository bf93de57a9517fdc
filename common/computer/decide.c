#include "common/computer/decide.h"

#include <limits.h>
#include <stdlib.h>

#include "common/computer/opening_play.h"
#include "common/computer/simple.h"

static Take random_take(Due due, Rng *rng)
{
    for (;;) {
        const Take take = (Take)rng_below(rng, TAKES);

        if (due_offers(due, take))
            return take;
    }
}

GameEvent decide_random(const Board *board, Rng *rng)
{
    if (board->step->kind == STEP_CHOOSE)
        return game_event_of(GAME_EVENT_CHOICE, (int)random_take(board_due(board), rng));
    if (board->step->kind == STEP_DECLARE)
        return game_event_of(GAME_EVENT_DECLARE, 1 + rng_below(rng, board_due(board).count));
    return game_event_of(GAME_EVENT_STONE, simple_random_move(board, rng));
}

GameEvent decide_easy(const Board *board, Rng *rng)
{
    return board_is_free(board) ? game_event_of(GAME_EVENT_STONE, simple_easy_move(board, rng))
                                : opening_play_easy(board, rng);
}

GameEvent decide_hard(Engine *engine, const Board *board, const Effort *effort, Rng *rng)
{
    return board_is_free(board)
               ? game_event_of(GAME_EVENT_STONE, hard_think(engine, board, effort, rng).move)
               : opening_play_hard(engine, board, effort, rng);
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
