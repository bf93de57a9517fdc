/* Output waits here until the changes that it tells of are stored. A commit seals all that there
 * is, and what is written after that waits for the next. */
#ifndef INAROW_SERVER_EDGE_OUTBOX_H
#define INAROW_SERVER_EDGE_OUTBOX_H

#include "common/protocol/message.h"
#include "server/edge/context.h"

typedef struct Outbox Outbox;

Outbox *outbox_new(void);
void outbox_free(Outbox *outbox);

/* The client's unsent output. The client is seen to at the release, even if that stays empty. */
GString *outbox_of(Edge *edge, Client *client);
/* Past the queue, for what tells of no change. */
void outbox_send_now(Edge *edge, void *handle, Form form, const Message *message);

/* Adds the cost of so many sends, or of so many bytes. */
void outbox_charge(Edge *edge, guint sends);
void outbox_charge_bytes(Edge *edge, size_t bytes);
/* The client's address pays what has come since that `send_cost`, and not the one whose request
 * caused it.
 */
void outbox_bill(Edge *edge, const Client *client, int64_t since);

typedef void ClientAction(void *context, Client *client);

static inline bool outbox_owes(const Client *client)
{
    return client->out || client->sealed;
}

/* How many clients have output that is not sealed. */
guint outbox_count(const Edge *edge);

/* The actions get the service's context. What a failed commit has left sealed stays in front. */
void outbox_seal(Edge *edge, ClientAction *before);
/* Hands over what is sealed, in the order in which the clients were first written to, and wakes
 * those that were put off. */
void outbox_release(Edge *edge, ClientAction *after);
/* For messages that tell of no change, and were all that was written since outbox_count() gave
 * `first`. It leaves out a client that has sealed output, and one that is not open. */
void outbox_release_early(Edge *edge, guint first, ClientAction *before, ClientAction *after);
/* Hands over what one client is owed, which must tell of no change. */
void outbox_release_client(Edge *edge, Client *client);

#endif
