#include "common/computer/network.h"

#include <string.h>

enum {
    SIZE_MIN = 9,
    HIDDEN_BITS = 8,
    SWAPS_MAX = DIRECTIONS * WINDOW_CELLS,
};

_Static_assert(1 << (CHANNEL_BITS + FACTOR_BITS - SCORE_SHIFT) == ORDER_A_LOGIT,
               "the scale of a move's score");

typedef struct {
    Layer first;
    Layer second;
    Layer policy;
    int16_t value[HEAD_HIDDEN];
} HeadLayers;

/* A stone, and what it takes to lift it again. */
typedef struct {
    Point point;
    Side side;
    int count;
    Swap swaps[SWAPS_MAX];
    Pool pool; /* after it */
} Frame;

struct Network {
    Channels embeddings[WINDOWS]; /* each is worked out on first use */
    CellSums cells[POINTS];
    Layer window_out;
    HeadLayers heads[HEADS];
    Frame frames[SEARCH_PLY_MAX + 2]; /* the real board, and each stone since */
    int ply;
    int16_t hidden[HEAD_HIDDEN];
    uint64_t hidden_hash; /* of the position that they belong to */
    Windows windows;
    bool embedded[WINDOWS];
    const Kernels *kernels;
};

bool network_knows(const Rules *rules)
{
    return rules->k == GOMOKU_K && !rules_variant(rules)->line_loses &&
           MIN(rules->rows, rules->cols) >= SIZE_MIN;
}

/* The layer's sizes and bounds are set. `weights` has a row for each input. */
static void fill_layer(Layer *layer, const void *weights, const int16_t *biases, int input_bits,
                       int output_bits)
{
    layer->shift = input_bits + WEIGHT_BITS - output_bits;
    for (int out = 0; out < layer->outputs; out++) {
        /* The added half makes the shift round to the nearest. */
        layer->biases[out] =
            (biases ? biases[out] * (1 << input_bits) : 0) + (1 << layer->shift) / 2;
        for (int in = 0; in < layer->inputs; in++)
            layer
                ->weights[(out / LAYER_BLOCK * layer->inputs + in) / 2][out % LAYER_BLOCK][in % 2] =
                ((const int16_t *)weights)[in * layer->outputs + out];
    }
}

static void fill_head(HeadLayers *layers, HeadKind kind)
{
    const int16_t *even = TRAINED.all + (WEIGHT_COUNT - HEADS * HEAD_WEIGHTS);
    union {
        int16_t all[HEAD_WEIGHTS];
        Head head;
    } sum;

    for (int i = 0; i < HEAD_WEIGHTS; i++)
        sum.all[i] = (int16_t)(even[i] + (kind == HEAD_EVEN ? 0 : even[kind * HEAD_WEIGHTS + i]));
    layers->first = (Layer){FEATURES, HEAD_HIDDEN, .max = INT16_MAX};
    layers->second = (Layer){HEAD_HIDDEN, HEAD_HIDDEN, .max = INT16_MAX};
    layers->policy = (Layer){HEAD_HIDDEN, FEATURES, .min = -INT8_MAX, .max = INT8_MAX};
    fill_layer(&layers->first, sum.head.first, sum.head.first_bias, POOL_BITS, HIDDEN_BITS);
    fill_layer(&layers->second, sum.head.second, sum.head.second_bias, HIDDEN_BITS, HIDDEN_BITS);
    fill_layer(&layers->policy, sum.head.policy, sum.head.policy_bias, HIDDEN_BITS, FACTOR_BITS);
    memcpy(layers->value, sum.head.value, sizeof layers->value);
}

Network *network_new(const Kernels *kernels)
{
    Network *network = large_new(sizeof *network);

    network->kernels = kernels;
    network->window_out =
        (Layer){WINDOW_HIDDEN, CHANNELS, .min = EMBEDDING_MIN, .max = EMBEDDING_MAX};
    fill_layer(&network->window_out, TRAINED.weights.window_out, NULL, WEIGHT_BITS, CHANNEL_BITS);
    for (HeadKind kind = 0; kind < HEADS; kind++)
        fill_head(&network->heads[kind], kind);
    return network;
}

/* A window is read both ways, so that its mirror image has the same channels. */
static __attribute__((noinline)) void embed(Network *network, WindowId id)
{
    const WindowInputs inputs = windows_inputs(id);
    int16_t hidden[WINDOW_HIDDEN] = {0};
    int16_t channels[CHANNELS];

    for (int way = 0; way < 2 && inputs.count > 0; way++) {
        int16_t units[WINDOW_HIDDEN];

        memcpy(units, TRAINED.weights.window_bias, sizeof units);
        for (int input = 0; input < inputs.count; input++)
            for (int i = 0; i < WINDOW_HIDDEN; i++)
                units[i] =
                    (int16_t)(units[i] + TRAINED.weights.window_in[inputs.set[way][input]][i]);
        for (int i = 0; i < WINDOW_HIDDEN; i++)
            hidden[i] = (int16_t)(hidden[i] + MAX(units[i], 0));
    }
    network->kernels->run_layer(&network->window_out, hidden, channels);
    for (int i = 0; i < CHANNELS; i++)
        network->embeddings[id].of[i] = (int8_t)channels[i];
    network->embedded[id] = true;
}

