#include "server/web/web.h"

#include <string.h>

#include "common/protocol/framing.h"
#include "server/net/peer_link.h"
#include "server/web/routes.h"
#include "server/web/socket.h"
#include "server/web/upload.h"

enum { REQUEST_SECONDS = 10, KEEP_ALIVE_SECONDS = 3 };

struct Web {
    Network *network;
    Sockets sockets;
    struct event *ping_timer;
    Uploads *uploads;
};

typedef enum __attribute__((packed)) { STAGE_HTTP, STAGE_DOWNLOAD, STAGE_SOCKET } WebStage;

typedef struct {
    HttpReader *reader;
    Endpoint sender; /* which may be a proxy */
    const HttpRequest *unserved;
    Visitor visitor; /* these three are of its last request */
    Route route;
    Method method;
    Upload *upload;   /* while it is being read */
    GString *replies; /* of the edge to a download, until it is this address's turn */
    bool answered;
    bool idle;
} Exchange;

typedef struct {
    Socket socket;      /* its link and its lines serve HTTP too */
    Exchange *exchange; /* NULL once it is a socket */
    GBytes *unread;     /* of a socket; its frames are decoded in its turn */
    uint16_t line_spans;
    WebStage stage;
    bool admitted;
    bool readable;
} WebConnection;

static void send_response(WebConnection *self, const HttpResponse *response, bool last)
{
    g_autoptr(GString) out = g_string_new(NULL);

    http_response_write(out, response, self->exchange->method, last);
    peer_link_write(&self->socket.link, out->str, out->len);
    self->exchange->answered = last;
}

static void take_bytes(WebConnection *self, const char *bytes, size_t length)
{
    if (self->stage == STAGE_HTTP && self->exchange->idle) {
        self->exchange->idle = false;
        connection_set_timeout(&self->socket.link.connection, REQUEST_SECONDS);
    }
    if (self->stage == STAGE_HTTP)
        http_reader_feed(self->exchange->reader, bytes, length);
    else if (self->stage == STAGE_SOCKET)
        socket_feed(&self->socket, bytes, length);
}

static void end_exchange(WebConnection *self)
{
    if (!self->exchange)
        return;
    g_clear_pointer(&self->exchange->upload, upload_cancel);
    http_reader_free(self->exchange->reader);
    g_string_free(self->exchange->replies, TRUE);
    g_clear_pointer(&self->exchange, g_free);
}

static void become_socket(WebConnection *self)
{
    const GString *rest = http_reader_rest(self->exchange->reader);

    self->stage = STAGE_SOCKET;
    socket_begin(&self->socket);
    take_bytes(self, rest->str, rest->len);
    end_exchange(self);
}

static void start_download(WebConnection *self)
{
    const Route *route = &self->exchange->route;
    g_autofree char *lines = g_strdup_printf(
        "{\"type\":\"%s\",\"%s\":\"%s\"}\n", route->is_tournament ? "standings" : "record",
        route->is_tournament ? "tournament" : "game", route->game);

    self->stage = STAGE_DOWNLOAD;
    framer_feed(&self->socket.lines, lines, strlen(lines));
}

static void finish_upload(void *context, const HttpResponse *response)
{
    WebConnection *self = context;

    self->exchange->upload = NULL;
    send_response(self, response, true);
    edge_wake(self->socket.link.connection.network->edge, self->socket.link.client);
}

/* A browser opens six connections, which must not keep the rest of a class out. */
static void serve(WebConnection *self, const HttpRequest *request)
{
    Connection *connection = &self->socket.link.connection;
    Exchange *exchange = self->exchange;
    g_auto(HttpResponse) response = http_response_new(404);

    exchange->route = routes_answer(connection->network, &exchange->visitor, request, &response);
    if (exchange->route.kind == ROUTE_DOWNLOAD) {
        start_download(self);
        return;
    }
    if (exchange->route.kind == ROUTE_UPLOAD) {
        exchange->upload = upload_start(OWNER_OF(self->socket.sockets, Web, sockets)->uploads,
                                        request, &exchange->visitor.address, self);
        if (exchange->upload)
            return;
        response.status = 503;
        g_string_append(response.body, "the server has too many files to read just now\n");
    }
    send_response(self, &response,
                  request->last ||
                      edge_is_crowded(connection->network->edge, self->socket.link.client));
    exchange->idle = connection_unsent(connection) == 0;
    connection_set_timeout(connection, exchange->idle ? KEEP_ALIVE_SECONDS : REQUEST_SECONDS);
    if (exchange->route.kind == ROUTE_WEBSOCKET)
        become_socket(self);
}

