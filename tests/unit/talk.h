/* Conversations with the core. To keep tests readable, ' stands for " in every line and pattern. */
#ifndef INAROW_TESTS_UNIT_TALK_H
#define INAROW_TESTS_UNIT_TALK_H

#include "tests/rig/rig.h"
#include "tests/unit/suites.h"

/* The rig of the running test. */
extern Rig *rig;

typedef struct {
    RigClient *x;
    RigClient *o;
    char id[GAME_ID_SIZE];
    char tokens[2][TOKEN_SIZE];
} Pair;

void talk_set_up(void);
void talk_tear_down(void);
/* Puts changes to rig->policy in force. */
void talk_apply_policy(void);

/* A client that has been greeted, and gets JSON even for typed lines. */
RigClient *arrive(void);
RigClient *arrive_from(uint8_t address);
/* One that has registered an account. */
RigClient *member_from(uint8_t address, const char *name);
void drop(RigClient *client);
RigClient *send_line(RigClient *client, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The client's next line must fit the pattern; see pattern.h. */
#define expect(client, pattern) expect_at(__FILE__, __LINE__, client, pattern)
void expect_at(const char *file, int line, RigClient *client, const char *pattern);
/* All that it has yet to read must be these, such as "move chat": a state's event, or else a type.
 */
#define expect_only(client, kinds) expect_only_at(__FILE__, __LINE__, client, kinds)
RigClient *expect_only_at(const char *file, int line, RigClient *client, const char *kinds);
#define expect_nothing(client) expect_only(client, "")
/* With nothing left to read, sends the line and expects the reply. */
#define ask(client, pattern, ...) expect(send_line(expect_nothing(client), __VA_ARGS__), pattern)
/* Throws away what has come so far, where that is beside the point. */
RigClient *skip(RigClient *client);
/* A text field of the line that was last expected. */
const char *last_field(const char *key);

/* Two clients in a game that `play WORDS` has paired, with nothing left to read. */
Pair pair_up(const char *words);
/* Cells such as "11 22 33", played in turn from x on. Leaves nothing to read but the last states.
 */
void play_moves(const Pair *pair, const char *cells);

/* A new client that resumes that seat, and gets a reply that fits the pattern. */
RigClient *come_back(const Pair *pair, Side side, const char *pattern);
/* Deletes every finished game that may be deleted, and restarts. */
void prune_all(void);

#define X_WINS "11 21 12 22 13"

#endif
