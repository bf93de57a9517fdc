#include "server/core/accounts/accounts.h"

#include <sodium.h>
#include <string.h>

#include "common/base/text.h"
#include "server/base/names.h"
#include "server/core/peers/visitors.h"

enum { KEYS_MAX = 20 };

struct Accounts {
    GTree *by_serial;
    GHashTable *by_name; /* by skeleton, and by likeness too */
    GHashTable *keys;    /* by digest */
    GQueue online;
};

static void free_account(gpointer data)
{
    Account *account = data;

    g_slist_free(account->keys);
    g_slist_free(account->games);
    g_slist_free(account->ratings);
    g_free(account);
}

static int compare_serials(const void *a, const void *b, void *unused G_GNUC_UNUSED)
{
    return serial_compare(a, b);
}

Accounts *accounts_new(void)
{
    Accounts *accounts = g_new(Accounts, 1);

    *accounts =
        (Accounts){g_tree_new_full(compare_serials, NULL, NULL, free_account),
                   g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                   g_hash_table_new_full(digest_hash, digest_same, NULL, g_free), G_QUEUE_INIT};
    return accounts;
}

void accounts_free(Accounts *accounts)
{
    g_tree_unref(accounts->by_serial);
    g_hash_table_unref(accounts->by_name);
    g_hash_table_unref(accounts->keys);
    g_free(accounts);
}

Account *accounts_find(const Hub *hub, const char *name)
{
    g_autofree char *skeleton = names_skeleton(name);

    return g_hash_table_lookup(hub->accounts->by_name, skeleton);
}

Account *accounts_get(const Hub *hub, Serial serial)
{
    return serial ? g_tree_lookup(hub->accounts->by_serial, &serial) : NULL;
}

const Account *accounts_after(const Hub *hub, Serial serial)
{
    GTreeNode *node = g_tree_upper_bound(hub->accounts->by_serial, &serial);

    return node ? g_tree_node_value(node) : NULL;
}

static Digest digest_of(const char *key)
{
    g_autofree char *plain = text_fold(key);
    Digest digest;

    crypto_generichash_blake2b(digest.bytes, sizeof digest.bytes, (const uint8_t *)plain,
                               strlen(plain), NULL, 0);
    return digest;
}

static StoredKey *find_key(const Hub *hub, const char *key)
{
    const Digest digest = digest_of(key);

    return g_hash_table_lookup(hub->accounts->keys, &digest);
}

Account *accounts_find_by_key(const Hub *hub, const char *key)
{
    const StoredKey *stored = find_key(hub, key);

    return stored ? accounts_get(hub, stored->account) : NULL;
}

bool accounts_is_taken(const Hub *hub, const char *name)
{
    g_autofree char *skeleton = names_skeleton(name);
    g_autofree char *likeness = names_likeness(name);

    return names_is_reserved(skeleton) || names_is_reserved(likeness) ||
           g_hash_table_contains(hub->accounts->by_name, skeleton) ||
           g_hash_table_contains(hub->accounts->by_name, likeness);
}

const GQueue *accounts_online(const Hub *hub)
{
    return &hub->accounts->online;
}

static void index_name(Hub *hub, Account *account)
{
    const char *name = account->stored.name;

    g_hash_table_insert(hub->accounts->by_name, names_skeleton(name), account);
    if (!g_str_is_ascii(name))
        g_hash_table_insert(hub->accounts->by_name, names_likeness(name), account);
}

static void free_name(Hub *hub, const Account *account)
{
    g_autofree char *skeleton = names_skeleton(account->stored.name);
    g_autofree char *likeness = names_likeness(account->stored.name);

    g_hash_table_remove(hub->accounts->by_name, skeleton);
    g_hash_table_remove(hub->accounts->by_name, likeness);
}

static Account *adopt(Hub *hub, const StoredAccount *stored)
{
    Account *account = g_new(Account, 1);

    *account = (Account){.stored = *stored, .online_link.data = account};
    g_tree_insert(hub->accounts->by_serial, &account->stored.serial, account);
    index_name(hub, account);
    hub->stats.accounts++;
    return account;
}

static gint compare_use(gconstpointer a, gconstpointer b)
{
    return serial_compare(&((const StoredKey *)b)->used, &((const StoredKey *)a)->used);
}

static StoredKey *adopt_key(Hub *hub, Account *account, const StoredKey *stored)
{
    StoredKey *key = g_memdup2(stored, sizeof *stored);

    g_hash_table_insert(hub->accounts->keys, &key->digest, key);
    account->keys = g_slist_insert_sorted(account->keys, key, compare_use);
    return key;
}

void accounts_restore(Hub *hub, const Rows *rows)
{
    for (guint i = 0; i < rows->of[ROW_ACCOUNT]->len; i++)
        adopt(hub, &g_array_index(rows->of[ROW_ACCOUNT], StoredAccount, i));
    for (guint i = 0; i < rows->of[ROW_KEY]->len; i++) {
        const StoredKey *key = &g_array_index(rows->of[ROW_KEY], StoredKey, i);
        Account *account = accounts_get(hub, key->account);

        if (account && !g_hash_table_contains(hub->accounts->keys, &key->digest))
            adopt_key(hub, account, key);
    }
}

static gboolean store_account(gpointer serial G_GNUC_UNUSED, gpointer data, gpointer journal)
{
    const Account *account = data;

    journal_put(journal, ROW_ACCOUNT, &account->stored);
    for (const GSList *key = account->keys; key; key = key->next)
        journal_put(journal, ROW_KEY, key->data);
    for (const GSList *rating = account->ratings; rating; rating = rating->next)
        journal_put(journal, ROW_RATING, rating->data);
    return FALSE;
}

