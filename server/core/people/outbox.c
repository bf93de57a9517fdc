#include "server/core/people/outbox.h"

#include "common/render/narrate.h"

/* On loopback, a send takes about this long, and copies this many bytes in a microsecond more. */
enum { SEND_MICROS = 10, BYTES_A_MICRO = 512 };
enum { TEXT_RENDERINGS = 12, SPARE_MAX = 256, SPARE_SIZE_MAX = 2048 };

typedef struct {
    GString *body;
    uint64_t of; /* the number of the message that it holds */
    Lang lang;
    bool letters;
} Rendering;

struct Outbox {
    GPtrArray *speaking;
    GPtrArray *spare; /* emptied buffers, so that a move allocates none */
    Peer *asker;
    const char *id;
    uint64_t message_number;
    int64_t cost;
    Rendering json;
    Rendering texts[TEXT_RENDERINGS];
};

Outbox *outbox_new(void)
{
    Outbox *outbox = g_new0(Outbox, 1);

    outbox->speaking = g_ptr_array_new();
    outbox->spare = g_ptr_array_new();
    outbox->json.body = g_string_new(NULL);
    for (int i = 0; i < TEXT_RENDERINGS; i++)
        outbox->texts[i].body = g_string_new(NULL);
    return outbox;
}

void outbox_free(Outbox *outbox)
{
    for (guint i = 0; i < outbox->spare->len; i++)
        g_string_free(outbox->spare->pdata[i], TRUE);
    g_ptr_array_unref(outbox->spare);
    g_ptr_array_unref(outbox->speaking);
    g_string_free(outbox->json.body, TRUE);
    for (int i = 0; i < TEXT_RENDERINGS; i++)
        g_string_free(outbox->texts[i].body, TRUE);
    g_free(outbox);
}

static GString *outbox_of(Hub *hub, Peer *peer)
{
    GPtrArray *spare = hub->outbox->spare;

    if (!peer->out) {
        peer->out =
            spare->len > 0 ? g_ptr_array_steal_index(spare, spare->len - 1) : g_string_new(NULL);
        g_ptr_array_add(hub->outbox->speaking, peer);
        hub->outbox->cost += SEND_MICROS;
    }
    return peer->out;
}

static TextWriter writer_for(const Peer *peer, GString *out)
{
    return (TextWriter){out,
                        peer->lang,
                        {MARK_FIRST, MARK_SECOND},
                        peer->side,
                        peer->letters ? NOTATION_LETTERS : NOTATION_NUMBERS,
                        .for_both = false};
}

TextWriter outbox_writer(Hub *hub, Peer *peer)
{
    return writer_for(peer, outbox_of(hub, peer));
}

void outbox_begin_reply(Hub *hub, Peer *peer, const char *id)
{
    hub->outbox->asker = peer;
    hub->outbox->id = id;
}

void outbox_end_reply(Hub *hub)
{
    hub->outbox->asker = NULL;
}

const Peer *outbox_asker(const Hub *hub)
{
    return hub->outbox->asker;
}

static bool shows_own_seat(const Peer *peer, const Message *message)
{
    return peer->side != SIDE_NONE &&
           (message->type == MESSAGE_STATE || message->type == MESSAGE_WAITING);
}

static void put_text(Hub *hub, Peer *peer, const Message *message)
{
    Outbox *outbox = hub->outbox;
    Rendering *text = &outbox->texts[(peer->lang * (SIDE_NONE + 1) + peer->side) % TEXT_RENDERINGS];
    const TextWriter own = writer_for(peer, outbox_of(hub, peer));

    if (text->of != outbox->message_number || text->lang != peer->lang ||
        text->letters != peer->letters) {
        const TextWriter shared = writer_for(peer, g_string_truncate(text->body, 0));
        narrate_message(&shared, message);
        *text = (Rendering){text->body, outbox->message_number, peer->lang, peer->letters};
    }
    g_string_append_len(own.out, text->body->str, (gssize)text->body->len);
    if (shows_own_seat(peer, message) && !peer->shown_token) {
        write_line(&own, "If cut off, come back with: resume %s",
                   *peer->token.text                ? peer->token.text
                   : message->type == MESSAGE_STATE ? message->state.game.id
                                                    : message->waiting.game);
        peer->shown_token = true;
    }
    peer->owes_prompt = true;
}

