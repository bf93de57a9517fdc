/* An arena pairs neighbours in the standings. */
#include <glib.h>
#include <string.h>

#include "common/tournament/matching.h"
#include "common/tournament/systems.h"

int arena_pair(const Contender *contenders, int count, bool anyone_else, Pairing *pairings)
{
    g_autofree uint8_t *barred = g_malloc0((size_t)count * (size_t)count + 1);
    g_autofree int *mates = g_new(int, count + 1);
    int paired = 0;

    for (int i = 0; i < count; i++) {
        const int last = contenders[i].last_opponent;

        mates[i] = UNMATCHED;
        if (last != BYE && (anyone_else || count > 2))
            barred[i * count + last] = barred[last * count + i] = true;
    }
    for (int i = 0; i < count; i++)
        for (int j = i + 1; j < count && mates[i] == UNMATCHED; j++)
            if (mates[j] == UNMATCHED && !barred[i * count + j]) {
                mates[i] = j;
                mates[j] = i;
            }
    matching_complete(barred, count, mates);
    for (int i = 0; i < count; i++)
        if (mates[i] > i)
            pairings[paired++] = systems_seat(contenders, i, mates[i]);
    return paired;
}
