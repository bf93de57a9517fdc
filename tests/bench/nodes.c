/* The positions a second that the computer searches, with vector code and without. */
#include <stdio.h>
#include <stdlib.h>

#include "common/computer/hard.h"
#include "common/computer/search_state.h"
#include "tests/train/openings.h"

enum { OPENINGS = 20, NODES = 100000 };

int main(void)
{
    static const char *const names[] = {"the fastest code", "the portable code"};
    const Rules rules = {GOMOKU_SIZE, GOMOKU_SIZE, .k = GOMOKU_K};
    g_autoptr(Engine) judge = hard_new();
    g_autoptr(Engine) fastest = hard_new();
    g_autoptr(Engine) portable = hard_new_portable();
    Engine *const engines[] = {fastest, portable};
    int64_t nodes[2] = {0};
    int64_t micros[2] = {0};
    Rng rng = {1};

    for (int round = 0; round < OPENINGS; round++) {
        g_autoptr(Board) board = openings_make(judge, &rules, &(Effort){.nodes = 1000}, &rng);

        for (int i = 0; i < 2; i++) {
            const int64_t began = g_get_monotonic_time();

            hard_think(engines[i], board, &(Effort){.nodes = NODES}, &(Rng){1});
            micros[i] += g_get_monotonic_time() - began;
            nodes[i] += hard_search_state(engines[i])->nodes;
        }
    }
    for (int i = 0; i < 2; i++)
        printf("Nodes a second with %s: %.0f\n", names[i],
               1e6 * (double)nodes[i] / (double)micros[i]);
    return EXIT_SUCCESS;
}
