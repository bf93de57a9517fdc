#include "server/core/peers/sanctions.h"

#include "server/edge/addresses.h"

const Sanction *sanctions_find(const Hub *hub, SanctionKind kind, const Endpoint *endpoint)
{
    for (guint i = 0; i < hub->sanctions->len; i++) {
        const Sanction *sanction = &g_array_index(hub->sanctions, Sanction, i);
        if (sanction->kind == kind && sanction->until > hub->wall && !sanction->account &&
            prefix_covers(&sanction->target, endpoint))
            return sanction;
    }
    return NULL;
}

const Sanction *sanctions_find_account(const Hub *hub, SanctionKind kind, Serial account)
{
    for (guint i = 0; account && i < hub->sanctions->len; i++) {
        const Sanction *sanction = &g_array_index(hub->sanctions, Sanction, i);
        if (sanction->account == account && sanction->kind == kind && sanction->until > hub->wall)
            return sanction;
    }
    return NULL;
}

void sanctions_tell_edge(const Hub *hub)
{
    edge_clear_bans(hub->edge);
    for (guint i = 0; i < hub->sanctions->len; i++) {
        const Sanction *sanction = &g_array_index(hub->sanctions, Sanction, i);

        if (sanction->kind == SANCTION_BAN && !sanction->account)
            edge_add_ban(hub->edge, &sanction->target, sanction->until);
    }
}

bool sanctions_lift(Hub *hub, const Sanction *like)
{
    bool found = false;

    for (guint i = hub->sanctions->len; i-- > 0;) {
        const Sanction *sanction = &g_array_index(hub->sanctions, Sanction, i);
        const bool in_force = sanction->until > hub->wall;
        const bool meant = sanction->kind == like->kind && sanction->account == like->account &&
                           (like->account || prefix_equal(&sanction->target, &like->target));

        found |= meant && in_force;
        if (meant || !in_force)
            g_array_remove_index(hub->sanctions, i);
    }
    sanctions_tell_edge(hub);
    journal_note_sanctions(hub->journal, hub->sanctions);
    return found;
}

bool sanctions_add(Hub *hub, const Sanction *sanction)
{
    sanctions_lift(hub, sanction);
    if (hub->sanctions->len >= SANCTIONS_MAX)
        return false;
    g_array_append_vals(hub->sanctions, sanction, 1);
    sanctions_tell_edge(hub);
    return true;
}
