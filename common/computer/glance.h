/* A player who does not look ahead, and who overlooks what beginners overlook. It plays within two
 * cells of another stone. */
#ifndef INAROW_COMMON_COMPUTER_GLANCE_H
#define INAROW_COMMON_COMPUTER_GLANCE_H

#include "common/base/rng.h"
#include "common/rules/board.h"

/* The higher its carelessness, from 0 to 100, the more often it is blind to the opponent's
 * diagonals and split lines, and the more it varies from the best move. The game must be open. */
Cell glance_move(const Board *board, int carelessness, Rng *rng);

#endif
