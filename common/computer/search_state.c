#include "common/computer/search_state.h"

#include <string.h>

enum { NODES_BETWEEN_LOOKS = 128, ORDER_NOISE = 6 };

SearchState *search_state_new(void)
{
    SearchState *state = large_new(sizeof *state);

    patterns_init(&state->position.patterns);
    return state;
}

void search_state_begin(SearchState *state, const Board *board, const Effort *effort, Rng *rng)
{
    state->effort = *effort;
    state->nodes = 0;
    state->score = state->depth = 0;
    state->position.exact_fouls = effort->rigorous;
    state->position.has_worth = !state->network;
    state->out_of_time = false;
    if (++state->age == 0)
        memset(state->table, 0, sizeof state->table);
    state->rng = rng;
    state->tuning = state->network ? &TUNING_BY_NETWORK : &TUNING_BY_PATTERNS;
    memset(&state->lessons, POINT_NONE, sizeof state->lessons);
    memset(state->lessons.history, 0, sizeof state->lessons.history);
    position_set(&state->position, board);
    search_allow(state, 0);
}

void search_allow(SearchState *state, int64_t nodes)
{
    const int64_t in_all = state->effort.nodes > 0 ? state->effort.nodes : INT64_MAX;

    state->nodes_max = nodes > 0 ? MIN(state->nodes + nodes, in_all) : in_all;
    state->stopped = state->out_of_time || state->nodes >= state->nodes_max;
}

static size_t slot_of(uint64_t hash)
{
    return hash >> (64 - TABLE_BITS);
}

void search_play(SearchState *state, Point point)
{
    const Effort *effort = &state->effort;

    __builtin_prefetch(state->table + slot_of(position_hash_after(&state->position, point)));
    position_play(&state->position, point);
    if (++state->nodes % NODES_BETWEEN_LOOKS == 0 && effort->should_stop &&
        effort->should_stop(effort->context))
        state->out_of_time = true;
    if (state->out_of_time || state->nodes >= state->nodes_max)
        state->stopped = true;
}

/* In the table, a win counts its moves from the position itself. */
static int16_t shift_decided(int score, int search_ply)
{
    return (int16_t)(score >= SCORE_DECIDED    ? score + search_ply
                     : score <= -SCORE_DECIDED ? score - search_ply
                                               : score);
}

Entry search_recall(const SearchState *state, uint64_t salt)
{
    const uint64_t hash = state->position.tally.hash ^ salt;
    Entry entry = state->table[slot_of(hash)];

    if (entry.check != (uint32_t)hash || entry.bound == BOUND_NONE ||
        (state->effort.forgetful && entry.age != state->age))
        return (Entry){.move = POINT_NONE, .depth = INT8_MIN};
    entry.score = shift_decided(entry.score, -state->position.search_ply);
    return entry;
}

void search_remember(SearchState *state, uint64_t salt, Entry entry)
{
    const uint64_t hash = state->position.tally.hash ^ salt;
    Entry *slot = &state->table[slot_of(hash)];

    if (state->stopped || (slot->check != (uint32_t)hash && slot->age == state->age &&
                           slot->depth > entry.depth + MOVE / 2))
        return;
    entry.check = (uint32_t)hash;
    entry.age = state->age;
    entry.score = shift_decided(entry.score, state->position.search_ply);
    *slot = entry;
}

void search_drop_barred(const SearchState *state, PointSet *cells)
{
    const Rules *rules = &state->position.rules;

    for (Cell cell = 0; cell < rules_cell_count(rules); cell++)
        if (state->effort.barred[cell])
            cells->rows[rules_row(rules, cell) - 1] &= ~(1U << (rules_col(rules, cell) - 1));
}

MoveList *search_list_cells(SearchState *state, const PointSet *cells)
{
    MoveList *list = &state->lists[state->position.search_ply];

    list->count = 0;
    for (int row = 0; row < state->position.rules.rows; row++)
        for (uint32_t rest = cells->rows[row]; rest; rest &= rest - 1)
            list->moves[list->count++].point = (int16_t)(row * STRIDE + __builtin_ctz(rest));
    return list;
}

MoveList *search_list(SearchState *state, const PointSet *cells, Threat min)
{
    const Position *position = &state->position;
    const Side me = position->turn;
    MoveList *list = &state->lists[position->search_ply];

    list->count = 0;
    for (int row = 0; row < position->rules.rows; row++) {
        for (uint32_t rest = cells->rows[row]; rest; rest &= rest - 1) {
            const Point point = row * STRIDE + __builtin_ctz(rest);
            if (position_threat(position, point, me) < min)
                continue;
            const int order_score = position_shape(position, point, me)->to_take +
                                    position_shape(position, point, side_other(me))->to_deny;
            list->moves[list->count++] = (Move){(int16_t)point, (int16_t)order_score};
        }
    }
    return list;
}

Point search_pick(MoveList *list, int index)
{
    /* With the place in its lower bits, a plain maximum finds the move, and needs no branch. */
    enum { PLACES = 1024 };
    int top = INT_MIN;

    for (int i = index; i < list->count; i++)
        top = MAX(top, list->moves[i].order_score * PLACES + PLACES - 1 - i);
    const int best = PLACES - 1 - (int)((unsigned)top % PLACES);
    const Move picked = list->moves[best];
    list->moves[best] = list->moves[index];
    list->moves[index] = picked;
    return picked.point;
}

void search_put_first(MoveList *list, Point first)
{
    for (int i = 0; i < list->count && first != POINT_NONE; i++) {
        const Move move = list->moves[i];

        if (move.point == first) {
            list->moves[i] = list->moves[0];
            list->moves[0] = move;
            return;
        }
    }
    if (list->count > 0)
        search_pick(list, 0);
}

void search_shuffle(SearchState *state, MoveList *list)
{
    for (int i = 0; i < list->count; i++) {
        const int other = rng_below(state->rng, i + 1);
        Move move = list->moves[i];

        move.order_score = (int16_t)(move.order_score - rng_below(state->rng, ORDER_NOISE));
        list->moves[i] = list->moves[other];
        list->moves[other] = move;
    }
}
