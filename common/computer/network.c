#include "common/computer/network.h"

/* Channels and the weights of moves are whole numbers of these parts. */
enum {
    CHANNEL_UNIT = 128,
    POLICY_UNIT = 256,
    CHANNEL_LIMIT = (int)CHANNEL_MAX * CHANNEL_UNIT,
    SIZE_MIN = 9
};

#define KERNEL static inline __attribute__((always_inline))

typedef struct {
    int16_t of[CHANNELS];
} Channels;

struct Network {
    Channels embeddings[WINDOWS]; /* each is worked out on first use */
    Channels cells[POINTS][2];    /* by side, before they are clipped */
    int32_t pool[2][CHANNELS];    /* their sums after clipping, less those of an empty board */
    float hidden[HEAD_HIDDEN];
    Weights weights;
    Windows windows;
    bool embedded[WINDOWS];
    Point played[SEARCH_PLY_MAX + 1]; /* since the real board */
    int ply;
    Side first;
    bool has_avx2;
};

bool network_knows(const Rules *rules)
{
    return rules->k == GOMOKU_K && !rules_variant(rules)->line_loses &&
           MIN(rules->rows, rules->cols) >= SIZE_MIN;
}

Network *network_new(void)
{
    Network *network = g_new0(Network, 1);

    weights_load(&network->weights);
#ifdef __x86_64__
    network->has_avx2 = __builtin_cpu_supports("avx2");
#endif
    return network;
}

static Channels quantise(const float *values)
{
    Channels channels;

    for (int i = 0; i < CHANNELS; i++) {
        const float scaled = CLAMP(values[i] * CHANNEL_UNIT, -INT16_MAX / 8.0F, INT16_MAX / 8.0F);
        channels.of[i] = (int16_t)(scaled + (scaled < 0 ? -0.5F : 0.5F));
    }
    return channels;
}

static __attribute__((noinline)) void embed(Network *network, WindowId id)
{
    const WindowInputs inputs = windows_inputs(id);
    float hidden[2][WINDOW_HIDDEN];
    float channels[CHANNELS];

    weights_embed(&network->weights.layers, &inputs, hidden, channels);
    network->embeddings[id] = quantise(channels);
    network->embedded[id] = true;
}

KERNEL int16_t clip(int16_t value)
{
    const int16_t positive = (int16_t)MAX(value, 0);

    return (int16_t)MIN(positive, CHANNEL_LIMIT);
}

KERNEL void replace_window(int16_t *restrict cell, int16_t *restrict gain,
                           const int16_t *restrict old, const int16_t *restrict fresh)
{
    for (int i = 0; i < CHANNELS; i++) {
        const int16_t after = (int16_t)(cell[i] - old[i] + fresh[i]);

        gain[i] = (int16_t)(gain[i] + clip(after) - clip(cell[i]));
        cell[i] = after;
    }
}

KERNEL void change_stone(Network *network, Point point, Side side, int sign)
{
    Channels gains[2] = {0};

    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const CellWindow centre = network->windows.at[point][direction];
        const int stride = point_stride(direction);

        for (int distance = centre.behind - WINDOW_REACH; distance <= WINDOW_REACH - centre.ahead;
             distance++) {
            const Point at = point + distance * stride;
            CellWindow *window = &network->windows.at[at][direction];
            const CellWindow old = *window;

            windows_change(window, distance, side, sign);
            for (int view = 0; view < 2; view++) {
                if (G_UNLIKELY(!network->embedded[window->ids[view]]))
                    embed(network, window->ids[view]);
                replace_window(network->cells[at][view].of, gains[view].of,
                               network->embeddings[old.ids[view]].of,
                               network->embeddings[window->ids[view]].of);
            }
        }
    }
    for (int view = 0; view < 2; view++)
        for (int i = 0; i < CHANNELS; i++)
            network->pool[view][i] += gains[view].of[i];
}

