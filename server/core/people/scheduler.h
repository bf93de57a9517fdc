/* Shares the loop between addresses. Each has a short turn in a pass, in which its players come
 * before its other peers, and pays for the time that it takes and the messages that it causes. One
 * that has used up its budget waits, and is refused nothing. */
#ifndef INAROW_SERVER_CORE_PEOPLE_SCHEDULER_H
#define INAROW_SERVER_CORE_PEOPLE_SCHEDULER_H

#include "server/core/people/peer.h"

/* Does one step of the peer's work. True if there may be more, and the peer is not freed. */
typedef bool PeerStep(Hub *hub, Peer *peer);

/* Gives the peer a place in its address's next turn. */
void scheduler_wake(Hub *hub, Peer *peer);
void scheduler_remove(Peer *peer);
/* Lifts the peer's hold. */
void scheduler_release(Hub *hub, Peer *peer);

void scheduler_run(Hub *hub, PeerStep *step);
bool scheduler_has_work(const Hub *hub);
/* Whether its address has enough of its share left for more than its players. */
bool scheduler_can_afford(const Hub *hub, const Peer *watcher);

#endif
