#include "server/cluster/relay.h"

#include <sodium.h>
#include <string.h>

#include "common/protocol/message.h"
#include "server/edge/addresses.h"
#include "server/edge/admission.h"
#include "server/edge/outbox.h"

enum { UNANSWERED_MAX = 32 };

typedef struct {
    Client client;
    uint32_t number;     /* 0 until it is let in */
    Arrival arrival;     /* it counts as returning once it has had its welcome */
    char *session;       /* or NULL */
    GString *unanswered; /* its inputs, as packets */
    uint32_t unanswered_count;
    uint32_t sent; /* of those */
    uint32_t answered;
    uint8_t secret[CALLER_SECRET_SIZE / 2];
    bool ended; /* the last of those is the end of its input */
    bool congested;
    bool owes_receipt; /* for a large output */
    bool closed;       /* by the owner */
    GList link;
} Relayed;

struct Relay {
    Edge *edge;
    GString *out; /* NULL while there is no owner */
    GQueue all;   /* oldest first */
    GHashTable *by_number;
    uint32_t last_number;
};

static void send_bare(const Relay *relay, const Relayed *self, PacketKind kind, uint32_t number)
{
    if (relay->out && !self->closed)
        packet_put(relay->out, &(Packet){kind, self->number, .number = number});
}

static void introduce(const Relay *relay, Relayed *self)
{
    g_autoptr(GString) caller = g_string_new(NULL);
    Caller known = {self->arrival, .answered = self->answered, self->sent};

    if (!relay->out || self->closed)
        return;
    sodium_bin2hex(known.secret, sizeof known.secret, self->secret, sizeof self->secret);
    caller_encode(caller, &relay->edge->ports.peer, &known);
    self->sent = self->unanswered_count;
    packet_put(relay->out, &(Packet){PACKET_OPEN, self->number, 0, caller->str, caller->len});
    for (const char *line = self->session, *end; line && (end = strchr(line, '\n')); line = end + 1)
        packet_put(relay->out, &(Packet){PACKET_INPUT, self->number, INPUT_SESSION, line,
                                         (size_t)(end - line)});
    g_string_append_len(relay->out, self->unanswered->str, (gssize)self->unanswered->len);
    if (self->congested)
        send_bare(relay, self, PACKET_CONGESTED, true);
}

static Client *create(void *context G_GNUC_UNUSED)
{
    return g_malloc0(sizeof(Relayed));
}

static void admit(void *context, Client *client, const Arrival *arrival)
{
    Relay *relay = context;
    Relayed *self = (Relayed *)client;

    while (g_hash_table_contains(relay->by_number, GUINT_TO_POINTER(++relay->last_number)))
        continue;
    *self = (Relayed){*client, relay->last_number, *arrival, .unanswered = g_string_new(NULL),
                      .link.data = self};
    relay->edge->ports.entropy(relay->edge->ports.context, self->secret, sizeof self->secret);
    g_queue_push_tail_link(&relay->all, &self->link);
    g_hash_table_insert(relay->by_number, GUINT_TO_POINTER(self->number), self);
    introduce(relay, self);
}

/* Whether the input is taken. */
static bool forward(const Relay *relay, Relayed *self, const PeerInput *input)
{
    const bool congested = self->client.congested;
    const Packet packet = {PACKET_INPUT, self->number, input->kind, input->text, input->length};

    if (congested != self->congested || self->owes_receipt)
        send_bare(relay, self, PACKET_CONGESTED, congested);
    self->owes_receipt = false;
    self->congested = congested;
    if (input->kind == INPUT_NOTHING || self->ended || self->closed ||
        self->unanswered_count == UNANSWERED_MAX)
        return false;
    if (input->kind == INPUT_LINE && input->length == 0)
        return true;
    packet_put(self->unanswered, &packet);
    self->unanswered_count++;
    self->sent += relay->out != NULL;
    if (relay->out)
        packet_put(relay->out, &packet);
    self->ended = input->kind == INPUT_ENDED;
    return !self->ended;
}

static bool step(void *context, Client *client)
{
    Edge *edge = ((Relay *)context)->edge;
    const PeerInput input = client->congested && !client->hung_up
                                ? (PeerInput){.kind = INPUT_NOTHING}
                                : edge->ports.peer.peek(client->handle);
    const bool taken = forward(context, (Relayed *)client, &input);

    if (taken) {
        edge->ports.peer.take(client->handle);
    } else if (client->hung_up) {
        admission_begin_closing(edge, client);
        admission_finish(edge, client);
    }
    return taken;
}