void network_set(Network *network, const Board *board)
{
    const Channels bias = quantise(network->weights.layers.cell_bias);

    windows_clear(&network->windows, &board->rules);
    for (Point point = 0; point < board->rules.rows * STRIDE; point++)
        network->cells[point][SIDE_X] = network->cells[point][SIDE_O] = bias;
    memset(network->pool, 0, sizeof network->pool);
    network->ply = 0;
    network->first = board_next_stone(board);
    for (Cell cell = 0; cell < rules_cell_count(&board->rules); cell++)
        if (board->marks[cell] != SIDE_NONE)
            change_stone(network, point_of(&board->rules, cell), board->marks[cell], 1);
}

KERNEL void follow(Network *network, const Position *position)
{
    int shared = 0;

    while (shared < MIN(network->ply, position->search_ply) &&
           network->played[shared] == position->changes[shared].point)
        shared++;
    while (network->ply > shared) {
        network->ply--;
        change_stone(network, network->played[network->ply],
                     stone_after(network->first, network->ply), -1);
    }
    for (; network->ply < position->search_ply; network->ply++) {
        network->played[network->ply] = position->changes[network->ply].point;
        change_stone(network, network->played[network->ply],
                     stone_after(network->first, network->ply), 1);
    }
}

KERNEL const Head *head_for(const Network *network, const Position *position)
{
    return &network->weights.layers.heads[weights_head(&position->rules, position->turn)];
}

KERNEL int find_value(Network *network, const Position *position)
{
    const Head *head = head_for(network, position);
    float sums[2][HEAD_HIDDEN] = {0};
    float value = 0;

    follow(network, position);
    for (int i = 0; i < CHANNELS; i++) {
        weights_add(sums[0], head->in[i], (float)network->pool[position->turn][i], HEAD_HIDDEN);
        weights_add(sums[1], head->in[CHANNELS + i],
                    (float)network->pool[side_other(position->turn)][i], HEAD_HIDDEN);
    }
    for (int i = 0; i < HEAD_HIDDEN; i++) {
        const float sum = head->bias[i] + (sums[0][i] + sums[1][i]) * (POOL_SCALE / CHANNEL_UNIT);
        network->hidden[i] = MAX(sum, 0);
    }
    for (int i = 0; i < HEAD_HIDDEN; i++)
        value += head->value[i] * network->hidden[i];
    return (int)(value * SCORE_A_LOGIT);
}

KERNEL void find_order(Network *network, const Position *position, Move *moves, int count)
{
    float policy[FEATURES];
    int16_t factors[FEATURES];

    find_value(network, position);
    memcpy(policy, head_for(network, position)->policy, sizeof policy);
    for (int i = 0; i < HEAD_HIDDEN; i++)
        if (network->hidden[i] > 0)
            weights_add(policy, network->weights.layers.policy[i], network->hidden[i], FEATURES);
    for (int i = 0; i < FEATURES; i++)
        factors[i] = (int16_t)(int32_t)(policy[i] * POLICY_UNIT);
    for (Move *move = moves; move < moves + count; move++) {
        const int16_t *mine = network->cells[move->point][position->turn].of;
        const int16_t *theirs = network->cells[move->point][side_other(position->turn)].of;
        int32_t sum = 0;

        for (int i = 0; i < CHANNELS; i++)
            sum += clip(mine[i]) * factors[i] + clip(theirs[i]) * factors[CHANNELS + i];
        sum /= CHANNEL_UNIT * POLICY_UNIT / ORDER_A_LOGIT;
        move->order_score = (int16_t)CLAMP(sum, INT16_MIN / 4, INT16_MAX / 4);
    }
}

/* The same code is compiled a second time, for processors with wider vectors. */
#ifdef __x86_64__
#define WIDE __attribute__((target("avx2")))
#else
#define WIDE
#endif

static WIDE int find_value_wide(Network *network, const Position *position)
{
    return find_value(network, position);
}

static WIDE void find_order_wide(Network *network, const Position *position, Move *moves, int count)
{
    find_order(network, position, moves, count);
}

int network_value(Network *network, const Position *position)
{
    return network->has_avx2 ? find_value_wide(network, position) : find_value(network, position);
}

void network_order(Network *network, const Position *position, Move *moves, int count)
{
    if (network->has_avx2)
        find_order_wide(network, position, moves, count);
    else
        find_order(network, position, moves, count);
}