static void put_json(Hub *hub, Peer *peer, const Message *message)
{
    Outbox *outbox = hub->outbox;
    const bool with_token = shows_own_seat(peer, message) && *peer->token.text &&
                            (peer->owes_token || message->type == MESSAGE_WAITING);
    const Envelope envelope = {
        .id = peer == outbox->asker ? outbox->id : NULL,
        .you = peer->side,
        .actions = message->type == MESSAGE_STATE ? message->state.actions[peer->side] : 0,
        .token = with_token ? peer->token.text : NULL,
        .withdrawn = with_token && message->type == MESSAGE_STATE &&
                     *message->state.game.tournament && !peer_entrant(peer),
    };

    if (outbox->json.of != outbox->message_number)
        encode_body(outbox->json.body, message);
    outbox->json.of = outbox->message_number;
    encode_line(outbox_of(hub, peer), message->type, &envelope, outbox->json.body);
}

void outbox_begin_message(Hub *hub)
{
    hub->outbox->message_number++;
}

void outbox_put(Hub *hub, Peer *peer, const Message *message)
{
    const size_t before = outbox_of(hub, peer)->len;

    if (peer->form == FORM_TEXT)
        put_text(hub, peer, message);
    else
        put_json(hub, peer, message);
    hub->outbox->cost += (int64_t)(peer->out->len - before) / BYTES_A_MICRO;
    if (message->type == MESSAGE_STATE)
        peer->owes_token = false;
    if (peer == hub->outbox->asker)
        hub->outbox->asker = NULL;
}

void outbox_put_at_own_cost(Hub *hub, Peer *peer, const Message *message)
{
    const int64_t before = hub->outbox->cost;

    outbox_put(hub, peer, message);
    origins_spend(hub, peer->origin, SHARE_WORK, hub->outbox->cost - before);
    hub->outbox->cost = before;
}

void outbox_send(Hub *hub, Peer *peer, const Message *message)
{
    outbox_begin_message(hub);
    outbox_put(hub, peer, message);
}

void outbox_send_sentence(Hub *hub, Peer *peer, MessageType type, const char *english)
{
    outbox_send(hub, peer, &(Message){.type = type, .text = i18n(peer->lang, english)});
}

void outbox_send_failure(Hub *hub, Peer *peer, const Failure *failure)
{
    outbox_send(hub, peer, &(Message){MESSAGE_ERROR, failure->message, .error = failure->code});
}

void outbox_send_now(Hub *hub, void *handle, Form form, const Message *message)
{
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GString) line = g_string_new(NULL);

    if (form == FORM_TEXT) {
        narrate_message(&(TextWriter){.out = line}, message);
    } else {
        encode_body(body, message);
        encode_line(line, message->type, &(Envelope){0}, body);
    }
    hub->ports.peer.deliver(handle, line->str, line->len);
}

void outbox_charge(Hub *hub, guint messages)
{
    hub->outbox->cost += (int64_t)messages * SEND_MICROS;
}

int64_t outbox_cost(const Hub *hub)
{
    return hub->outbox->cost;
}

static void recycle(Outbox *outbox, GString *buffer)
{
    if (outbox->spare->len < SPARE_MAX && buffer->allocated_len <= SPARE_SIZE_MAX)
        g_ptr_array_add(outbox->spare, g_string_truncate(buffer, 0));
    else
        g_string_free(buffer, TRUE);
}

static void hand_over(Hub *hub, Peer *peer)
{
    if (peer->out->len > 0)
        hub->ports.peer.deliver(peer->handle, peer->out->str, peer->out->len);
    recycle(hub->outbox, g_steal_pointer(&peer->out));
}

void outbox_release(Hub *hub, PeerAction *before, PeerAction *after)
{
    GPtrArray *speaking = hub->outbox->speaking;

    for (guint i = 0; i < speaking->len; i++) {
        before(hub, speaking->pdata[i]);
        hand_over(hub, speaking->pdata[i]);
        after(hub, speaking->pdata[i]);
    }
    g_ptr_array_set_size(speaking, 0);
}

void outbox_release_peer(Hub *hub, Peer *peer)
{
    if (g_ptr_array_remove(hub->outbox->speaking, peer))
        hand_over(hub, peer);
}