static inline Swap *change_line(Network *network, Point point, Side side, int direction, Swap *swap)
{
    const CellWindow centre = network->windows.at[point][direction];

    for (int distance = centre.behind - WINDOW_REACH; distance <= WINDOW_REACH - centre.ahead;
         distance++) {
        const Point at = point + distance * point_stride(direction);
        CellWindow *window = &network->windows.at[at][direction];
        const CellWindow old = *window;
        const CellWindow fresh = *window = windows_with_stone(old, distance, side);

        __builtin_prefetch(network->embeddings + fresh.ids[SIDE_X]);
        __builtin_prefetch(network->embeddings + fresh.ids[SIDE_O]);
        *swap++ = (Swap){{old.ids[0], old.ids[1]},
                         {fresh.ids[0], fresh.ids[1]},
                         (uint16_t)at,
                         (uint16_t)direction};
        if (G_UNLIKELY(!network->embedded[fresh.ids[SIDE_X]])) {
            embed(network, fresh.ids[SIDE_X]);
            embed(network, fresh.ids[SIDE_O]);
        }
    }
    return swap;
}

/* The frame's pool is the one before the stone. */
static void put_stone(Network *network, Frame *frame, Point point, Side side)
{
    Swap *end = frame->swaps;

#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTIONS; direction++)
        end = change_line(network, point, side, direction, end);
    frame->point = point;
    frame->side = side;
    frame->count = (int)(end - frame->swaps);
    network->kernels->apply(network->cells, network->embeddings, frame->swaps, frame->count,
                            &frame->pool);
}

static void lift_stone(Network *network, const Frame *frame)
{
    for (const Swap *swap = frame->swaps; swap < frame->swaps + frame->count; swap++)
        memcpy(network->windows.at[swap->point][swap->direction].ids, swap->old, sizeof swap->old);
    network->kernels->revert(network->cells, network->embeddings, frame->swaps, frame->count);
}

void network_set(Network *network, const Board *board)
{
    enum { PARTS = 1 << (WEIGHT_BITS - CHANNEL_BITS) };
    Channels bias;

    for (int i = 0; i < CHANNELS; i++)
        bias.of[i] = (int8_t)((TRAINED.weights.cell_bias[i] - PARTS / 2) / PARTS);
    windows_clear(&network->windows, &board->rules);
    for (Cell cell = 0; cell < rules_cell_count(&board->rules); cell++)
        network->cells[point_of(&board->rules, cell)] = (CellSums){{bias, bias}};
    network->frames[0].pool = (Pool){0};
    network->ply = 0;
    network->hidden_hash = 0;
    for (Cell cell = 0; cell < rules_cell_count(&board->rules); cell++)
        if (board->marks[cell] != SIDE_NONE)
            put_stone(network, network->frames, point_of(&board->rules, cell), board->marks[cell]);
}

static void follow(Network *network, const Position *position)
{
    int shared = 0;

    while (shared < MIN(network->ply, position->search_ply) &&
           network->frames[shared + 1].point == position->changes[shared].point &&
           network->frames[shared + 1].side == position->changes[shared].side)
        shared++;
    for (; network->ply > shared; network->ply--)
        lift_stone(network, &network->frames[network->ply]);
    while (network->ply < position->search_ply) {
        const Change *change = &position->changes[network->ply];
        Frame *frame = &network->frames[++network->ply];

        frame->pool = frame[-1].pool;
        put_stone(network, frame, change->point, change->side);
    }
}

/* Works out the hidden units that the value and the moves' scores share. */
static const HeadLayers *look(Network *network, const Position *position)
{
    const HeadLayers *head = &network->heads[weights_head(&position->rules, position->turn)];
    int16_t features[FEATURES];

    if (network->hidden_hash == position->tally.hash)
        return head;
    follow(network, position);
    const Pool *pool = &network->frames[network->ply].pool;
    memcpy(features, pool->views[position->turn], sizeof pool->views[0]);
    memcpy(features + CHANNELS, pool->views[side_other(position->turn)], sizeof pool->views[0]);
    network->kernels->run_layer(&head->first, features, network->hidden);
    network->hidden_hash = position->tally.hash;
    return head;
}

int network_value(Network *network, const Position *position)
{
    const HeadLayers *head = look(network, position);
    int16_t second[HEAD_HIDDEN];
    uint32_t sum = 0;

    network->kernels->run_layer(&head->second, network->hidden, second);
    for (int i = 0; i < HEAD_HIDDEN; i++)
        sum += (uint32_t)(second[i] * head->value[i]);
    return (int)((int64_t)(int32_t)sum * SCORE_A_LOGIT / (1 << (HIDDEN_BITS + WEIGHT_BITS)));
}

void network_order(Network *network, const Position *position, Move *moves, int count)
{
    const HeadLayers *head = look(network, position);
    int16_t policy[FEATURES];
    CellSums factors;

    network->kernels->run_layer(&head->policy, network->hidden, policy);
    for (int i = 0; i < CHANNELS; i++) {
        factors.views[position->turn].of[i] = (int8_t)policy[i];
        factors.views[side_other(position->turn)].of[i] = (int8_t)policy[CHANNELS + i];
    }
    network->kernels->score(network->cells, &factors, moves, count);
}
