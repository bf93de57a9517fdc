#include "server/core/people/sanctions.h"

const Sanction *sanctions_find(const Hub *hub, SanctionKind kind, const Endpoint *endpoint)
{
    for (guint i = 0; i < hub->sanctions->len; i++) {
        const Sanction *sanction = &g_array_index(hub->sanctions, Sanction, i);
        if (sanction->kind == kind && sanction->until > hub->wall &&
            prefix_covers(&sanction->target, endpoint))
            return sanction;
    }
    return NULL;
}

bool sanctions_lift(Hub *hub, SanctionKind kind, const Prefix *target)
{
    bool found = false;

    for (guint i = hub->sanctions->len; i-- > 0;) {
        const Sanction *sanction = &g_array_index(hub->sanctions, Sanction, i);
        const bool in_force = sanction->until > hub->wall;
        const bool meant = sanction->kind == kind && prefix_equal(&sanction->target, target);

        found |= meant && in_force;
        if (meant || !in_force)
            g_array_remove_index(hub->sanctions, i);
    }
    journal_note_sanctions(hub->journal, hub->sanctions);
    return found;
}

bool sanctions_add(Hub *hub, const Sanction *sanction)
{
    sanctions_lift(hub, sanction->kind, &sanction->target);
    if (hub->sanctions->len >= SANCTIONS_MAX)
        return false;
    g_array_append_vals(hub->sanctions, sanction, 1);
    return true;
}
