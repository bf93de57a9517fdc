#include "server/core/accounts/guesses.h"

#include "server/base/names.h"

enum { BURST = 10, COST_MICROS = 6 * G_USEC_PER_SEC };

/* It is kept until its budget is full again. */
typedef struct {
    Budget budget;
    Deadline deadline;
    char key[];
} Guesser;

GHashTable *guesses_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
}

static char *key_for(const Hub *hub, const Peer *peer, const char *name)
{
    const Prefix network = endpoint_network(peer_endpoint(hub, peer));
    g_autofree char *skeleton =
        origin_is_trusted(peer->client.origin) ? names_skeleton(name) : NULL;

    return g_strdup_printf("%s %.*s", prefix_text(&network).text, ACCOUNT_NAME_SIZE,
                           skeleton ? skeleton : "");
}

static Guesser *find(const Hub *hub, const Peer *peer, const char *name)
{
    g_autofree char *key = key_for(hub, peer, name);

    return g_hash_table_lookup(hub->guesses, key);
}

static void expire(void *context, Deadline *deadline)
{
    Hub *hub = context;
    Guesser *guesser = OWNER_OF(deadline, Guesser, deadline);

    if (budget_full_at(&guesser->budget) > hub->now)
        deadline_set(hub->deadlines, deadline, budget_full_at(&guesser->budget));
    else
        g_hash_table_remove(hub->guesses, guesser->key);
}

static Guesser *add(Hub *hub, const Peer *peer, const char *name)
{
    g_autofree char *key = key_for(hub, peer, name);
    Guesser *guesser = g_malloc0(sizeof *guesser + strlen(key) + 1);

    memcpy(guesser->key, key, strlen(key) + 1);
    guesser->deadline.expire = expire;
    g_hash_table_insert(hub->guesses, guesser->key, guesser);
    return guesser;
}

Millis guesses_wait(const Hub *hub, const Peer *peer, const char *name)
{
    const Guesser *guesser = find(hub, peer, name);

    return guesser
               ? budget_wait(&guesser->budget, hub->now, COST_MICROS, (int64_t)BURST * COST_MICROS)
               : 0;
}

void guesses_count(Hub *hub, const Peer *peer, const char *name)
{
    Guesser *guesser = find(hub, peer, name);

    guesser = guesser ? guesser : add(hub, peer, name);
    budget_spend(&guesser->budget, hub->now, COST_MICROS);
    deadline_set(hub->deadlines, &guesser->deadline, budget_full_at(&guesser->budget));
}

void guesses_refund(Hub *hub, const Peer *peer, const char *name)
{
    Guesser *guesser = find(hub, peer, name);

    if (guesser)
        budget_spend(&guesser->budget, hub->now, -COST_MICROS);
}
