/* All that any peer has been told about any game, which nothing later may contradict. */
#ifndef INAROW_TESTS_SIM_HISTORY_H
#define INAROW_TESTS_SIM_HISTORY_H

#include "common/protocol/message.h"

typedef struct History History;

History *history_new(void);
void history_free(History *history);

/* Also checks that the board is legal. */
void history_note_state(History *history, const State *state);
void history_note_record(History *history, const Record *record);
/* Messages of one pass reach different peers in no fixed order. Those of the next must be newer. */
void history_end_pass(History *history);
/* The ids of the games that have been told of since the last call, or still ran then. */
GPtrArray *history_take_recent(History *history);

/* Prints the seed and the step, and exits. */
G_GNUC_NORETURN void sim_fail(const char *format, ...) G_GNUC_PRINTF(1, 2);

#endif
