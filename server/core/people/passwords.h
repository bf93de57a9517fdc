/* The passwords that are being hashed. The peer is on hold meanwhile, and its request runs again
 * with the result. */
#ifndef INAROW_SERVER_CORE_PEOPLE_PASSWORDS_H
#define INAROW_SERVER_CORE_PEOPLE_PASSWORDS_H

#include "server/core/people/peer.h"

typedef struct {
    PasswordResult result;
    char hash[PASSWORD_HASH_SIZE]; /* what it was checked against; or empty */
    char *new_password;
    bool done;
    Peer *peer; /* NULL once no one waits for it */
    Origin *origin;
} PasswordCheck;

typedef enum { HASHING_STARTED, HASHING_ADDRESS_BUSY, HASHING_FULL } Hashing;

GHashTable *passwords_new(void);
/* An untrusted address has one at a time, so that it neither fills the queue nor guesses ahead of
 * its failures. */
Hashing passwords_start(Hub *hub, Peer *peer, PasswordJob job);
void passwords_take_result(Hub *hub, const PasswordResult *result);
/* The check that the peer's request has waited for, or NULL. */
const PasswordCheck *passwords_find(const Hub *hub, const Peer *peer);
/* The peer's request is over, or the peer is gone. */
void passwords_finish(Hub *hub, const Peer *peer);

#endif