void accounts_store_again(Hub *hub)
{
    g_tree_foreach(hub->accounts->by_serial, store_account, hub->journal);
}

Account *accounts_create(Hub *hub, const char *name, const char *password_hash)
{
    StoredAccount stored = {journal_next_serial(hub->journal), .registered = hub->wall};

    g_strlcpy(stored.name, name, sizeof stored.name);
    g_strlcpy(stored.password_hash, password_hash, sizeof stored.password_hash);
    journal_put(hub->journal, ROW_ACCOUNT, &stored);
    return adopt(hub, &stored);
}

static void end_key(Hub *hub, Account *account, StoredKey *key)
{
    journal_delete(hub->journal, ROW_KEY, key);
    account->keys = g_slist_remove(account->keys, key);
    g_hash_table_remove(hub->accounts->keys, &key->digest);
}

void accounts_delete(Hub *hub, Account *account)
{
    while (account->keys)
        end_key(hub, account, account->keys->data);
    journal_delete(hub->journal, ROW_ACCOUNT, &account->stored);
    free_name(hub, account);
    g_tree_remove(hub->accounts->by_serial, &account->stored.serial);
    hub->stats.accounts--;
}

void accounts_rename(Hub *hub, Account *account, const char *name)
{
    free_name(hub, account);
    g_strlcpy(account->stored.name, name, sizeof account->stored.name);
    index_name(hub, account);
    journal_put(hub->journal, ROW_ACCOUNT, &account->stored);
}

void accounts_mark_bot(Hub *hub, Account *account)
{
    if (account->stored.bot)
        return;
    account->stored.bot = true;
    journal_put(hub->journal, ROW_ACCOUNT, &account->stored);
}

void accounts_set_password(Hub *hub, Account *account, const char *password_hash)
{
    g_strlcpy(account->stored.password_hash, password_hash, sizeof account->stored.password_hash);
    journal_put(hub->journal, ROW_ACCOUNT, &account->stored);
    while (account->keys)
        end_key(hub, account, account->keys->data);
}

void accounts_end_key(Hub *hub, Account *account, const char *key)
{
    StoredKey *stored = find_key(hub, key);

    if (stored)
        end_key(hub, account, stored);
}

/* The one that was used longest ago, but none that a connection is logged in with, if that can be.
 */
static StoredKey *spare_key(const Hub *hub, const Account *account)
{
    g_autoptr(GSList) spare = g_slist_reverse(g_slist_copy(account->keys));

    for (const GList *link = account->peers.head; link && spare->next; link = link->next)
        spare = g_slist_remove(spare, find_key(hub, ((const Peer *)link->data)->extras->key));
    return spare->data;
}

static void make_key(Hub *hub, Account *account, char key[KEY_LENGTH + 1])
{
    uint8_t secret[KEY_LENGTH / 2];

    hub->ports.entropy(hub->ports.context, secret, sizeof secret);
    sodium_bin2hex(key, KEY_LENGTH + 1, secret, sizeof secret);
    if (g_slist_length(account->keys) >= KEYS_MAX)
        end_key(hub, account, spare_key(hub, account));
    journal_put(
        hub->journal, ROW_KEY,
        adopt_key(hub, account, &(StoredKey){digest_of(key), account->stored.serial, hub->wall}));
}

static void use_key(Hub *hub, Account *account, const char *given, char key[KEY_LENGTH + 1])
{
    g_autofree char *plain = text_fold(given);
    StoredKey *stored = find_key(hub, given);

    g_strlcpy(key, plain, KEY_LENGTH + 1);
    account->keys = g_slist_prepend(g_slist_remove(account->keys, stored), stored);
    if (hub->wall < stored->used + DAY_MS)
        return;
    stored->used = hub->wall;
    journal_put(hub->journal, ROW_KEY, stored);
}

void accounts_log_in(Hub *hub, Peer *peer, Account *account, const char *key)
{
    accounts_log_out(hub, peer);
    visitors_remove(hub, peer);
    PeerExtras *extras = peer_extras(peer);
    extras->account = account;
    extras->stored = &account->stored;
    extras->link.data = peer;
    if (key)
        use_key(hub, account, key, extras->key);
    else
        make_key(hub, account, extras->key);
    if (account->peers.length == 0)
        g_queue_push_tail_link(&hub->accounts->online, &account->online_link);
    g_queue_push_tail_link(&account->peers, &extras->link);
    hub->stats.logged_in++;
}

void accounts_log_out(Hub *hub, Peer *peer)
{
    Account *account = peer_account(peer);

    if (!account)
        return;
    peer->extras->account = NULL;
    g_queue_unlink(&account->peers, &peer->extras->link);
    if (account->peers.length == 0)
        g_queue_unlink(&hub->accounts->online, &account->online_link);
    hub->stats.logged_in--;
}

Person accounts_person(const Account *account)
{
    Person person = {.bot = account->stored.bot};

    g_strlcpy(person.name, account->stored.name, sizeof person.name);
    return person;
}

const char *accounts_name(const Hub *hub, Serial serial, const char *guest_name, Identity *identity)
{
    const Account *account = accounts_get(hub, serial);

    *identity = !account ? IDENTITY_GUEST : account->stored.bot ? IDENTITY_BOT : IDENTITY_ACCOUNT;
    return account ? account->stored.name : serial ? NAME_ANONYMOUS : guest_name;
}
