/* The accounts and their keys. All of them are in memory, so that no login or result waits for the
 * store. */
#ifndef INAROW_SERVER_CORE_ACCOUNTS_ACCOUNTS_H
#define INAROW_SERVER_CORE_ACCOUNTS_ACCOUNTS_H

#include "common/protocol/messages/people.h"
#include "server/core/peers/peer.h"

typedef struct Accounts Accounts;

typedef struct Account {
    StoredAccount stored;
    GSList *keys;    /* of StoredKey, the last used first */
    GSList *ratings; /* of Rating, which ratings.c owns */
    GSList *games;   /* of StoredGame: the live ones that have a seat for it */
    GQueue peers;
    GList online_link;
} Account;

Accounts *accounts_new(void);
void accounts_free(Accounts *accounts);
void accounts_restore(Hub *hub, const Rows *rows);
void accounts_store_again(Hub *hub);

/* These give NULL if there is none. The name may be any that counts as the same. */
Account *accounts_find(const Hub *hub, const char *name);
Account *accounts_get(const Hub *hub, Serial serial);
Account *accounts_find_by_key(const Hub *hub, const char *key);
/* The oldest that is younger than the one with this serial. */
const Account *accounts_after(const Hub *hub, Serial serial);

bool accounts_is_taken(const Hub *hub, const char *name);
/* Those that have a connection, in the order in which they came. */
const GQueue *accounts_online(const Hub *hub);

Account *accounts_create(Hub *hub, const char *name, const char *password_hash);
/* It must have no peers, games or ratings. */
void accounts_delete(Hub *hub, Account *account);
void accounts_rename(Hub *hub, Account *account, const char *name);
void accounts_mark_bot(Hub *hub, Account *account);
/* Also ends every key. */
void accounts_set_password(Hub *hub, Account *account, const char *password_hash);
void accounts_end_key(Hub *hub, Account *account, const char *key);

/* With one of its keys or, for NULL, a new one. */
void accounts_log_in(Hub *hub, Peer *peer, Account *account, const char *key);
/* Does nothing to a guest. The key stays good. */
void accounts_log_out(Hub *hub, Peer *peer);

Person accounts_person(const Account *account);
/* What to show for a stored name and account. An account's name is stored only with the account, so
 * that deleting that is enough. */
const char *accounts_name(const Hub *hub, Serial serial, const char *guest_name,
                          Identity *identity);

#endif
