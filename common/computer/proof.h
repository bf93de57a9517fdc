/* Proves forced wins, and counts their moves exactly. Each move of the attacker is a four, an open
 * three or the block of a four. Unlike the playing search in threats.c, it takes no shortcuts. It
 * is for the variants in which a line wins. */
#ifndef INAROW_COMMON_COMPUTER_PROOF_H
#define INAROW_COMMON_COMPUTER_PROOF_H

#include "common/computer/hard.h"

enum { PROOF_MOVES_MAX = VARIATION_MAX / 2 - 1 };

typedef struct {
    Cell move;
    int moves;     /* that the attacker needs, the five included; 0 if no win is proved */
    bool complete; /* the effort sufficed */
    bool hopeless; /* more moves would give no win either */
    int64_t nodes;
} Proof;

/* For the attacker, who is to move: the first win that it comes upon. */
Proof proof_any_win(Engine *engine, const Board *board, Goal goal, const Effort *effort);

/* The same, but the quickest that the effort allows it to find. */
Proof proof_quickest_win(Engine *engine, const Board *board, Goal goal, const Effort *effort);

/* For the defender, who is to move after any move of the attacker, even a quiet one: the defence
 * that lasts longest, among those that the effort lets it try. */
Proof proof_longest_defence(Engine *engine, const Board *board, Goal goal, const Effort *effort);

/* Plays out a win that has been proved, up to the five. Each defence gets that effort. */
void proof_play_out(Engine *engine, const Board *board, Goal goal, Cell first, const Effort *effort,
                    Variation *variation);

#endif
