/* A connection, as the core knows it: its name, its game and its account. */
#ifndef INAROW_SERVER_CORE_PEERS_PEER_H
#define INAROW_SERVER_CORE_PEERS_PEER_H

#include "common/base/i18n.h"
#include "server/base/stored_rows.h"
#include "server/base/token.h"
#include "server/core/base/context.h"
#include "server/edge/origins.h"

/* Why a peer's next request has to wait. */
typedef enum __attribute__((packed)) {
    HOLD_NONE,
    HOLD_TIME,   /* for a budget; the request runs again at the peer's deadline */
    HOLD_JOB,    /* for a read or a job; the request runs again with the answer */
    HOLD_SEARCH, /* for a hint, which is the reply */
} Hold;

/* What a peer has only once it logs in, follows a tournament or asks for slow work. */
typedef struct {
    struct Account *account;
    const StoredAccount *stored; /* of that account */
    char key[KEY_LENGTH + 1];
    GList link;                  /* among the account's peers */
    struct Tournament *followed; /* only one that has not ended */
    GList follow_link;
    struct Entrant *entrant; /* in that */
    Token entry_token;
    struct Job *job;       /* that its request waits for, or has waited for */
    uint64_t puzzle_index; /* of its last puzzle among those of a difficulty, or 0 */
    char *held_id;         /* of the hint that it waits for */
} PeerExtras;

struct Peer {
    Client client;
    uint64_t number;
    char *name;         /* a GRefString; NULL for a guest who has given none */
    char *visitor;      /* a GRefString, or NULL; see visitors.h */
    PeerExtras *extras; /* or NULL */

    struct Game *game;
    union {
        Token token;      /* in a seat */
        GList watch_link; /* otherwise */
    };
    Side side;        /* SIDE_NONE for a watcher */
    bool owes_token;  /* its next state carries the token */
    bool shown_token; /* in the text form, in this game */
    bool owes_prompt;
    bool has_asked;

    struct Fetch *fetch;
    Millis active_at;
    Budget requests;
    Budget chat; /* as a watcher */
    Deadline deadline;
    uint16_t fed; /* as a watcher, the number of the next message in its game's feed */
    Hold hold;
    uint8_t puzzle_skill;      /* see puzzle_skill.h */
    bool logged_as_talker : 1; /* under this name, in this game */
    bool muted : 1;            /* it wants no challenges, and no chat but its own */
    bool deferred : 1;         /* its next request has run before, and is counted already */
    bool owes_state : 1;       /* as a watcher, it has missed one */
    bool moved_on : 1;         /* its restored session has led to a later game than it knew of */
    bool letters : 1;          /* it names cells so */
};

/* These are the edge's `create` and `forget`. */
Client *peer_create(void *hub);
void peer_forget(void *hub, Client *client);
/* Lifts its hold. */
void peer_release(Hub *hub, Peer *peer);

/* Its account's, or else its own. */
const char *peer_name(const Peer *peer);
Identity peer_identity(const Peer *peer);
/* It is made when it is first asked for. */
PeerExtras *peer_extras(Peer *peer);
const Endpoint *peer_endpoint(const Hub *hub, const Peer *peer);
EndpointText peer_describe(const Hub *hub, const Peer *peer);
/* Within its address's allowance, so that one cannot crowd the others out of the log. */
void peer_log(const Hub *hub, const Peer *peer, const char *format, ...) G_GNUC_PRINTF(3, 4);

static inline bool peer_is_closed(const Peer *peer)
{
    return client_is_closed(&peer->client);
}

/* Never for a trusted one. */
static inline bool peer_is_from(const Peer *peer, const Prefix *network)
{
    return !origin_is_trusted(peer->client.origin) &&
           prefix_equal(network, &peer->client.origin->network);
}

/* NULL for a guest. */
static inline struct Account *peer_account(const Peer *peer)
{
    return peer->extras ? peer->extras->account : NULL;
}

/* 0 for a guest. */
static inline Serial peer_account_serial(const Peer *peer)
{
    return peer_account(peer) ? peer->extras->stored->serial : 0;
}

static inline struct Tournament *peer_tournament(const Peer *peer)
{
    return peer->extras ? peer->extras->followed : NULL;
}

static inline struct Entrant *peer_entrant(const Peer *peer)
{
    return peer->extras ? peer->extras->entrant : NULL;
}

#endif
