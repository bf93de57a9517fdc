/* Evaluates positions of five in a row with the trained network. It follows a search lazily, so the
 * moves of a forced line cost it nothing. */
#ifndef INAROW_COMMON_COMPUTER_NETWORK_H
#define INAROW_COMMON_COMPUTER_NETWORK_H

#include "common/computer/kernels.h"

/* A move whose score is higher by this is e times as likely to be the best. */
enum { ORDER_A_LOGIT = 64 };

typedef struct Network Network;

bool network_knows(const Rules *rules);
/* To be freed with free(). */
Network *network_new(const Kernels *kernels);
void network_set(Network *network, const Board *board);

/* For the side to move, in a position that has been searched from that board. */
int network_value(Network *network, const Position *position);
/* Gives these moves their scores. */
void network_order(Network *network, const Position *position, Move *moves, int count);

#endif
