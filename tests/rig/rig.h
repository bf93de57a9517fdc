/* The server's core in a made-up world: a clock that is set by hand, connections that are strings,
 * searches that end when told to, and the real store in memory, whose writes can be made to fail.
 */
#ifndef INAROW_TESTS_RIG_RIG_H
#define INAROW_TESTS_RIG_RIG_H

#include <sqlite3.h>

#include "common/base/rng.h"
#include "server/core/hub.h"
#include "server/net/line_reader.h"
#include "server/store/store.h"
#include "tests/rig/nodes.h"

typedef struct Rig Rig;

typedef struct {
    Rig *rig;
    Edge *edge;   /* that has its connection */
    Client *peer; /* NULL once it has been closed */
    GString *received;
    LineReader reader;
    Endpoint endpoint;
} RigClient;

typedef struct {
    Ticket ticket;
    Board *board;
    Millis budget;
    uint64_t owner;
} RigSearch;

struct Rig {
    Hub *hub;
    Nodes *nodes; /* NULL for one server */
    Store *store;
    Policy policy;
    Moment now;
    int64_t spare_bytes; /* on the disk */
    bool writes_fail;
    bool slow_store; /* it answers only in rig_answer_store() */
    GQueue store_calls;
    bool slow_jobs; /* they end only in rig_finish_job() */
    GQueue jobs;
    bool plain; /* no client has TLS */

    bool deliveries_lost; /* as when the server dies just after its commit */
    GPtrArray *clients;
    GArray *searches;
    Rng rng;
    char *uri;
    sqlite3 *db; /* keeps the database alive, and lets a test look into it */
};

/* The server's defaults. */
Policy rig_policy(void);
/* `dump` is SQL to fill the database with, or NULL. */
Rig *rig_new(const Policy *policy, const char *dump);
/* From now on there are several servers. Their connections outlive a crash of the owner. */
void rig_add_nodes(Rig *rig);
void rig_free(Rig *rig);
/* The server dies without a word and starts again. */
void rig_crash(Rig *rig);

/* The client is at 10.0.0.ADDRESS. From address 0 it is trusted. */
RigClient *rig_connect(Rig *rig, uint8_t address);
RigClient *rig_connect_as(Rig *rig, uint8_t address, Role role);
void rig_send(RigClient *client, const char *bytes, size_t length);
void rig_end_input(RigClient *client);
/* For a client that has been closed. */
void rig_forget(RigClient *client);
/* Its next whole line, as a new string, or NULL. */
char *rig_take_line(RigClient *client);

void rig_pass(Rig *rig);
/* Makes passes until none is due. */
void rig_run(Rig *rig);
/* Lets time go by, with a pass whenever one is due. */
void rig_advance(Rig *rig, Millis span);
/* Ends the search with a random move. */
void rig_finish_search(Rig *rig, guint index);
/* The oldest. */
void rig_finish_job(Rig *rig);
/* Gives the answer to one of the calls that a slow store has had. */
void rig_answer_store(Rig *rig, guint index);
/* Whether no peer, game, deadline, room or address is left in memory. */
bool rig_is_empty(const Rig *rig);

#endif
