#include "server/cluster/host.h"

#include <string.h>

#include "common/base/text.h"
#include "server/edge/addresses.h"

typedef struct {
    Host *host;
    uint32_t number;
    Client *peer; /* NULL once the edge has closed it */
    Caller caller;
    GString *inputs;    /* as packets */
    uint32_t taken;     /* and not yet known to be answered */
    uint32_t answered;  /* since the last packet */
    uint32_t restoring; /* lines of its session that are still to be taken */
    GString *said;      /* since the last packet; NULL if there is nothing to send */
    char *session;      /* as the relay has it, or will with the next packet */
    bool session_is_new;
    bool awaits_receipt; /* for a large output */
} Remote;

struct Host {
    Edge *edge;
    GHashTable *remotes; /* by number */
    GPtrArray *speaking;
    GString *scratch;
    uint64_t bans_edition; /* that the relay has */
    bool deaf;
    char nonce[CALLER_SECRET_SIZE + TEXT_INTEGER_SIZE];
};

static void remote_free(gpointer data)
{
    Remote *self = data;

    g_free(self->caller.page_url);
    g_string_free(self->inputs, TRUE);
    if (self->said)
        g_string_free(self->said, TRUE);
    g_free(self->session);
    g_free(self);
}

static GString *said_by(Remote *self)
{
    if (!self->said) {
        self->said = g_string_new(NULL);
        g_ptr_array_add(self->host->speaking, self);
    }
    return self->said;
}

static PeerInput peek(void *handle)
{
    const Remote *self = handle;
    Packet packet;

    if (self->host->deaf || self->awaits_receipt ||
        !packet_next(self->inputs, &(size_t){0}, &packet))
        return (PeerInput){.kind = INPUT_NOTHING};
    char digits[TEXT_INTEGER_SIZE];
    stpcpy(stpcpy(self->host->nonce, self->caller.secret),
           text_from_integer(digits, self->caller.answered));
    return (PeerInput){(PeerInputKind)packet.number, packet.body, packet.size,
                       .nonce = self->restoring ? NULL : self->host->nonce,
                       self->caller.repeats > 0};
}

static void take(void *handle)
{
    Remote *self = handle;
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
static void settle(void *handle, bool owes_reply)
{
    Remote *self = handle;
    GString *session = g_string_truncate(self->host->scratch, 0);

    said_by(self);
    self->answered += self->taken - owes_reply;
    self->taken = owes_reply;
    if (self->restoring > 0)
        return;
    hub_describe_session(self->peer, session);
    if (g_strcmp0(session->str, self->session) == 0)
        return;
    g_free(self->session);
    self->session = g_strdup(session->str);
    self->session_is_new = true;
}

static bool close_remote(void *handle)
{
    said_by(handle);
    ((Remote *)handle)->peer = NULL;
    return true;
}

static const Endpoint *endpoint(void *handle)
{
    return &((const Remote *)handle)->caller.endpoint;
}

static bool is_secure(void *handle)
{
    return ((const Remote *)handle)->caller.secure;
}

static bool invite_address(void *handle, Form form, InviteAddress *address)
{
    *address = ((const Remote *)handle)->caller.invite;
    return ((const Remote *)handle)->caller.invites[form];
}

static char *page_url(void *handle)
{
    return g_strdup(((const Remote *)handle)->caller.page_url);
}

const PeerPorts HOST_PORTS = {peek,      take,           deliver,  close_remote, endpoint,
                              is_secure, invite_address, page_url, settle};

Host *host_new(Hub *hub)
{
    Host *host = g_new(Host, 1);

    *host = (Host){hub_edge(hub), g_hash_table_new_full(NULL, NULL, NULL, remote_free),
                   g_ptr_array_new(), .scratch = g_string_new(NULL), .bans_edition = UINT64_MAX};
    return host;
}

void host_free(Host *host)
{
    g_hash_table_unref(host->remotes);
    g_ptr_array_unref(host->speaking);
    g_string_free(host->scratch, TRUE);
    g_free(host);
}

void host_stop_reading(Host *host)
{
    host->deaf = true;
}

void host_close(Host *host)
{
    g_autoptr(GList) remotes = g_hash_table_get_values(host->remotes);

    host->deaf = true;
    for (const GList *link = remotes; link; link = link->next)
        if (((Remote *)link->data)->peer)
            edge_hang_up(host->edge, ((Remote *)link->data)->peer);
}

bool host_is_empty(const Host *host)
{
    return g_hash_table_size(host->remotes) == 0;
}

static void open_remote(Host *host, const Packet *packet)
{
    Remote *self = g_new(Remote, 1);

    *self = (Remote){host, packet->session, .caller = caller_decode(packet),
                     .inputs = g_string_new(NULL)};
    self->caller.arrival.handle = self;
    g_hash_table_insert(host->remotes, GUINT_TO_POINTER(self->number), self);
    self->peer = edge_connect(host->edge, &self->caller.arrival);
}

void host_take(Host *host, const Packet *packet)
{
    Remote *self = g_hash_table_lookup(host->remotes, GUINT_TO_POINTER(packet->session));

    if (packet->kind == PACKET_WORK)
        edge_take_work(host->edge, packet->body, packet->size);
    if (!self && packet->kind == PACKET_OPEN)
        open_remote(host, packet);
    if (!self || !self->peer)
        return;
    if (packet->kind == PACKET_INPUT) {
        self->restoring += packet->number == INPUT_SESSION;
        packet_put(self->inputs, packet);
        edge_wake(host->edge, self->peer);
    } else if (packet->kind == PACKET_CONGESTED) {
        self->awaits_receipt = false;
        edge_set_congested(host->edge, self->peer, packet->number != 0);
    } else if (packet->kind == PACKET_HANG_UP) {
        edge_hang_up(host->edge, self->peer);
    }
}

static void put_bans(Host *host, GString *out)
{
    GString *bans = g_string_truncate(host->scratch, 0);

    if (edge_put_bans(host->edge, &host->bans_edition, bans))
        packet_put(out, &(Packet){PACKET_BANS, .body = bans->str, bans->len});
}

void host_speak(Host *host, GString *out)
{
    put_bans(host, out);
    for (guint i = 0; i < host->speaking->len; i++) {
        Remote *self = host->speaking->pdata[i];
        g_autoptr(GString) body = g_steal_pointer(&self->said);
        const char *session = self->session_is_new ? self->session : "";

        g_string_prepend_len(body, session, (gssize)strlen(session) + 1);
        packet_put(out, &(Packet){self->peer ? PACKET_OUTPUT : PACKET_LAST, self->number,
                                  self->answered, body->str, body->len});
        self->answered = 0;
        self->session_is_new = false;
        self->awaits_receipt |= body->len > PACKET_LARGE;
        if (!self->peer)
            g_hash_table_remove(host->remotes, GUINT_TO_POINTER(self->number));
    }
    g_ptr_array_set_size(host->speaking, 0);
}
