#include "server/edge/outbox.h"

#include "common/render/narrate.h"
#include "server/edge/origins.h"

/* On loopback, a send takes about this long, and copies this many bytes in a microsecond more. */
enum { SEND_MICROS = 10, BYTES_A_MICRO = 512 };
enum { SPARE_MAX = 256, SPARE_SIZE_MAX = 2048 };

struct Outbox {
    GPtrArray *speaking;
    GPtrArray *spare; /* emptied buffers, so that a move allocates none */
    int64_t cost;
};

Outbox *outbox_new(void)
{
    return g_memdup2(&(Outbox){g_ptr_array_new(), g_ptr_array_new(), 0}, sizeof(Outbox));
}

void outbox_free(Outbox *outbox)
{
    for (guint i = 0; i < outbox->spare->len; i++)
        g_string_free(outbox->spare->pdata[i], TRUE);
    g_ptr_array_unref(outbox->spare);
    g_ptr_array_unref(outbox->speaking);
    g_free(outbox);
}

GString *outbox_of(Edge *edge, Client *client)
{
    GPtrArray *spare = edge->outbox->spare;

    if (!client->out) {
        client->out =
            spare->len > 0 ? g_ptr_array_steal_index(spare, spare->len - 1) : g_string_new(NULL);
        g_ptr_array_add(edge->outbox->speaking, client);
        outbox_charge(edge, 1);
    }
    return client->out;
}

void outbox_send_now(Edge *edge, void *handle, Form form, const Message *message)
{
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GString) line = g_string_new(NULL);

    if (form == FORM_TEXT) {
        narrate_message(&(TextWriter){.out = line}, message);
    } else {
        encode_body(body, message);
        encode_line(line, message->type, &(Envelope){0}, body);
    }
    edge->ports.peer.deliver(handle, line->str, line->len);
}

void outbox_charge(Edge *edge, guint sends)
{
    edge->outbox->cost += (int64_t)sends * SEND_MICROS;
}

void outbox_charge_bytes(Edge *edge, size_t bytes)
{
    edge->outbox->cost += (int64_t)bytes / BYTES_A_MICRO;
}

int64_t outbox_cost(const Edge *edge)
{
    return edge->outbox->cost;
}

void outbox_bill(Edge *edge, const Client *client, int64_t since)
{
    origins_spend(edge, client->origin, SHARE_WORK, edge->outbox->cost - since);
    edge->outbox->cost = since;
}

static void hand_over(Edge *edge, Client *client)
{
    GString *buffer = g_steal_pointer(&client->out);
    GPtrArray *spare = edge->outbox->spare;

    if (buffer->len > 0)
        edge->ports.peer.deliver(client->handle, buffer->str, buffer->len);
    if (spare->len < SPARE_MAX && buffer->allocated_len <= SPARE_SIZE_MAX)
        g_ptr_array_add(spare, g_string_truncate(buffer, 0));
    else
        g_string_free(buffer, TRUE);
}

void outbox_release(Edge *edge, ClientAction *before, ClientAction *after)
{
    GPtrArray *speaking = edge->outbox->speaking;

    for (guint i = 0; i < speaking->len; i++) {
        before(edge->service.context, speaking->pdata[i]);
        hand_over(edge, speaking->pdata[i]);
        after(edge->service.context, speaking->pdata[i]);
    }
    g_ptr_array_set_size(speaking, 0);
}

void outbox_release_client(Edge *edge, Client *client)
{
    if (g_ptr_array_remove(edge->outbox->speaking, client))
        hand_over(edge, client);
}
