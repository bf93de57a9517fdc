#include "server/core/peers/send.h"

#include "common/render/narrate.h"
#include "server/edge/outbox.h"

enum { TEXT_RENDERINGS = 12 };

typedef struct {
    GString *body;
    uint64_t of; /* the number of the message that it holds */
    Lang lang;
    bool letters;
} Rendering;

struct Sender {
    Peer *asker;
    const char *id;
    uint64_t message_number;
    Rendering json;
    Rendering texts[TEXT_RENDERINGS];
};

Sender *sender_new(void)
{
    Sender *sender = g_new0(Sender, 1);

    sender->json.body = g_string_new(NULL);
    for (int i = 0; i < TEXT_RENDERINGS; i++)
        sender->texts[i].body = g_string_new(NULL);
    return sender;
}

void sender_free(Sender *sender)
{
    g_string_free(sender->json.body, TRUE);
    for (int i = 0; i < TEXT_RENDERINGS; i++)
        g_string_free(sender->texts[i].body, TRUE);
    g_free(sender);
}

static TextWriter writer_for(const Peer *peer, GString *out)
{
    return (TextWriter){out,
                        peer->client.lang,
                        {MARK_FIRST, MARK_SECOND},
                        peer->side,
                        peer->letters ? NOTATION_LETTERS : NOTATION_NUMBERS,
                        .for_both = false};
}

TextWriter send_writer(Hub *hub, Peer *peer)
{
    return writer_for(peer, outbox_of(hub->edge, &peer->client));
}

void send_begin_reply(Hub *hub, Peer *peer, const char *id)
{
    hub->sender->asker = peer;
    hub->sender->id = id;
}

void send_end_reply(Hub *hub)
{
    hub->sender->asker = NULL;
}

void send_late_reply(Hub *hub, Peer *peer, const char *id, const Message *reply)
{
    Peer *const other = hub->sender->asker;
    const char *const others_id = hub->sender->id;

    send_begin_reply(hub, peer, id);
    send_message(hub, peer, reply);
    send_begin_reply(hub, other, others_id);
}

const Peer *send_asker(const Hub *hub)
{
    return hub->sender->asker;
}

static bool shows_own_seat(const Peer *peer, const Message *message)
{
    return peer->side != SIDE_NONE &&
           (message->type == MESSAGE_STATE || message->type == MESSAGE_WAITING);
}

static void put_text(Hub *hub, Peer *peer, const Message *message)
{
    Sender *sender = hub->sender;
    Rendering *text =
        &sender->texts[(peer->client.lang * (SIDE_NONE + 1) + peer->side) % TEXT_RENDERINGS];
    const TextWriter own = writer_for(peer, outbox_of(hub->edge, &peer->client));

    if (text->of != sender->message_number || text->lang != peer->client.lang ||
        text->letters != peer->letters) {
        const TextWriter shared = writer_for(peer, g_string_truncate(text->body, 0));
        narrate_message(&shared, message);
        *text = (Rendering){text->body, sender->message_number, peer->client.lang, peer->letters};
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
    Sender *sender = hub->sender;
    const bool with_token = shows_own_seat(peer, message) && *peer->token.text &&
                            (peer->owes_token || message->type == MESSAGE_WAITING);
    const Envelope envelope = {
        .id = peer == sender->asker ? sender->id : NULL,
        .you = peer->side,
        .actions = message->type == MESSAGE_STATE ? message->state.actions[peer->side] : 0,
        .token = with_token ? peer->token.text : NULL,
        .withdrawn = with_token && message->type == MESSAGE_STATE &&
                     *message->state.game.tournament && !peer_entrant(peer),
    };

    if (sender->json.of != sender->message_number)
        encode_body(sender->json.body, message);
    sender->json.of = sender->message_number;
    encode_line(outbox_of(hub->edge, &peer->client), message->type, &envelope, sender->json.body);
}

void send_begin_broadcast(Hub *hub)
{
    hub->sender->message_number++;
}

void send_broadcast_to(Hub *hub, Peer *peer, const Message *message)
{
    const size_t before = outbox_of(hub->edge, &peer->client)->len;

    if (peer->client.form == FORM_TEXT)
        put_text(hub, peer, message);
    else
        put_json(hub, peer, message);
    outbox_charge_bytes(hub->edge, peer->client.out->len - before);
    if (message->type == MESSAGE_STATE)
        peer->owes_token = false;
    if (peer == hub->sender->asker)
        hub->sender->asker = NULL;
}

void send_at_own_cost(Hub *hub, Peer *peer, const Message *message)
{
    const int64_t before = hub->edge->send_cost;

    send_broadcast_to(hub, peer, message);
    outbox_bill(hub->edge, &peer->client, before);
}

void send_message(Hub *hub, Peer *peer, const Message *message)
{
    send_begin_broadcast(hub);
    send_broadcast_to(hub, peer, message);
}

void send_sentence(Hub *hub, Peer *peer, MessageType type, const char *english)
{
    send_message(hub, peer, &(Message){.type = type, .text = i18n(peer->client.lang, english)});
}

void send_failure(Hub *hub, Peer *peer, const Failure *failure)
{
    send_message(hub, peer, &(Message){MESSAGE_ERROR, failure->message, .error = failure->code});
}
