#include "server/cluster/owner_link.h"

#include <string.h>

#include "common/base/text.h"
#include "server/edge/addresses.h"

typedef struct {
    OwnerLink *owner_link;
    uint32_t number;
    Client *peer; /* NULL once the edge has closed it */
    Caller caller;
    GString *inputs;      /* as packets */
    uint32_t taken;       /* and not yet known to be answered */
    uint32_t sealed;      /* the same, but the commit that is under way answers them */
    char *sealed_session; /* as that commit leaves it, if it has changed */
    uint32_t answered;    /* since the last packet */
    uint32_t restoring;   /* lines of its session that are still to be taken */
    GString *said;        /* since the last packet; NULL if there is nothing to send */
    char *session;        /* as the relay has it, or will with the next packet */
    bool session_is_new;
    bool awaits_receipt; /* for a large output */
} RelayedPeer;

struct OwnerLink {
    Hub *hub;
    Edge *edge;
    GHashTable *peers; /* by number */
    GPtrArray *speaking;
    GString *scratch;
    uint64_t bans_edition; /* that the relay has */
    bool deaf;
    char nonce[CALLER_SECRET_SIZE + TEXT_INTEGER_SIZE];
};

static void relayed_peer_free(gpointer data)
{
    RelayedPeer *self = data;

    g_free(self->caller.page_url);
    g_string_free(self->inputs, TRUE);
    if (self->said)
        g_string_free(self->said, TRUE);
    g_free(self->session);
    g_free(self->sealed_session);
    g_free(self);
}

static GString *said_by(RelayedPeer *self)
{
    if (!self->said) {
        self->said = g_string_new(NULL);
        g_ptr_array_add(self->owner_link->speaking, self);
    }
    return self->said;
}

static PeerInput peek(void *handle)
{
    const RelayedPeer *self = handle;
    Packet packet;

    if (self->owner_link->deaf || self->awaits_receipt ||
        !packet_next(self->inputs, &(size_t){0}, &packet))
        return (PeerInput){.kind = INPUT_NOTHING};
    char digits[TEXT_INTEGER_SIZE];
    stpcpy(stpcpy(self->owner_link->nonce, self->caller.secret),
           text_from_integer(digits, self->caller.answered));
    return (PeerInput){(PeerInputKind)packet.number, packet.body, packet.size,
                       .nonce = self->restoring ? NULL : self->owner_link->nonce,
                       self->caller.repeats > 0};
}

static void take(void *handle)
{
    RelayedPeer *self = handle;
    size_t size = 0;

    packet_next(self->inputs, &size, &(Packet){0});
    g_string_erase(self->inputs, 0, (gssize)size);
    if (self->restoring > 0) {
        self->restoring--;
        return;
    }
    self->taken++;
    self->caller.answered++;
    self->caller.repeats -= self->caller.repeats > 0;
}

static void deliver(void *handle, const char *lines, size_t length)
{
    g_string_append_len(said_by(handle), lines, (gssize)length);
}

/* A session that is half restored would describe less than the relay has. */
static void seal(void *handle, bool owes_reply)
{
    RelayedPeer *self = handle;
    GString *session = g_string_truncate(self->owner_link->scratch, 0);

    self->sealed += self->taken - owes_reply;
    self->taken = owes_reply;
    if (self->restoring > 0)
        return;
    hub_describe_session(self->peer, session);
    g_free(self->sealed_session);
    self->sealed_session =
        g_strcmp0(session->str, self->session) == 0 ? NULL : g_strdup(session->str);
}

static void settle(void *handle)
{
    RelayedPeer *self = handle;

    said_by(self);
    self->answered += self->sealed;
    self->sealed = 0;
    if (!self->sealed_session)
        return;
    g_free(self->session);
    self->session = g_steal_pointer(&self->sealed_session);
    self->session_is_new = true;
}

static bool close_relayed(void *handle)
{
    said_by(handle);
    ((RelayedPeer *)handle)->peer = NULL;
    return true;
}

static const Endpoint *endpoint(void *handle)
{
    return &((const RelayedPeer *)handle)->caller.endpoint;
}

static bool is_secure(void *handle)
{
    return ((const RelayedPeer *)handle)->caller.secure;
}

static bool invite_address(void *handle, Form form, InviteAddress *address)
{
    *address = ((const RelayedPeer *)handle)->caller.invite;
    return ((const RelayedPeer *)handle)->caller.invites[form];
}

static char *page_url(void *handle)
{
    return g_strdup(((const RelayedPeer *)handle)->caller.page_url);
}

