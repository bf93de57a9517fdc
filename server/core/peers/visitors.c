#include "server/core/peers/visitors.h"

/* Returns how many connections the visitor had before. */
static int count(const Hub *hub, const char *visitor, int change)
{
    int *connections = g_hash_table_lookup(hub->visitors, visitor);

    if (!connections)
        g_hash_table_insert(hub->visitors, g_strdup(visitor), connections = g_new0(int, 1));
    const int before = *connections;
    *connections += change;
    if (*connections == 0)
        g_hash_table_remove(hub->visitors, visitor);
    return before;
}

void visitors_add(Hub *hub, Peer *peer, const char *visitor)
{
    visitors_remove(hub, peer);
    peer->visitor = g_ref_string_new_intern(visitor);
    hub->further_connections += count(hub, visitor, 1) > 0;
}

void visitors_remove(Hub *hub, Peer *peer)
{
    if (peer->visitor)
        hub->further_connections -= count(hub, peer->visitor, -1) > 1;
    g_clear_pointer(&peer->visitor, g_ref_string_release);
}
