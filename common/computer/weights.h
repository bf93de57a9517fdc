/* The shape of the network for five in a row, and its trained weights.
 *
 * A small perceptron turns each window into channels. A cell's are the sum over its four windows,
 * or 0 if that is less. Summed over the board for both sides, they feed a head, which gives the
 * chance of winning, and weighs each cell's channels into the score of a move there. */
#ifndef INAROW_COMMON_COMPUTER_WEIGHTS_H
#define INAROW_COMMON_COMPUTER_WEIGHTS_H

#include <glib.h>

#include "common/computer/windows.h"

enum { WINDOW_HIDDEN = 128, CHANNELS = 64, FEATURES = 2 * CHANNELS, HEAD_HIDDEN = 32 };

/* Each kind of number is a whole number of parts, with this many bits after the point. */
enum { WEIGHT_BITS = 10, CHANNEL_BITS = 4, POOL_BITS = 7, FACTOR_BITS = 5 };

/* In those parts. They keep a cell's sum within a byte, and an empty board at 0. */
enum { EMBEDDING_MIN = -24, EMBEDDING_MAX = 31, CELL_BIAS_MIN = -32, CELL_BIAS_MAX = 0 };

/* Rules that change what a line is worth have heads of their own, stored as differences from the
 * even one. */
typedef enum { HEAD_EVEN, HEAD_RESTRICTED, HEAD_UNRESTRICTED, HEAD_CLOSABLE, HEADS } HeadKind;

/* The fit uses the same shape with floats. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names of types */
#define DEFINE_WEIGHTS(Number, Head, Weights)                                                      \
    typedef struct {                                                                               \
        Number first[FEATURES][HEAD_HIDDEN]; /* the side to move's channels come first */          \
        Number first_bias[HEAD_HIDDEN];                                                            \
        Number second[HEAD_HIDDEN][HEAD_HIDDEN];                                                   \
        Number second_bias[HEAD_HIDDEN];                                                           \
        Number value[HEAD_HIDDEN];                                                                 \
        Number policy[HEAD_HIDDEN][FEATURES];                                                      \
        Number policy_bias[FEATURES];                                                              \
    } Head;                                                                                        \
    typedef struct {                                                                               \
        Number window_in[WINDOW_INPUTS][WINDOW_HIDDEN];                                            \
        Number window_bias[WINDOW_HIDDEN];                                                         \
        Number window_out[WINDOW_HIDDEN][CHANNELS];                                                \
        Number cell_bias[CHANNELS];                                                                \
        Head heads[HEADS];                                                                         \
    } Weights
/* NOLINTEND(bugprone-macro-parentheses) */

DEFINE_WEIGHTS(int16_t, Head, Weights);

enum {
    HEAD_WEIGHTS = sizeof(Head) / sizeof(int16_t),
    WEIGHT_COUNT = sizeof(Weights) / sizeof(int16_t)
};

typedef union {
    int16_t all[WEIGHT_COUNT];
    Weights weights;
} TrainedWeights;

extern const TrainedWeights TRAINED;

static inline HeadKind weights_head(const Rules *rules, Side turn)
{
    return rules_variant(rules)->needs_open_end ? HEAD_CLOSABLE
           : !rules_variant(rules)->foul        ? HEAD_EVEN
           : turn == SIDE_X                     ? HEAD_RESTRICTED
                                                : HEAD_UNRESTRICTED;
}

#endif
