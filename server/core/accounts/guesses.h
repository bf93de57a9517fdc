/* The limit on wrong passwords. An untrusted address has one for all its guesses. A trusted one may
 * be a whole class behind a proxy, so it has one for each account's name. */
#ifndef INAROW_SERVER_CORE_ACCOUNTS_GUESSES_H
#define INAROW_SERVER_CORE_ACCOUNTS_GUESSES_H

#include "server/core/peers/peer.h"

GHashTable *guesses_new(void);
/* How long until the peer may try a password for this name; 0 if it may now. */
Millis guesses_wait(const Hub *hub, const Peer *peer, const char *name);
/* A password counts as wrong from the start of its check, so that checks side by side gain nothing.
 */
void guesses_count(Hub *hub, const Peer *peer, const char *name);
/* For one that has turned out right. */
void guesses_refund(Hub *hub, const Peer *peer, const char *name);

#endif
