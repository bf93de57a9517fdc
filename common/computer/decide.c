#include "common/computer/decide.h"

#include <limits.h>
#include <stdlib.h>

#include "common/computer/glance.h"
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

/* A player who errs as people do. It sees only a short way ahead, and now and then not at all. */
typedef struct {
    int nodes;
    int lapses;       /* the moves in a hundred that it makes without a search */
    int carelessness; /* in those, as for glance_move(); AS_EASY to play as that level does */
} Skill;

enum { AS_EASY = -1 };

/* docs/bots.md has the measured gaps between them. */
static const Skill SKILLS[LEVEL_NONE] = {
    [LEVEL_EASY] = {0, 100, AS_EASY},
    [LEVEL_MEDIUM] = {100, 20, AS_EASY},
    [LEVEL_STRONG] = {1800, 2, AS_EASY},
    [LEVEL_1] = {0, 100, 100},
    {0, 100, 72},
    {0, 100, 39},
    {0, 100, 16},
    {65, 58, 10},
    {100, 25, 10},
    {165, 7, 5},
    {420, 3, 5},
    {1000, 1, 0},
    {2600, 0, 0},
    {6300, 0, 0},
};

bool decide_needs_search(Level level)
{
    return level != LEVEL_RANDOM && level != LEVEL_EASY;
}

GameEvent decide_at_level(Engine *engine, const Board *board, Level level, const Effort *effort,
                          Rng *rng)
{
    const Skill *skill = &SKILLS[level];

    if (level == LEVEL_RANDOM)
        return decide_random(board, rng);
    if (decide_takes_its_time(level))
        return decide_hard(engine, board, effort, rng);
    if (skill->lapses < 100 && rng_below(rng, 100) >= skill->lapses)
        return decide_hard(
            engine, board,
            &(Effort){skill->nodes, effort->should_stop, effort->context, .forgetful = true}, rng);
    if (skill->carelessness == AS_EASY || !board_is_free(board))
        return decide_easy(board, rng);
    return game_event_of(GAME_EVENT_STONE, glance_move(board, skill->carelessness, rng));
}
