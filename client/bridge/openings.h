/* The positions that a match's games begin with. */
#ifndef INAROW_CLIENT_BRIDGE_OPENINGS_H
#define INAROW_CLIENT_BRIDGE_OPENINGS_H

#include "client/base/options.h"
#include "common/base/rng.h"
#include "common/rules/board.h"

/* A legal move near the centre. */
Cell openings_random_move(const Board *board, Rng *rng);
/* From a file of games in any format; of Board. NULL on an error.
 */
GPtrArray *openings_read(const Options *options, const Rules *rules, GError **error);
/* Of so many moves, or fewer if one of them would end the game. */
Board *openings_random(const Rules *rules, int plies, Rng *rng);

#endif
