#include "server/edge/origins.h"

#include <string.h>

#include "common/base/rng.h"

static const struct {
    int64_t burst;
    int64_t micros_each;
} ALLOWANCES[SHARES] = {
    [SHARE_WORK] = {250000, 4}, /* a quarter of the loop */
    [SHARE_GAMES] = {1000, G_USEC_PER_SEC / 20},
    [SHARE_CHAT] = {100, G_USEC_PER_SEC / 10},
    [SHARE_COMPLAINTS] = {40, G_USEC_PER_SEC},
    [SHARE_PASSWORDS] = {100, G_USEC_PER_SEC / 4},
    [SHARE_REGISTRATIONS] = {50, 360 * G_USEC_PER_SEC},
    [SHARE_BYTES] = {100000000, 864}, /* renewed over a day */
};

/* An address is kept a little past its last connection, so that one who keeps coming back adds up.
 */
enum { HALF_LIFE_MS = 60000, LINGER_MS = 2000, NOTABLE_MICROS = 10000 };

static guint hash_key(gconstpointer key)
{
    Rng mixer = {0};
    uint64_t halves[2];

    memcpy(halves, &((const Prefix *)key)->ip, sizeof halves);
    mixer.state = halves[0];
    mixer.state = rng_next(&mixer) ^ halves[1];
    return (guint)rng_next(&mixer);
}

static gboolean same_key(gconstpointer a, gconstpointer b)
{
    return prefix_equal(a, b);
}

Origins *origins_new(void)
{
    Origins *origins = g_new0(Origins, 1);

    origins->untrusted = g_hash_table_new_full(hash_key, same_key, NULL, g_free);
    return origins;
}

void origins_free(Origins *origins)
{
    g_hash_table_unref(origins->untrusted);
    g_free(origins);
}

static bool is_unused(const Origin *origin)
{
    return !origin_is_trusted(origin) && origin->connections == 0 && origin->unattended.length == 0;
}

static Millis forgettable_at(const Edge *edge, const Origin *origin)
{
    Millis at = edge->now;
    const Millis linger =
        origins_recent_work(edge, origin) >= NOTABLE_MICROS ? HALF_LIFE_MS : LINGER_MS;

    for (Share share = 0; share < SHARES; share++)
        at = MAX(at, budget_full_at(&origin->budgets[share]) + (share == SHARE_WORK ? linger : 0));
    return at;
}

static void forget_in_time(Edge *edge, Origin *origin)
{
    if (is_unused(origin))
        deadline_set(edge->deadlines, &origin->deadline, forgettable_at(edge, origin));
}

static void expire(void *context, Deadline *deadline)
{
    Edge *edge = context;
    Origin *origin = OWNER_OF(deadline, Origin, deadline);

    if (!is_unused(origin) || forgettable_at(edge, origin) > edge->now) {
        forget_in_time(edge, origin);
        return;
    }
    if (origin->turn_link.data)
        g_queue_unlink(&edge->origins->turns, &origin->turn_link);
    deadline_cancel(edge->deadlines, &origin->rested);
    g_hash_table_remove(edge->origins->untrusted, &origin->network);
}

static Origin *find(const Edge *edge, const Endpoint *endpoint)
{
    const Prefix network = endpoint_network(endpoint);

    return g_hash_table_lookup(edge->origins->untrusted, &network);
}

int64_t origins_connections(const Edge *edge, const Endpoint *endpoint)
{
    const Origin *origin = find(edge, endpoint);

    return origin ? origin->connections : 0;
}

Origin *origins_enter(Edge *edge, const Endpoint *endpoint)
{
    Origin *origin = endpoint ? find(edge, endpoint) : &edge->origins->trusted;

    if (endpoint && !origin) {
        origin = g_new(Origin, 1);
        *origin = (Origin){.network = endpoint_network(endpoint),
                           .number = ++edge->origins->last_number,
                           .deadline.expire = expire,
                           .work_since = edge->now,
                           .reported_at = MILLIS_NEVER};
        g_hash_table_insert(edge->origins->untrusted, &origin->network, origin);
    }
    origin->connections++;
    return origin;
}

void origins_exit(Edge *edge, Origin *origin)
{
    origin->connections--;
    forget_in_time(edge, origin);
}

Unattended *origins_add_unattended(const Edge *edge, Origin *origin, Unattended *game)
{
    if (origin_is_trusted(origin))
        return NULL;
    *game = (Unattended){origin, {.data = game}};
    g_queue_push_tail_link(&origin->unattended, &game->link);
    return origin->unattended.length > edge->max_per_address ? origin->unattended.head->data : NULL;
}

void origins_remove_unattended(Edge *edge, Unattended *game)
{
    Origin *origin = g_steal_pointer(&game->origin);

    if (!origin)
        return;
    g_queue_unlink(&origin->unattended, &game->link);
    forget_in_time(edge, origin);
}

static int64_t cost_of(Share share, int64_t units)
{
    return units * ALLOWANCES[share].micros_each;
}

Millis origins_wait(const Edge *edge, const Origin *origin, Share share, int64_t units)
{
    return origin_is_trusted(origin)
               ? 0
               : budget_wait(&origin->budgets[share], edge->now, cost_of(share, units),
                             cost_of(share, origins_burst(share)));
}

int64_t origins_recent_work(const Edge *edge, const Origin *origin)
{
    return origin->work_micros >> MIN((edge->now - origin->work_since) / HALF_LIFE_MS, 62);
}

static void add_work(const Edge *edge, Origin *origin, int64_t micros)
{
    origin->work_micros = origins_recent_work(edge, origin) + micros;
    origin->work_since = edge->now - (edge->now - origin->work_since) % HALF_LIFE_MS;
}

void origins_spend(const Edge *edge, Origin *origin, Share share, int64_t units)
{
    budget_spend(&origin->budgets[share], edge->now, cost_of(share, units));
    if (share == SHARE_WORK)
        add_work(edge, origin, units);
}

void origins_note_work(const Edge *edge, Origin *origin, int64_t micros)
{
    budget_spend(&origin->budgets[SHARE_WORK], edge->now, 0);
    add_work(edge, origin, micros);
}

bool origins_try(const Edge *edge, Origin *origin, Share share)
{
    if (origins_wait(edge, origin, share, 1) > 0)
        return false;
    origins_spend(edge, origin, share, 1);
    return true;
}

int64_t origins_burst(Share share)
{
    return ALLOWANCES[share].burst;
}
