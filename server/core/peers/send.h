/* Writes messages into the outbox, as JSON or as text, each for its reader. */
#ifndef INAROW_SERVER_CORE_PEERS_SEND_H
#define INAROW_SERVER_CORE_PEERS_SEND_H

#include "common/protocol/failure.h"
#include "common/protocol/message.h"
#include "common/render/text_writer.h"
#include "server/core/peers/peer.h"

typedef struct Sender Sender;

Sender *sender_new(void);
void sender_free(Sender *sender);

/* The first message to the peer from now on is its reply, and carries the id (JSON text, or NULL).
 * So no handler can put anything ahead of its reply. */
void send_begin_reply(Hub *hub, Peer *peer, const char *id);
void send_end_reply(Hub *hub);
/* The reply to a request that was held. It may fall within another peer's request. */
void send_late_reply(Hub *hub, Peer *peer, const char *id, const Message *reply);
/* The peer whose reply is still to come, or NULL. */
const Peer *send_asker(const Hub *hub);

void send_message(Hub *hub, Peer *peer, const Message *message);
/* An `ok` or a `pong`, with the sentence that stands for it in the text form. */
void send_sentence(Hub *hub, Peer *peer, MessageType type, const char *english);
void send_failure(Hub *hub, Peer *peer, const Failure *failure);
/* For one message to many: it is encoded once for each form, however often it is put. */
void send_begin_broadcast(Hub *hub);
void send_broadcast_to(Hub *hub, Peer *peer, const Message *message);
/* The peer's address pays for it, and not the one whose request caused it. */
void send_at_own_cost(Hub *hub, Peer *peer, const Message *message);
/* Writes into the peer's unsent text. The peer is seen to at the release, even if that is empty. */
TextWriter send_writer(Hub *hub, Peer *peer);

#endif
