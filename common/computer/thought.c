#include "common/computer/thought.h"

#include <string.h>

enum { NODES_BETWEEN_LOOKS = 128, URGE_NOISE = 6 };

Thought *thought_new(void)
{
    Thought *thought = g_new0(Thought, 1);

    patterns_init(&thought->position.patterns);
    return thought;
}

void thought_begin(Thought *thought, const Board *board, const Effort *effort, Rng *rng)
{
    thought->effort = *effort;
    thought->nodes = 0;
    thought->out_of_time = false;
    thought->age++;
    thought->rng = rng;
    memset(thought->history, 0, sizeof thought->history);
    position_set(&thought->position, board);
    thought_allow(thought, 0);
}

void thought_allow(Thought *thought, int64_t nodes)
{
    const int64_t in_all = thought->effort.nodes > 0 ? thought->effort.nodes : INT64_MAX;

    thought->nodes_most = nodes > 0 ? MIN(thought->nodes + nodes, in_all) : in_all;
    thought->stopped = thought->out_of_time || thought->nodes >= thought->nodes_most;
}

void thought_play(Thought *thought, Point point)
{
    const Effort *effort = &thought->effort;

    position_play(&thought->position, point);
    if (++thought->nodes % NODES_BETWEEN_LOOKS == 0 && effort->should_stop &&
        effort->should_stop(effort->context))
        thought->out_of_time = true;
    if (thought->out_of_time || thought->nodes >= thought->nodes_most)
        thought->stopped = true;
}

/* In the table, a win counts its moves from the position itself. */
static int16_t shift_decided(int score, int height)
{
    return (int16_t)(score >= SCORE_DECIDED    ? score + height
                     : score <= -SCORE_DECIDED ? score - height
                                               : score);
}

Entry thought_recall(const Thought *thought, uint64_t salt)
{
    const uint64_t hash = thought->position.tally.hash ^ salt;
    Entry entry = thought->table[hash >> (64 - TABLE_BITS)];

    if (entry.check != (uint32_t)hash || entry.bound == BOUND_NONE)
        return (Entry){.move = POINT_NONE, .depth = INT8_MIN};
    entry.score = shift_decided(entry.score, -thought->position.height);
    return entry;
}

void thought_remember(Thought *thought, uint64_t salt, Entry entry)
{
    const uint64_t hash = thought->position.tally.hash ^ salt;
    Entry *slot = &thought->table[hash >> (64 - TABLE_BITS)];

    if (thought->stopped || (slot->check != (uint32_t)hash && slot->age == thought->age &&
                             slot->depth > entry.depth + 2))
        return;
    entry.check = (uint32_t)hash;
    entry.age = thought->age;
    entry.score = shift_decided(entry.score, thought->position.height);
    *slot = entry;
}

MoveList *thought_list(Thought *thought, const PointSet *cells, Threat least, Point first)
{
    const Position *position = &thought->position;
    const Side me = position->turn;
    MoveList *list = &thought->lists[position->height];

    list->count = 0;
    for (int row = 0; row < position->rules.rows; row++) {
        for (uint32_t rest = cells->rows[row]; rest; rest &= rest - 1) {
            const Point point = row * STRIDE + __builtin_ctz(rest);
            const Shape *mine = position_shape(position, point, me);
            if (mine->threat < least)
                continue;
            const int urge = mine->to_take +
                             position_shape(position, point, side_other(me))->to_deny +
                             thought->history[me][point] / 16;
            list->moves[list->count++] =
                (Move){(int16_t)point, (int16_t)(point == first ? INT16_MAX : urge)};
        }
    }
    return list;
}

Point thought_pick(MoveList *list, int index)
{
    int best = index;

    for (int i = index + 1; i < list->count; i++)
        if (list->moves[i].urge > list->moves[best].urge)
            best = i;
    const Move picked = list->moves[best];
    list->moves[best] = list->moves[index];
    list->moves[index] = picked;
    return picked.point;
}

void thought_shuffle(Thought *thought, MoveList *list)
{
    for (int i = 0; i < list->count; i++) {
        const int other = rng_below(thought->rng, i + 1);
        Move move = list->moves[i];

        move.urge = (int16_t)(move.urge - rng_below(thought->rng, URGE_NOISE));
        list->moves[i] = list->moves[other];
        list->moves[other] = move;
    }
}
