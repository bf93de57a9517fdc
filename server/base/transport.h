/* What the edge needs of a transport, and what it gets from one. */
#ifndef INAROW_SERVER_BASE_TRANSPORT_H
#define INAROW_SERVER_BASE_TRANSPORT_H

#include <stdbool.h>

#include "common/base/address.h"
#include "common/base/endpoint.h"
#include "common/protocol/messages/lobby.h"
#include "common/protocol/vocabulary.h"

typedef struct {
    void *handle;
    Role role;
    bool trusted;
    bool ready;     /* otherwise its transport will say so, by INPUT_READY */
    bool returning; /* it has been let in before, by another server's hub */
} Arrival;

typedef enum {
    INPUT_NOTHING,
    INPUT_ADDRESS, /* it is still arriving, and its next work is for the address that it has now */
    INPUT_READY,
    INPUT_LINE,      /* trimmed; it may be empty or hold NUL bytes */
    INPUT_TOO_LONG,  /* the start of a line that passed the limit */
    INPUT_INTERRUPT, /* a person has pressed Ctrl-C */
    INPUT_HTTP,      /* it is a web client */
    INPUT_ENDED,     /* the peer sends no more, but still listens */
    INPUT_SESSION,   /* a line of what hub_describe_session() has written */
} PeerInputKind;

typedef struct {
    PeerInputKind kind;
    const char *text; /* valid until the next call for any handle */
    size_t length;
    bool trusted;      /* with those two; its address may have changed by either */
    const char *nonce; /* secret, and the same whenever this input comes again; or NULL */
    bool repeated;     /* a server that has gone may have carried it out */
} PeerInput;

typedef struct {
    /* The next input, again and again until it is taken. Whatever the transport has to do for it,
     * such as a handshake, it does here, in the address's turn. After INPUT_NOTHING it calls
     * edge_wake() once there may be more. */
    PeerInput (*peek)(void *handle);
    void (*take)(void *handle);
    /* Whole lines, each ended by LF. */
    void (*deliver)(void *handle, const char *lines, size_t length);
    /* The last call for this handle. False if output is still unsent: the peer then keeps its place
     * under the limits until edge_forget(). */
    bool (*close)(void *handle);
    const Endpoint *(*endpoint)(void *handle);
    /* Whether TLS covers its way here. */
    bool (*is_secure)(void *handle);
    /* False where the peer can tell its friend the address as well as the server could. */
    bool (*invite_address)(void *handle, Form form, InviteAddress *address);
    /* Where this peer and its friends find the page, as a new string without a last slash; or NULL.
     */
    char *(*page_url)(void *handle);
    /* These two are optional. The commit that begins covers all that has been taken, which is
     * answered unless one reply is still owed. */
    void (*seal)(void *handle, bool owes_reply);
    /* All that was sealed is stored, and its output has been delivered. */
    void (*settle)(void *handle);
} PeerPorts;

#endif