const PeerPorts OWNER_LINK_PORTS = {peek,      take,           deliver,  close_relayed, endpoint,
                                    is_secure, invite_address, page_url, seal,          settle};

OwnerLink *owner_link_new(Hub *hub)
{
    OwnerLink *owner_link = g_new(OwnerLink, 1);

    *owner_link = (OwnerLink){hub,
                              hub_edge(hub),
                              g_hash_table_new_full(NULL, NULL, NULL, relayed_peer_free),
                              g_ptr_array_new(),
                              .scratch = g_string_new(NULL),
                              .bans_edition = UINT64_MAX};
    return owner_link;
}

void owner_link_free(OwnerLink *owner_link)
{
    g_hash_table_unref(owner_link->peers);
    g_ptr_array_unref(owner_link->speaking);
    g_string_free(owner_link->scratch, TRUE);
    g_free(owner_link);
}

void owner_link_stop_reading(OwnerLink *owner_link)
{
    owner_link->deaf = true;
}

void owner_link_excuse(const OwnerLink *owner_link, Millis silent, bool lost)
{
    GHashTableIter peers;

    g_hash_table_iter_init(&peers, owner_link->peers);
    for (gpointer relayed; g_hash_table_iter_next(&peers, NULL, &relayed);)
        if (((RelayedPeer *)relayed)->peer)
            hub_excuse(owner_link->hub, ((RelayedPeer *)relayed)->peer, silent, lost);
}

void owner_link_close(OwnerLink *owner_link)
{
    g_autoptr(GList) peers = g_hash_table_get_values(owner_link->peers);

    owner_link->deaf = true;
    for (const GList *link = peers; link; link = link->next)
        if (((RelayedPeer *)link->data)->peer)
            edge_hang_up(owner_link->edge, ((RelayedPeer *)link->data)->peer);
}

bool owner_link_is_empty(const OwnerLink *owner_link)
{
    return g_hash_table_size(owner_link->peers) == 0;
}

static void open_relayed(OwnerLink *owner_link, const Packet *packet)
{
    RelayedPeer *self = g_new(RelayedPeer, 1);

    *self = (RelayedPeer){owner_link, packet->session, .caller = caller_decode(packet),
                          .inputs = g_string_new(NULL)};
    self->caller.arrival.handle = self;
    g_hash_table_insert(owner_link->peers, GUINT_TO_POINTER(self->number), self);
    self->peer = edge_connect(owner_link->edge, &self->caller.arrival);
}

void owner_link_take(OwnerLink *owner_link, const Packet *packet)
{
    RelayedPeer *self = g_hash_table_lookup(owner_link->peers, GUINT_TO_POINTER(packet->session));

    if (packet->kind == PACKET_WORK)
        edge_take_work(owner_link->edge, packet->body, packet->size);
    if (!self && packet->kind == PACKET_OPEN)
        open_relayed(owner_link, packet);
    if (!self || !self->peer)
        return;
    if (packet->kind == PACKET_INPUT) {
        self->restoring += packet->number == INPUT_SESSION;
        packet_put(self->inputs, packet);
        edge_wake(owner_link->edge, self->peer);
    } else if (packet->kind == PACKET_CONGESTED) {
        self->awaits_receipt = false;
        edge_set_congested(owner_link->edge, self->peer, packet->number != 0);
    } else if (packet->kind == PACKET_HANG_UP) {
        edge_hang_up(owner_link->edge, self->peer);
    }
}

static void put_bans(OwnerLink *owner_link, GString *out)
{
    GString *bans = g_string_truncate(owner_link->scratch, 0);

    if (edge_put_bans(owner_link->edge, &owner_link->bans_edition, bans))
        packet_put(out, &(Packet){PACKET_BANS, .body = bans->str, bans->len});
}

void owner_link_speak(OwnerLink *owner_link, GString *out)
{
    put_bans(owner_link, out);
    for (guint i = 0; i < owner_link->speaking->len; i++) {
        RelayedPeer *self = owner_link->speaking->pdata[i];
        g_autoptr(GString) body = g_steal_pointer(&self->said);
        const char *session = self->session_is_new ? self->session : "";

        g_string_prepend_len(body, session, (gssize)strlen(session) + 1);
        packet_put(out, &(Packet){self->peer ? PACKET_OUTPUT : PACKET_LAST, self->number,
                                  self->answered, body->str, body->len});
        self->answered = 0;
        self->session_is_new = false;
        self->awaits_receipt |= body->len > PACKET_LARGE;
        if (!self->peer)
            g_hash_table_remove(owner_link->peers, GUINT_TO_POINTER(self->number));
    }
    g_ptr_array_set_size(owner_link->speaking, 0);
}
