#include "server/core/origins.h"

#include <string.h>

struct Origin {
    OriginKey key;
    int64_t connections;
    GQueue unattended;
};

static guint hash_key(gconstpointer key)
{
    Rng mixer = {0};
    uint64_t halves[2];

    memcpy(halves, key, sizeof halves);
    mixer.state = halves[0];
    mixer.state = rng_next(&mixer) ^ halves[1];
    return (guint)rng_next(&mixer);
}

static gboolean same_key(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(OriginKey)) == 0;
}

GHashTable *origins_new(void)
{
    return g_hash_table_new_full(hash_key, same_key, g_free, NULL);
}

static void forget_if_unused(Hub *hub, const Origin *origin)
{
    if (origin->connections == 0 && origin->unattended.length == 0)
        g_hash_table_remove(hub->origins, origin);
}

Origin *origins_enter(Hub *hub, const OriginKey *key)
{
    Origin *origin = g_hash_table_lookup(hub->origins, key);

    if (origin && origin->connections >= hub->policy.max_per_address)
        return NULL;
    if (!origin) {
        origin = g_new0(Origin, 1);
        origin->key = *key;
        g_hash_table_add(hub->origins, origin);
    }
    origin->connections++;
    return origin;
}

void origins_exit(Hub *hub, Origin *origin)
{
    origin->connections--;
    forget_if_unused(hub, origin);
}

Game *origins_charge(const Hub *hub, Origin *origin, Game *game)
{
    game->left_by = origin;
    g_queue_push_tail_link(&origin->unattended, &game->unattended_link);
    return origin->unattended.length > hub->policy.max_per_address ? origin->unattended.head->data
                                                                   : NULL;
}

void origins_discharge(Hub *hub, Game *game)
{
    Origin *origin = g_steal_pointer(&game->left_by);

    if (!origin)
        return;
    g_queue_unlink(&origin->unattended, &game->unattended_link);
    forget_if_unused(hub, origin);
}
