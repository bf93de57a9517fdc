#include "server/cluster/relay.h"

#include <sodium.h>
#include <string.h>

enum { UNANSWERED_MAX = 32 };

typedef struct {
    uint32_t number;
    Peer *peer;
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
    Hub *hub;
    Ports ports;
    GString *out; /* NULL while there is no owner */
    GQueue all;   /* oldest first */
    GHashTable *by_peer;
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
    caller_encode(caller, &relay->ports.peer, &known);
    self->sent = self->unanswered_count;
    packet_put(relay->out, &(Packet){PACKET_OPEN, self->number, 0, caller->str, caller->len});
    for (const char *line = self->session, *end; line && (end = strchr(line, '\n')); line = end + 1)
        packet_put(relay->out, &(Packet){PACKET_INPUT, self->number, INPUT_SESSION, line,
                                         (size_t)(end - line)});
    g_string_append_len(relay->out, self->unanswered->str, (gssize)self->unanswered->len);
    if (self->congested)
        send_bare(relay, self, PACKET_CONGESTED, true);
}

static void admit(void *context, Peer *peer, const Arrival *arrival)
{
    Relay *relay = context;
    Relayed *self = g_new(Relayed, 1);

    while (g_hash_table_contains(relay->by_number, GUINT_TO_POINTER(++relay->last_number)))
        continue;
    *self = (Relayed){relay->last_number, peer, *arrival, .unanswered = g_string_new(NULL),
                      .link.data = self};
    relay->ports.entropy(relay->ports.context, self->secret, sizeof self->secret);
    g_queue_push_tail_link(&relay->all, &self->link);
    g_hash_table_insert(relay->by_peer, peer, self);
    g_hash_table_insert(relay->by_number, GUINT_TO_POINTER(self->number), self);
    introduce(relay, self);
}

static bool forward(void *context, const Peer *peer, const PeerInput *input, bool congested)
{
    const Relay *relay = context;
    Relayed *self = g_hash_table_lookup(relay->by_peer, peer);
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

static void forget(void *context, const Peer *peer)
{
    Relay *relay = context;
    Relayed *self = g_hash_table_lookup(relay->by_peer, peer);

    if (!self)
        return;
    send_bare(relay, self, PACKET_HANG_UP, 0);
    g_hash_table_remove(relay->by_peer, peer);
    g_hash_table_remove(relay->by_number, GUINT_TO_POINTER(self->number));
    g_queue_unlink(&relay->all, &self->link);
    g_string_free(self->unanswered, TRUE);
    g_free(self->session);
    g_free(self);
}

static void save_nothing(void *context G_GNUC_UNUSED, const Batch *batch G_GNUC_UNUSED,
                         SaveDone *done, void *argument)
{
    done(argument, true);
}

Relay *relay_new(const HubSetup *setup)
{
    Relay *relay = g_new(Relay, 1);
    HubSetup own = *setup;
    Recovered nothing = {.games = g_array_new(FALSE, FALSE, sizeof(StoredGame)), stored_rows_new()};

    own.ports.relay = (RelayPorts){relay, admit, forward, forget};
    own.archive = (Archive){.save = save_nothing};
    *relay = (Relay){hub_new(&own), setup->ports, .by_peer = g_hash_table_new(NULL, NULL),
                     .by_number = g_hash_table_new(NULL, NULL)};
    hub_open(relay->hub, &nothing, setup->now);
    relay_set_policy(relay, &setup->policy);
    return relay;
}

void relay_free(Relay *relay)
{
    relay->out = NULL;
    while (relay->all.head)
        forget(relay, ((Relayed *)relay->all.head->data)->peer);
    hub_free(relay->hub);
    g_hash_table_unref(relay->by_peer);
    g_hash_table_unref(relay->by_number);
    g_free(relay);
}

Hub *relay_hub(const Relay *relay)
{
    return relay->hub;
}

void relay_set_policy(Relay *relay, const Policy *policy)
{
    hub_set_policy(relay->hub, &(Policy){.max_connections = policy->max_connections,
                                         .max_per_address = policy->max_per_address});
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

        if (self->arrival.returning && !self->closed)
            hub_tell_of_pause(relay->hub, self->peer, true);
    }
}

static void note_answers(const Relay *relay, Relayed *self, uint32_t count)
{
    size_t at = 0;

    if (count > 0 && self->unanswered_count == UNANSWERED_MAX)
        hub_wake(relay->hub, self->peer);
    for (; count > 0 && packet_next(self->unanswered, &at, &(Packet){0}); count--) {
        self->unanswered_count--;
        self->sent--;
        self->answered++;
    }
    g_string_erase(self->unanswered, 0, (gssize)at);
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
        hub_note_session(relay->hub, self->peer, self->session);
    }
    if (++end < packet->body + packet->size)
        relay->ports.peer.deliver(self->arrival.handle, end,
                                  (size_t)(packet->body + packet->size - end));
    self->arrival.returning = true;
    self->closed = packet->kind == PACKET_LAST;
    self->owes_receipt |= packet->size > PACKET_LARGE;
    if (self->closed)
        hub_hang_up(relay->hub, self->peer);
    else if (self->owes_receipt)
        hub_wake(relay->hub, self->peer);
}

void relay_take(Relay *relay, const Packet *packet)
{
    if (packet->kind == PACKET_OUTPUT || packet->kind == PACKET_LAST)
        take_output(relay, packet);
    else if (packet->kind == PACKET_BANS)
        hub_take_bans(relay->hub, packet->body, packet->size);
}

void relay_report_work(Relay *relay)
{
    if (!relay->out)
        return;
    g_autoptr(GString) work = g_string_new(NULL);
    hub_put_work(relay->hub, work);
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
        hub_send_away(relay->hub, self->peer);
    }
}
