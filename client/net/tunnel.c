#include "client/net/tunnel.h"

#include <wslay/wslay.h>

#include "client/base/locale.h"

enum { HEAD_BYTES_MAX = 16 * 1024, MESSAGE_BYTES_MAX = 1024 * 1024, KEY_BYTES = 16 };

struct Tunnel {
    wslay_event_context_ptr socket;
    GString *in;
    GString *out;
    Framer *lines;
    bool upgraded;
    char *cause;
};

static ssize_t take_bytes(wslay_event_context_ptr socket, uint8_t *bytes, size_t size,
                          int flags G_GNUC_UNUSED, void *context)
{
    GString *in = ((Tunnel *)context)->in;
    const size_t count = MIN(size, in->len);

    if (count == 0) {
        wslay_event_set_error(socket, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    memcpy(bytes, in->str, count);
    g_string_erase(in, 0, (gssize)count);
    return (ssize_t)count;
}

static ssize_t put_bytes(wslay_event_context_ptr socket G_GNUC_UNUSED, const uint8_t *bytes,
                         size_t length, int flags G_GNUC_UNUSED, void *context)
{
    g_string_append_len(((Tunnel *)context)->out, (const char *)bytes, (gssize)length);
    return (ssize_t)length;
}

static int make_mask(wslay_event_context_ptr socket G_GNUC_UNUSED, uint8_t *bytes, size_t size,
                     void *context G_GNUC_UNUSED)
{
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)g_random_int();
    return 0;
}

static void take_message(wslay_event_context_ptr socket G_GNUC_UNUSED,
                         const struct wslay_event_on_msg_recv_arg *message, void *context)
{
    Framer *lines = ((Tunnel *)context)->lines;

    if (message->opcode != WSLAY_TEXT_FRAME || message->msg_length == 0)
        return;
    framer_feed(lines, (const char *)message->msg, message->msg_length);
    framer_feed(lines, "\n", 1);
}

static void ask_for_socket(const char *page, GString *out)
{
    const char *host = strstr(page, "://") + strlen("://");
    const char *path = host + strcspn(host, "/");
    uint8_t random[KEY_BYTES];

    make_mask(NULL, random, sizeof random, NULL);
    g_autofree char *key = g_base64_encode(random, sizeof random);
    g_string_append_printf(
        out,
        "GET %s/ws HTTP/1.1\r\nHost: %.*s\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: %s\r\n\r\n",
        path, (int)(path - host), host, key);
}

Tunnel *tunnel_new(const char *page, GString *out, Framer *lines)
{
    static const struct wslay_event_callbacks callbacks = {take_bytes, put_bytes, make_mask,
                                                           .on_msg_recv_callback = take_message};
    Tunnel *tunnel = g_new(Tunnel, 1);

    *tunnel = (Tunnel){.in = g_string_new(NULL), out, lines};
    if (wslay_event_context_client_init(&tunnel->socket, &callbacks, tunnel) != 0)
        g_error("out of memory");
    wslay_event_config_set_max_recv_msg_length(tunnel->socket, MESSAGE_BYTES_MAX);
    ask_for_socket(page, out);
    return tunnel;
}

void tunnel_free(Tunnel *tunnel)
{
    wslay_event_context_free(tunnel->socket);
    g_string_free(tunnel->in, TRUE);
    g_free(tunnel->cause);
    g_free(tunnel);
}

static void read_head(Tunnel *tunnel)
{
    const char *end = strstr(tunnel->in->str, "\r\n\r\n");
    const bool is_http =
        strncmp(tunnel->in->str, "HTTP/", MIN(tunnel->in->len, strlen("HTTP/"))) == 0;

    if (!end && is_http && tunnel->in->len < HEAD_BYTES_MAX)
        return;
    const char *space = is_http ? strchr(tunnel->in->str, ' ') : NULL;
    const int status = space ? (int)g_ascii_strtoll(space, NULL, 10) : 0;
    tunnel->upgraded = end && status == 101;
    if (tunnel->upgraded)
        g_string_erase(tunnel->in, 0, end + strlen("\r\n\r\n") - tunnel->in->str);
    else if (status / 100 == 3)
        tunnel->cause = g_strdup(tr("it redirects to another address; try the link with https://"));
    else if (status > 0)
        tunnel->cause = g_strdup_printf(
            tr("it answers with HTTP status %d, and not as a running inarow server"), status);
    else
        tunnel->cause = g_strdup(tr("it does not speak HTTP on that port"));
}

const char *tunnel_feed(Tunnel *tunnel, const char *bytes, size_t length)
{
    g_string_append_len(tunnel->in, bytes, (gssize)length);
    if (!tunnel->upgraded)
        read_head(tunnel);
    if (tunnel->upgraded &&
        (wslay_event_recv(tunnel->socket) != 0 || wslay_event_send(tunnel->socket) != 0 ||
         !wslay_event_want_read(tunnel->socket)))
        return tr("it closed the connection");
    return tunnel->cause;
}

void tunnel_send(Tunnel *tunnel, const char *line)
{
    wslay_event_queue_msg(
        tunnel->socket,
        &(struct wslay_event_msg){WSLAY_TEXT_FRAME, (const uint8_t *)line, strlen(line)});
    if (tunnel->upgraded)
        wslay_event_send(tunnel->socket);
}
