#include "server/net/line.h"

#include <string.h>

#include "server/net/line_reader.h"
#include "server/net/peer_link.h"
#include "server/net/telnet.h"

typedef struct {
    PeerLink link;
    LineReader reader;
} LineConnection;

static void on_readable(Connection *connection)
{
    LineConnection *self = (LineConnection *)connection;
    char bytes[CONNECTION_CHUNK];

    if (!peer_link_wake(&self->link) || self->link.shaking_hands)
        return;
    framer_feed(&self->reader.framer, bytes, connection_read(connection, bytes));
    if (connection->input_ended)
        framer_end(&self->reader.framer);
}

static PeerInput peek(PeerLink *link)
{
    PeerInput input = {.kind = INPUT_NOTHING};

    if (!link->shaking_hands)
        input = line_reader_peek(&((LineConnection *)link)->reader);
    else if (connection_shake_hands(&link->connection))
        input =
            (PeerInput){INPUT_READY, .trusted = prefixes_cover(link->connection.network->trusted,
                                                               &link->connection.remote)};
    if (input.kind == INPUT_NOTHING)
        peer_link_rest(link);
    return input;
}

static void take(PeerLink *link)
{
    if (link->shaking_hands)
        connection_set_timeout(&link->connection, 0);
    else if (line_reader_take(&((LineConnection *)link)->reader) == INPUT_INTERRUPT)
        peer_link_write(link, TELNET_INTERRUPT_ANSWER, strlen(TELNET_INTERRUPT_ANSWER));
    link->shaking_hands = false;
}

/* Some terminals do not go back to the margin on LF. JSON stays as programs know it. */
static void write_with_crlf(LineConnection *self, const char *lines, size_t length)
{
    g_autoptr(GString) out = g_string_sized_new(length + length / 8);

    for (const char *end = lines + length, *feed;
         (feed = memchr(lines, '\n', (size_t)(end - lines))); lines = feed + 1)
        g_string_append(g_string_append_len(out, lines, feed - lines),
                        *lines == '{' ? "\n" : "\r\n");
    peer_link_write(&self->link, out->str, out->len);
}

static void deliver(PeerLink *link, const char *lines, size_t length)
{
    LineConnection *self = (LineConnection *)link;

    if (self->reader.wants_crlf)
        write_with_crlf(self, lines, length);
    else
        peer_link_write(link, lines, length);
}

static bool close_line(PeerLink *link)
{
    framer_clear(&((LineConnection *)link)->reader.framer);
    return connection_close(&link->connection);
}

void line_accept(Network *network, int fd, const Endpoint *remote, LineKind kind)
{
    static const PeerTransport transport = {
        {on_readable, peer_link_on_sent, peer_link_on_broken, peer_link_on_flushed},
        peek,
        take,
        deliver,
        close_line};
    LineConnection *self = g_new0(LineConnection, 1);
    const bool control = kind == LINE_CONTROL;

    peer_link_open(&self->link, network, &transport, fd, remote, kind == LINE_TLS);
    self->link.secure |= kind == LINE_PROXIED && network->public_tls;
    peer_link_arrive(&self->link, control ? ROLE_OPERATOR : ROLE_PLAYER,
                     control || prefixes_cover(network->trusted, remote), kind != LINE_TLS);
}