/* Reads once for each time that the socket was readable. */
static bool read_more(WebConnection *self)
{
    g_autoptr(GBytes) unread = g_steal_pointer(&self->unread);
    char bytes[CONNECTION_CHUNK];

    if (unread)
        take_bytes(self, g_bytes_get_data(unread, NULL), g_bytes_get_size(unread));
    if (unread || !self->readable)
        return unread != NULL;
    self->readable = false;
    take_bytes(self, bytes, connection_read(&self->socket.link.connection, bytes));
    return true;
}

/* None is read until the last response has gone. */
static const HttpRequest *next_request(WebConnection *self)
{
    Connection *connection = &self->socket.link.connection;

    if (self->socket.link.shaking_hands)
        self->socket.link.shaking_hands = !connection_shake_hands(connection);
    if (self->socket.link.shaking_hands || connection_unsent(connection) > 0)
        return NULL;
    const HttpRequest *request = http_reader_next(self->exchange->reader);
    return !request && read_more(self) ? http_reader_next(self->exchange->reader) : request;
}

static PeerInput peek_served(WebConnection *self)
{
    const bool trusted = self->exchange->visitor.trusted;

    serve(self, g_steal_pointer(&self->exchange->unserved));
    if (!self->exchange || self->stage == STAGE_DOWNLOAD)
        return (PeerInput){INPUT_READY, .trusted = trusted};
    edge_wake(self->socket.link.connection.network->edge, self->socket.link.client);
    return (PeerInput){.kind = self->exchange->answered ? INPUT_ENDED : INPUT_NOTHING};
}

/* A request is read in one turn, and served in one of the address that it comes from. A socket
 * needs no such wait, and can be told in words why it is refused. */
static PeerInput peek_http(WebConnection *self)
{
    Connection *connection = &self->socket.link.connection;
    Exchange *exchange = self->exchange;

    if (exchange->upload || exchange->answered)
        return (PeerInput){.kind = exchange->answered ? INPUT_ENDED : INPUT_NOTHING};
    if (exchange->unserved)
        return peek_served(self);
    const HttpRequest *request = exchange->unserved = next_request(self);
    if (!request && connection_unsent(connection) == 0)
        peer_link_rest(&self->socket.link);
    if (!request)
        return (PeerInput){.kind = connection->input_ended ? INPUT_ENDED : INPUT_NOTHING};
    exchange->visitor =
        visitor_identify(connection->network, &exchange->sender, connection->tls != NULL, request);
    exchange->method = request->method;
    connection->remote = exchange->visitor.address;
    self->socket.link.secure = exchange->visitor.secure;
    if (strcmp(request->path, "/ws") == 0)
        return peek_served(self);
    return (PeerInput){INPUT_ADDRESS, .trusted = exchange->visitor.trusted};
}

/* Makes the response, once the edge's reply has come. */
static void finish_download(WebConnection *self)
{
    Exchange *exchange = self->exchange;
    g_auto(GStrv) lines = g_strsplit(exchange->replies->str, "\n", -1);
    g_auto(HttpResponse) response = http_response_new(404);

    g_string_truncate(exchange->replies, 0);
    for (char **line = lines; *line && !exchange->answered; line++)
        if (routes_finish_download(&exchange->route, *line, strlen(*line), &response))
            send_response(self, &response, true);
}

static PeerInput peek(PeerLink *link)
{
    WebConnection *self = (WebConnection *)link;

    if (self->stage == STAGE_HTTP)
        return peek_http(self);
    Frame frame = framer_peek(&self->socket.lines, REQUEST_BYTES_MAX);
    while (frame.kind == FRAME_NONE && read_more(self))
        frame = framer_peek(&self->socket.lines, REQUEST_BYTES_MAX);
    self->line_spans = (uint16_t)frame.spans;
    if (frame.kind != FRAME_NONE)
        return (PeerInput){INPUT_LINE, frame.text, .length = frame.length};
    if (self->stage == STAGE_DOWNLOAD)
        finish_download(self);
    if (self->stage == STAGE_DOWNLOAD
            ? self->exchange->answered
            : self->socket.frames.close_code || link->connection.input_ended)
        return (PeerInput){.kind = INPUT_ENDED};
    peer_link_rest(link);
    return (PeerInput){.kind = INPUT_NOTHING};
}

