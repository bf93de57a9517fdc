#include "server/edge/outbox.h"

#include "common/render/narrate.h"
#include "server/edge/origins.h"
#include "server/edge/scheduler.h"

/* On loopback, a send takes about this long, and copies this many bytes in a microsecond more. */
enum { SEND_MICROS = 10, BYTES_A_MICRO = 512 };
enum { SPARE_MAX = 256, SPARE_SIZE_MAX = 2048 };

struct Outbox {
    GPtrArray *speaking;
    GPtrArray *sealed;
    GPtrArray *spare; /* emptied buffers, so that a move allocates none */
};

Outbox *outbox_new(void)
{
    return g_memdup2(&(Outbox){g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new()},
                     sizeof(Outbox));
}

void outbox_free(Outbox *outbox)
{
    for (guint i = 0; i < outbox->spare->len; i++)
        g_string_free(outbox->spare->pdata[i], TRUE);
    g_ptr_array_unref(outbox->spare);
    g_ptr_array_unref(outbox->speaking);
    g_ptr_array_unref(outbox->sealed);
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
    edge->send_cost += (int64_t)sends * SEND_MICROS;
}

void outbox_charge_bytes(Edge *edge, size_t bytes)
{
    edge->send_cost += (int64_t)bytes / BYTES_A_MICRO;
}

void outbox_bill(Edge *edge, const Client *client, int64_t since)
{
    origins_spend(edge, client->origin, SHARE_WORK, edge->send_cost - since);
    edge->send_cost = since;
}

static void recycle(const Outbox *outbox, GString *buffer)
{
    if (outbox->spare->len < SPARE_MAX && buffer->allocated_len <= SPARE_SIZE_MAX)
        g_ptr_array_add(outbox->spare, g_string_truncate(buffer, 0));
    else
        g_string_free(buffer, TRUE);
}

static void hand_over(Edge *edge, const Client *client, GString *buffer)
{
    if (buffer->len > 0)
        edge->ports.peer.deliver(client->handle, buffer->str, buffer->len);
    recycle(edge->outbox, buffer);
}

guint outbox_count(const Edge *edge)
{
    return edge->outbox->speaking->len;
}

void outbox_seal(Edge *edge, ClientAction *before)
{
    const Outbox *outbox = edge->outbox;

    for (guint i = 0; i < outbox->speaking->len; i++) {
        Client *client = outbox->speaking->pdata[i];

        before(edge->service.context, client);
        GString *buffer = g_steal_pointer(&client->out);
        if (client->sealed) {
            g_string_append_len(client->sealed, buffer->str, (gssize)buffer->len);
            recycle(outbox, buffer);
        } else {
            client->sealed = buffer;
            g_ptr_array_add(outbox->sealed, client);
        }
    }
    g_ptr_array_set_size(outbox->speaking, 0);
}

static void wake_if_put_off(Edge *edge, Client *client)
{
    if (client->put_off)
        scheduler_wake(edge, client);
    client->put_off = false;
}

void outbox_release(Edge *edge, ClientAction *after)
{
    const Outbox *outbox = edge->outbox;

    for (guint i = 0; i < outbox->sealed->len; i++) {
        Client *client = outbox->sealed->pdata[i];

        hand_over(edge, client, g_steal_pointer(&client->sealed));
        wake_if_put_off(edge, client);
        after(edge->service.context, client);
    }
    g_ptr_array_set_size(outbox->sealed, 0);
    for (guint i = 0; i < outbox->speaking->len; i++)
        wake_if_put_off(edge, outbox->speaking->pdata[i]);
}

void outbox_release_early(Edge *edge, guint first, ClientAction *before, ClientAction *after)
{
    GPtrArray *speaking = edge->outbox->speaking;
    guint kept = first;

    for (guint i = first; i < speaking->len; i++) {
        Client *client = speaking->pdata[i];

        if (client->sealed || client->phase != CLIENT_OPEN) {
            speaking->pdata[kept++] = client;
            continue;
        }
        before(edge->service.context, client);
        hand_over(edge, client, g_steal_pointer(&client->out));
        after(edge->service.context, client);
    }
    g_ptr_array_set_size(speaking, (gint)kept);
}

void outbox_release_client(Edge *edge, Client *client)
{
    if (g_ptr_array_remove(edge->outbox->speaking, client))
        hand_over(edge, client, g_steal_pointer(&client->out));
}
