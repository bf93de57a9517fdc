#include "server/web/socket.h"

#include <string.h>

#include "common/protocol/bounds.h"
#include "common/protocol/framing.h"

static void send_frame(Socket *self, Opcode opcode, const char *bytes, size_t length)
{
    GString *out = g_string_truncate(self->sockets->scratch, 0);

    websocket_put(out, opcode, bytes, length);
    peer_link_write(&self->link, out->str, out->len);
}

static void take_message(void *context, Opcode opcode, const char *bytes, size_t length)
{
    Socket *self = context;
    char line[REQUEST_BYTES_MAX + 1];

    if (opcode == OPCODE_PING)
        send_frame(self, OPCODE_PONG, bytes, length);
    if (opcode == OPCODE_BINARY)
        self->frames.close_code = CLOSE_UNSUPPORTED;
    if (opcode != OPCODE_TEXT || self->frames.close_code)
        return;
    for (size_t i = 0; i < length; i++)
        line[i] = (char)(bytes[i] == '\n' || bytes[i] == '\r' ? ' ' : bytes[i]);
    line[length] = '\n';
    framer_feed(&self->lines, line, length + 1);
}

void socket_begin(Socket *self)
{
    self->in_sockets.data = self;
    g_queue_push_tail_link(&self->sockets->all, &self->in_sockets);
    connection_set_timeout(&self->link.connection, 0);
}

void socket_feed(Socket *self, const char *bytes, size_t length)
{
    websocket_feed(&self->frames, bytes, length, REQUEST_BYTES_MAX, take_message, self);
}

void socket_deliver(Socket *self, const char *lines, size_t length)
{
    GString *out = g_string_truncate(self->sockets->scratch, 0);

    for (const char *end = lines + length, *feed;
         (feed = memchr(lines, '\n', (size_t)(end - lines))); lines = feed + 1)
        websocket_put(out, OPCODE_TEXT, lines, (size_t)(feed - lines));
    peer_link_write(&self->link, out->str, out->len);
}

void socket_end(Socket *self)
{
    GString *out = g_string_truncate(self->sockets->scratch, 0);

    g_queue_unlink(&self->sockets->all, &self->in_sockets);
    websocket_put_close(out, self->frames.close_code ? self->frames.close_code : CLOSE_NORMAL);
    connection_write(&self->link.connection, out->str, out->len);
    websocket_clear(&self->frames);
}

void sockets_ping(Sockets *sockets)
{
    for (sockets->pings_owed += sockets->all.length;
         sockets->pings_owed >= PING_EVERY_SECONDS && sockets->all.head;
         sockets->pings_owed -= PING_EVERY_SECONDS) {
        g_queue_push_tail_link(&sockets->all, g_queue_pop_head_link(&sockets->all));
        send_frame(sockets->all.tail->data, OPCODE_PING, "", 0);
    }
}
