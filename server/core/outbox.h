/* Messages wait here until the changes that they tell of are stored. */
#ifndef INAROW_SERVER_CORE_OUTBOX_H
#define INAROW_SERVER_CORE_OUTBOX_H

#include "common/protocol/failure.h"
#include "server/core/world.h"

Outbox *outbox_new(void);
void outbox_free(Outbox *outbox);

/* The first message to the peer from now on is its reply, and carries the id (JSON text, or NULL).
 * So no handler can put anything ahead of its reply. */
void outbox_begin_reply(Hub *hub, Peer *peer, const char *id);
void outbox_end_reply(Hub *hub, Peer *peer);

void outbox_send(Hub *hub, Peer *peer, const Message *message);
/* An `ok` or a `pong`, with the sentence that stands for it in the text form. */
void outbox_send_sentence(Hub *hub, Peer *peer, MessageType type, const char *english);
void outbox_send_failure(Hub *hub, Peer *peer, const Failure *failure);
/* The peer's game as it stands: a state, or `waiting`. */
void outbox_send_look(Hub *hub, Peer *peer, Event event);
/* Encodes once for each form, however many read it. */
void outbox_broadcast(Hub *hub, const Game *game, const Message *message, bool to_players);
/* The game's state, to all who are in it. */
void outbox_announce(Hub *hub, const Game *game, Event event);
/* The peer's unsent bytes. A peer that has asked for them is seen to at the release. */
GString *outbox_of(Hub *hub, Peer *peer);

/* Past the queue, for what tells of no change. */
void outbox_send_now(Hub *hub, void *handle, Form form, const Message *message);

/* Hands everything over, and calls `then` for each peer that it saw to. */
void outbox_release(Hub *hub, void (*then)(Hub *hub, Peer *peer));

#endif
