#include "server/pacer.h"

enum {
    WINDOW_MICROS = 8000,
    BUSY_READS = 64,       /* in a window */
    WORTHWHILE_READS = 16, /* in one wait */
    PLENTY_READS = 128,
    REST_MICROS = 200 * 1000,
};

static bool is_busy(Pacer *pacer, int64_t fresh, int64_t now)
{
    if (now - pacer->window_began > WINDOW_MICROS) {
        pacer->window_began = now;
        pacer->window_reads = 0;
    }
    pacer->window_reads += fresh;
    return pacer->window_reads >= BUSY_READS && now >= pacer->resting_until;
}

bool pacer_should_wait(Pacer *pacer, int64_t reads, int64_t now)
{
    const int64_t fresh = reads - pacer->reads;

    pacer->reads = reads;
    if (pacer->gathering && fresh < WORTHWHILE_READS) {
        pacer->gathering = false;
        pacer->resting_until = now + REST_MICROS;
    }
    pacer->gathering = is_busy(pacer, fresh, now) || pacer->gathering;
    return pacer->gathering && fresh < PLENTY_READS;
}
