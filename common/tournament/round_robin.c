/* The circle method: all but one stand in a ring, and each round pairs them across another
 * diameter. */
#include "common/tournament/systems.h"

int round_robin_pair(int count, int round, Pairing *pairings)
{
    const int circle = systems_rounds(count);
    int paired = 0;

    if (count % 2 == 0)
        pairings[paired++] = round % 2 ? (Pairing){circle, round} : (Pairing){round, circle};
    for (int step = 1; step <= circle / 2; step++) {
        const int ahead = (round + step) % circle;
        const int behind = (round + circle - step) % circle;

        pairings[paired++] = step % 2 ? (Pairing){ahead, behind} : (Pairing){behind, ahead};
    }
    return paired;
}
