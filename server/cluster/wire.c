#include "server/cluster/wire.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <unistd.h>

#include "common/base/text.h"

enum { BEAT_MS = 100, RECORDS_PER_PASS = 64, UNSENT_MAX = 256 * 1024 * 1024 };

static bool is_secured(Wire *wire)
{
    return tls_is_established(wire->connection.tls) || connection_shake_hands(&wire->connection);
}

static void on_readable(Connection *connection)
{
    Wire *wire = (Wire *)connection;
    char bytes[CONNECTION_CHUNK];
    size_t count = is_secured(wire) ? sizeof bytes : 0;
    size_t at = 0;

    for (int i = 0; i < RECORDS_PER_PASS && count > 0; i++) {
        count = connection_read(connection, bytes);
        g_string_append_len(wire->in, bytes, (gssize)count);
    }
    for (Packet packet; !wire->broken && packet_next(wire->in, &at, &packet);)
        wire->take(wire->context, &packet);
    g_string_erase(wire->in, 0, (gssize)at);
    if (wire->is_known)
        wire->heard_at = millis_steady();
    wire->broken |= connection->input_ended;
}

static void on_broken(Connection *connection)
{
    ((Wire *)connection)->broken = true;
}

static void do_nothing(Connection *connection G_GNUC_UNUSED)
{
}

static Wire *wire_new(Network *network, int fd, Tls *tls, WireTake *take, void *context)
{
    static const Transport transport = {on_readable, do_nothing, on_broken, do_nothing};
    Wire *wire = g_new(Wire, 1);

    *wire = (Wire){
        .take = take, context, g_string_new(NULL), g_string_new(NULL), .heard_at = millis_steady()};
    connection_open(&wire->connection, network, &transport, fd, &(Endpoint){0});
    wire->connection.tls = tls;
    return wire;
}

Wire *wire_accept(Network *network, int fd, TlsContext *tls, WireTake *take, void *context)
{
    return wire_new(network, fd, tls_new(tls, fd), take, context);
}

Wire *wire_dial(Network *network, const char *address, TlsContext *tls, WireTake *take,
                void *context)
{
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *found = NULL;
    char digits[TEXT_INTEGER_SIZE];
    Address parsed;

    if (!address_parse(address, &parsed) ||
        getaddrinfo(parsed.host, text_from_integer(digits, parsed.port), &hints, &found) != 0)
        return NULL;
    const int fd = socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    const bool under_way =
        fd >= 0 && setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int)) == 0 &&
        (connect(fd, found->ai_addr, found->ai_addrlen) == 0 || errno == EINPROGRESS);

    freeaddrinfo(found);
    if (!under_way && fd >= 0)
        close(fd);
    return under_way ? wire_new(network, fd, tls_new_client(tls, fd), take, context) : NULL;
}

void wire_flush(Wire *wire, uint32_t beat)
{
    const Millis now = millis_steady();

    if (!is_secured(wire))
        return;
    if (now >= wire->beat_at + BEAT_MS) {
        packet_put(wire->out, &(Packet){PACKET_BEAT, .number = beat});
        wire->beat_at = now;
    }
    if (wire->out->len > 0)
        connection_write(&wire->connection, wire->out->str, wire->out->len);
    g_string_truncate(wire->out, 0);
    wire->broken |= connection_unsent(&wire->connection) > UNSENT_MAX;
}

void wire_close(Wire *wire)
{
    g_string_free(wire->in, TRUE);
    g_string_free(wire->out, TRUE);
    if (wire->broken)
        connection_break(&wire->connection);
    connection_close(&wire->connection);
}
