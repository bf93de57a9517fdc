#include "server/core/people/passwords.h"

#include <sodium.h>
#include <string.h>

#include "server/core/people/scheduler.h"

enum { QUEUE_MAX = 64, TRUSTED_MAX = 8 };

static void free_check(gpointer data)
{
    PasswordCheck *check = data;

    if (check->new_password)
        sodium_memzero(check->new_password, strlen(check->new_password));
    g_free(check->new_password);
    g_free(check);
}

GHashTable *passwords_new(void)
{
    return g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, free_check);
}

Hashing passwords_start(Hub *hub, Peer *peer, PasswordJob job)
{
    if (peer->origin->hashing >= (origin_is_trusted(peer->origin) ? TRUSTED_MAX : 1))
        return HASHING_ADDRESS_BUSY;
    if (g_hash_table_size(hub->password_checks) >= QUEUE_MAX && !origin_is_trusted(peer->origin))
        return HASHING_FULL;
    PasswordCheck *check = g_new(PasswordCheck, 1);
    *check = (PasswordCheck){.result.number = peer->number,
                             .new_password = g_strdup(job.new_password),
                             .peer = peer,
                             .origin = peer->origin};
    g_strlcpy(check->hash, job.hash ? job.hash : "", sizeof check->hash);
    g_hash_table_insert(hub->password_checks, &check->result.number, check);
    peer->origin->hashing++;
    peer->hold = HOLD_JOB;
    job.number = peer->number;
    hub->ports.hash(hub->ports.context, &job);
    return HASHING_STARTED;
}

static void forget(Hub *hub, PasswordCheck *check)
{
    origins_end_hashing(hub, check->origin);
    g_hash_table_remove(hub->password_checks, &check->result.number);
}

void passwords_take_result(Hub *hub, const PasswordResult *result)
{
    PasswordCheck *check = g_hash_table_lookup(hub->password_checks, &result->number);

    if (!check)
        return;
    check->result = *result;
    check->done = true;
    if (check->peer)
        scheduler_release(hub, check->peer);
    else
        forget(hub, check);
}

const PasswordCheck *passwords_find(const Hub *hub, const Peer *peer)
{
    return g_hash_table_lookup(hub->password_checks, &peer->number);
}

void passwords_finish(Hub *hub, const Peer *peer)
{
    PasswordCheck *check =
        peer->origin->hashing > 0 ? g_hash_table_lookup(hub->password_checks, &peer->number) : NULL;

    if (check && check->done)
        forget(hub, check);
    else if (check)
        check->peer = NULL;
}