static void forget(void *context, Client *client)
{
    Relay *relay = context;
    Relayed *self = (Relayed *)client;

    if (!self->unanswered)
        return;
    send_bare(relay, self, PACKET_HANG_UP, 0);
    g_hash_table_remove(relay->by_number, GUINT_TO_POINTER(self->number));
    g_queue_unlink(&relay->all, &self->link);
    g_string_free(self->unanswered, TRUE);
    g_free(self->session);
}

Relay *relay_new(const Ports *ports, Moment now)
{
    Relay *relay = g_new(Relay, 1);

    *relay =
        (Relay){edge_new(ports, &(EdgeService){relay, create, admit, step, .forget = forget}, now),
                .by_number = g_hash_table_new(NULL, NULL)};
    return relay;
}

void relay_free(Relay *relay)
{
    relay->out = NULL;
    edge_free(relay->edge);
    g_hash_table_unref(relay->by_number);
    g_free(relay);
}

Edge *relay_edge(const Relay *relay)
{
    return relay->edge;
}

static void tell(const Relay *relay, const Client *client, const Message *message)
{
    outbox_send_now(relay->edge, client->handle, client->form, message);
}

void relay_link(Relay *relay, GString *out)
{
    relay->out = out;
    for (const GList *link = relay->all.head; link; link = link->next)
        introduce(relay, link->data);
}

void relay_unlink(Relay *relay)
{
    for (const GList *link = g_steal_pointer(&relay->out) ? relay->all.head : NULL; link;
         link = link->next) {
        const Relayed *self = link->data;

        /* A relay cannot tell whether the owner has gone, or only the way there. */
        if (self->arrival.returning && !self->closed)
            tell(
                relay, &self->client,
                &(Message){
                    MESSAGE_NOTICE,
                    i18n(
                        self->client.lang,
                        "The server has lost its link to the games. Please wait; no move is lost."),
                    .notice = NOTICE_PAUSED});
    }
}

static void note_answers(const Relay *relay, Relayed *self, uint32_t count)
{
    size_t at = 0;

    if (count > 0 && self->unanswered_count == UNANSWERED_MAX)
        edge_wake(relay->edge, &self->client);
    for (; count > 0 && packet_next(self->unanswered, &at, &(Packet){0}); count--) {
        self->unanswered_count--;
        self->sent--;
        self->answered++;
    }
    g_string_erase(self->unanswered, 0, (gssize)at);
}

/* So that the relay's own words come in the client's language and form. */
static void note_settings(Client *client, const char *session)
{
    g_autoptr(cJSON) json = json_parse(session, strcspn(session, "\n"), &(JsonFault){0});

    client->lang = decode_word(json, "lang", LANG_WORDS, LANG_ENGLISH);
    client->form = decode_switch(json, "text") ? FORM_TEXT : FORM_JSON;
}

static void take_output(Relay *relay, const Packet *packet)
{
    Relayed *self = g_hash_table_lookup(relay->by_number, GUINT_TO_POINTER(packet->session));
    const char *end = memchr(packet->body, '\0', packet->size);

    if (!self || self->closed || !end)
        return;
    note_answers(relay, self, packet->number);
    if (end > packet->body) {
        g_free(self->session);
        self->session = g_strdup(packet->body);
        note_settings(&self->client, self->session);
    }
    if (++end < packet->body + packet->size)
        relay->edge->ports.peer.deliver(self->arrival.handle, end,
                                        (size_t)(packet->body + packet->size - end));
    self->arrival.returning = true;
    self->closed = packet->kind == PACKET_LAST;
    self->owes_receipt |= packet->size > PACKET_LARGE;
    if (self->closed)
        edge_hang_up(relay->edge, &self->client);
    else if (self->owes_receipt)
        edge_wake(relay->edge, &self->client);
}

void relay_take(Relay *relay, const Packet *packet)
{
    if (packet->kind == PACKET_OUTPUT || packet->kind == PACKET_LAST)
        take_output(relay, packet);
    else if (packet->kind == PACKET_BANS)
        edge_take_bans(relay->edge, packet->body, packet->size);
}

void relay_report_work(Relay *relay)
{
    if (!relay->out)
        return;
    g_autoptr(GString) work = g_string_new(NULL);
    edge_put_work(relay->edge, work);
    if (work->len > 0)
        packet_put(relay->out, &(Packet){PACKET_WORK, .body = work->str, work->len});
}

void relay_send_away(Relay *relay, bool everyone)
{
    for (const GList *link = relay->all.head; link; link = link->next) {
        Relayed *self = link->data;

        if (self->closed || (self->arrival.returning && !everyone))
            continue;
        self->closed = true;
        tell(relay, &self->client,
             &(Message){MESSAGE_BYE,
                        i18n(self->client.lang,
                             "This server cannot reach the games just now. Try again soon."),
                        .bye = BYE_PAUSED});
        edge_hang_up(relay->edge, &self->client);
    }
}