static void take(PeerLink *link)
{
    WebConnection *self = (WebConnection *)link;

    if (self->admitted)
        framer_take(&self->socket.lines, &(Frame){FRAME_LINE, .spans = self->line_spans});
    self->admitted = true;
}

static void deliver(PeerLink *link, const char *lines, size_t length)
{
    WebConnection *self = (WebConnection *)link;
    if (self->stage == STAGE_SOCKET) {
        socket_deliver(&self->socket, lines, length);
        return;
    }
    /* A large table takes milliseconds to convert, which its address must pay for. */
    g_string_append_len(self->exchange->replies, lines, (gssize)length);
    if (link->client)
        edge_wake(link->connection.network->edge, link->client);
}

static bool close_web(PeerLink *link)
{
    WebConnection *self = (WebConnection *)link;
    if (self->stage == STAGE_SOCKET)
        socket_end(&self->socket);
    /* One that is refused gets no further turn. */
    if (self->exchange)
        finish_download(self);
    end_exchange(self);
    g_clear_pointer(&self->unread, g_bytes_unref);
    framer_clear(&self->socket.lines);
    return connection_close(&link->connection);
}

/* A socket is read at once. Left until its turn, it would be reported again in every pass. */
static void on_readable(Connection *connection)
{
    WebConnection *self = (WebConnection *)connection;
    char bytes[CONNECTION_CHUNK];

    if (!peer_link_wake(&self->socket.link))
        return;
    if (self->stage != STAGE_SOCKET || self->unread) {
        self->readable = true;
        return;
    }
    const size_t length = connection_read(connection, bytes);
    self->unread = length > 0 ? g_bytes_new(bytes, length) : NULL;
}

static void on_sent(Connection *connection)
{
    const WebConnection *self = (WebConnection *)connection;

    peer_link_on_sent(connection);
    if (self->stage == STAGE_HTTP)
        edge_wake(connection->network->edge, self->socket.link.client);
}

void web_accept(Web *web, int fd, const Endpoint *remote, bool tls)
{
    static const PeerTransport transport = {
        {on_readable, on_sent, peer_link_on_broken, peer_link_on_flushed},
        peek,
        take,
        deliver,
        close_web};
    const Network *network = web->network;
    WebConnection *self = g_new0(WebConnection, 1);

    self->socket.sockets = &web->sockets;
    self->exchange = g_new0(Exchange, 1);
    self->exchange->sender = *remote;
    self->exchange->replies = g_string_new(NULL);
    self->exchange->reader = http_reader_new(UPLOAD_BYTES_MAX);
    peer_link_open(&self->socket.link, web->network, &transport, fd, remote, tls);
    connection_set_timeout(&self->socket.link.connection, REQUEST_SECONDS);
    /* A proxy speaks for many, who are told apart once their headers have come. */
    peer_link_arrive(&self->socket.link, ROLE_PLAYER,
                     prefixes_cover(network->trusted, remote) ||
                         prefixes_cover(network->proxies, remote),
                     false);
}

static void on_ping_timer(evutil_socket_t fd G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                          void *argument)
{
    sockets_ping(&((Web *)argument)->sockets);
}

Web *web_new(Network *network)
{
    Web *web = g_new(Web, 1);

    *web =
        (Web){network, .ping_timer = event_new(network->base, -1, EV_PERSIST, on_ping_timer, web),
              uploads_new(network->base, finish_upload), .sockets.scratch = g_string_new(NULL)};
    event_add(web->ping_timer, &(struct timeval){.tv_sec = 1});
    return web;
}

void web_free(Web *web)
{
    uploads_free(web->uploads);
    event_free(web->ping_timer);
    g_string_free(web->sockets.scratch, TRUE);
    g_free(web);
}
