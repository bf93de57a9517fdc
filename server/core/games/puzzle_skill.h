/* Which puzzles suit a connection. Two that it solves at the first try raise the difficulty by one,
 * and one that it misses lowers it by one, so that it solves about two in three. */
#ifndef INAROW_SERVER_CORE_GAMES_PUZZLE_SKILL_H
#define INAROW_SERVER_CORE_GAMES_PUZZLE_SKILL_H

#include "common/rules/judgement.h"
#include "server/core/peers/peer.h"

enum { SKILL_A_DIFFICULTY = SKILL_MAX / DIFFICULTY_MAX };

static inline int puzzle_skill_difficulty(const Peer *peer)
{
    return 1 + peer->puzzle_skill / SKILL_A_DIFFICULTY;
}

static inline void puzzle_skill_choose(Peer *peer, int difficulty)
{
    if (difficulty != puzzle_skill_difficulty(peer))
        peer->puzzle_skill = (uint8_t)((difficulty - 1) * SKILL_A_DIFFICULTY);
}

static inline void puzzle_skill_count(Peer *peer, bool solved)
{
    const int skill = peer->puzzle_skill + (solved ? 1 : -SKILL_A_DIFFICULTY);

    peer->puzzle_skill = (uint8_t)CLAMP(skill, 0, SKILL_MAX - 1);
}

#endif
