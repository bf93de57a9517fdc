/* The front door of the core: a state machine without sockets, files, clock or randomness.
 * Connections come through its edge, and only note that there is work. hub_pass() does that work,
 * stores what changed, and only then speaks. */
#ifndef INAROW_SERVER_CORE_HUB_H
#define INAROW_SERVER_CORE_HUB_H

#include "server/base/archive.h"
#include "server/base/policy.h"
#include "server/base/ports.h"
#include "server/base/stats.h"
#include "server/edge/edge.h"

typedef struct {
    Policy policy;
    Ports ports;
    Archive archive;
    uint64_t seed; /* for the computer's moves only */
    Moment now;
} HubSetup;

/* It is paused until it is opened. */
Hub *hub_new(const HubSetup *setup);
/* Takes over all that has been recovered. */
void hub_open(Hub *hub, Recovered *recovered, Moment now);
void hub_set_policy(Hub *hub, const Policy *policy);
/* For a store that has lost some of what it had: the next commit holds all that is live. */
void hub_store_again(Hub *hub);
/* Stores what it can, says bye, and closes every peer. Games stay as they are. No pass may follow.
 */
void hub_shut_down(Hub *hub);
/* Stores and says nothing. */
void hub_free(Hub *hub);

Edge *hub_edge(const Hub *hub);
void hub_job_done(Hub *hub, const JobResult *result);
/* For a client whose connection is at another server: the lines that restore it at the next owner.
 */
void hub_describe_session(const Client *client, GString *out);

/* The server that has this client's connection has been silent for so long, which must not cost
 * its player time. The clock stands for a moment more; if that server is `lost`, until the player
 * has had time to find another. */
void hub_excuse(Hub *hub, const Client *client, Millis silent, bool lost);

void hub_pass(Hub *hub, Moment now);
/* When, on the steady clock, a pass is due even if nothing comes in. It may be in the past. */
Millis hub_next_pass(const Hub *hub);

const HubStats *hub_stats(const Hub *hub);

#endif
