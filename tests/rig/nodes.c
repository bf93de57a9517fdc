#include "tests/rig/nodes.h"

static Relay *start_relay(const HubSetup *setup)
{
    Relay *relay = relay_new(&setup->ports, setup->now);

    edge_set_policy(relay_edge(relay), &setup->policy);
    return relay;
}

static void pass(const Relay *relay, Moment now)
{
    edge_set_time(relay_edge(relay), now);
    edge_serve(relay_edge(relay));
}

Nodes *nodes_new(const HubSetup *setup)
{
    Nodes *self = g_new(Nodes, 1);

    *self =
        (Nodes){*setup, .closing = g_ptr_array_new_with_free_func((GDestroyNotify)owner_link_free)};
    for (int i = 0; i < NODES; i++)
        self->nodes[i] = (RigNode){start_relay(setup), .unsent = g_string_new(NULL)};
    return self;
}

void nodes_free(Nodes *self)
{
    for (RigNode *node = self->nodes; node < self->nodes + NODES; node++) {
        relay_free(node->relay);
        g_string_free(node->unsent, TRUE);
    }
    g_ptr_array_unref(self->closing);
    g_free(self);
}

void nodes_send(Nodes *self, Hub *owner, Moment now)
{
    for (RigNode *node = self->nodes; node < self->nodes + NODES; node++) {
        size_t at = 0;

        if (!node->owner_link) {
            node->owner_link = owner_link_new(owner);
            relay_link(node->relay, g_string_truncate(node->unsent, 0));
        }
        pass(node->relay, now);
        for (Packet packet; packet_next(node->unsent, &at, &packet);)
            owner_link_take(node->owner_link, &packet);
        g_string_truncate(node->unsent, 0);
    }
}

void nodes_receive(Nodes *self, Moment now)
{
    g_autoptr(GString) wire = g_string_new(NULL);

    for (RigNode *node = self->nodes; node < self->nodes + NODES; node++) {
        size_t at = 0;

        owner_link_speak(node->owner_link, g_string_truncate(wire, 0));
        for (Packet packet; packet_next(wire, &at, &packet);)
            relay_take(node->relay, &packet);
        pass(node->relay, now);
    }
    for (guint i = self->closing->len; i-- > 0;) {
        owner_link_speak(self->closing->pdata[i], wire);
        if (owner_link_is_empty(self->closing->pdata[i]))
            g_ptr_array_remove_index_fast(self->closing, i);
    }
}

bool nodes_have_work(const Nodes *self)
{
    for (const RigNode *node = self->nodes; node < self->nodes + NODES; node++)
        if (!node->owner_link || node->unsent->len > 0 ||
            edge_next_pass(relay_edge(node->relay)) == 0)
            return true;
    return false;
}

void nodes_cut(Nodes *self, int index)
{
    RigNode *node = &self->nodes[index];

    if (!node->owner_link)
        return;
    owner_link_close(node->owner_link);
    g_ptr_array_add(self->closing, g_steal_pointer(&node->owner_link));
    relay_unlink(node->relay);
}

void nodes_restart(Nodes *self, int index)
{
    nodes_cut(self, index);
    relay_free(self->nodes[index].relay);
    self->nodes[index].relay = start_relay(&self->setup);
}

void nodes_lose_owner(Nodes *self)
{
    for (int i = 0; i < NODES; i++)
        nodes_cut(self, i);
    g_ptr_array_set_size(self->closing, 0);
}
