/* The front door of the core: a state machine without sockets, files, clock or randomness. Its
 * inputs greet a connection or note that there is work. hub_pass() does that work, stores what
 * changed, and only then speaks. */
#ifndef INAROW_SERVER_CORE_HUB_H
#define INAROW_SERVER_CORE_HUB_H

#include "server/core/base/archive.h"
#include "server/core/base/policy.h"
#include "server/core/base/ports.h"
#include "server/core/base/stats.h"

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

/* A connection that is ready is greeted at once. A refused one is closed, and the answer is NULL.
 */
Peer *hub_connect(Hub *hub, const Arrival *arrival);
/* Its transport may have more input. */
void hub_wake(Hub *hub, Peer *peer);
void hub_hang_up(Hub *hub, Peer *peer);
/* While a peer is far behind with reading, its requests wait. */
void hub_set_congested(Hub *hub, Peer *peer, bool congested);
/* Whether its address has used half of its connections. */
bool hub_is_crowded(const Hub *hub, const Peer *peer);
/* For a peer that was closed with output unsent, once that is over. */
void hub_forget(Hub *hub, Peer *peer);
void hub_search_done(Hub *hub, const SearchResult *result);
void hub_hash_done(Hub *hub, const PasswordResult *result);
void hub_review_done(Hub *hub, uint64_t number, const Judgement *moves, int count);

/* For a peer whose connection is at another server; see RelayPorts. That server's hub notes the
 * session, and can tell the peer itself when the games are out of reach. JSON has a notice for the
 * start of a pause only. */
void hub_describe_session(const Peer *peer, GString *out);
void hub_note_session(Hub *hub, Peer *peer, const char *session);
void hub_tell_of_pause(Hub *hub, const Peer *peer, bool paused);
void hub_send_away(Hub *hub, Peer *peer);
/* HTTP and handshakes never reach the owner. So it gives relays its bans, unless they are still of
 * that edition, and they give it each address's work since the last time. */
bool hub_put_bans(const Hub *hub, uint64_t *edition, GString *out);
void hub_take_bans(Hub *hub, const char *lines, size_t length);
void hub_put_work(Hub *hub, GString *out);
void hub_take_work(Hub *hub, const char *lines, size_t length);

void hub_pass(Hub *hub, Moment now);
/* When, on the steady clock, a pass is due even if nothing comes in. It may be in the past. */
Millis hub_next_pass(const Hub *hub);

const HubStats *hub_stats(const Hub *hub);
void hub_count_refusal(Hub *hub, Refusal refusal);

#endif
