/* Messages wait here until the changes that they tell of are stored. */
#ifndef INAROW_SERVER_CORE_PEOPLE_OUTBOX_H
#define INAROW_SERVER_CORE_PEOPLE_OUTBOX_H

#include "common/protocol/failure.h"
#include "common/protocol/message.h"
#include "common/render/text_writer.h"
#include "server/core/people/peer.h"

typedef struct Outbox Outbox;

Outbox *outbox_new(void);
void outbox_free(Outbox *outbox);

/* The first message to the peer from now on is its reply, and carries the id (JSON text, or NULL).
 * So no handler can put anything ahead of its reply. */
void outbox_begin_reply(Hub *hub, Peer *peer, const char *id);
void outbox_end_reply(Hub *hub);
/* The peer whose reply is still to come, or NULL. */
const Peer *outbox_asker(const Hub *hub);

void outbox_send(Hub *hub, Peer *peer, const Message *message);
/* An `ok` or a `pong`, with the sentence that stands for it in the text form. */
void outbox_send_sentence(Hub *hub, Peer *peer, MessageType type, const char *english);
void outbox_send_failure(Hub *hub, Peer *peer, const Failure *failure);
/* For one message to many: it is encoded once for each form, however often it is put. */
void outbox_begin_message(Hub *hub);
void outbox_put(Hub *hub, Peer *peer, const Message *message);
/* The peer's address pays for it, and not the one whose request caused it. */
void outbox_put_at_own_cost(Hub *hub, Peer *peer, const Message *message);
/* Writes into the peer's unsent text. The peer is seen to at the release, even if that is empty. */
TextWriter outbox_writer(Hub *hub, Peer *peer);
/* Past the queue, for what tells of no change. */
void outbox_send_now(Hub *hub, void *handle, Form form, const Message *message);

/* Adds the cost of so many messages that are put later. */
void outbox_charge(Hub *hub, guint messages);
/* What all that was ever put will have cost to send, in microseconds. An estimate. */
int64_t outbox_cost(const Hub *hub);

typedef void PeerAction(Hub *hub, Peer *peer);
/* Hands everything over, in the order in which the peers were first written to. */
void outbox_release(Hub *hub, PeerAction *before, PeerAction *after);
/* Hands over what one peer is owed, which must tell of no change. */
void outbox_release_peer(Hub *hub, Peer *peer);

#endif
