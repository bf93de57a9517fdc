#include "server/net/http.h"

#include <http_parser.h>
#include <string.h>

#include "server/net/connection.h"

enum { HEAD_BYTES_MAX = 8192, REQUEST_SECONDS = 5, REQUESTS_MAX = 100 };

struct HttpServer {
    Network *network;
    guint connections_max;
    HttpHandler *handle;
    void *context;
    GQueue connections; /* oldest first */
};

typedef struct {
    Connection connection;
    HttpServer *server;
    GList link;
    http_parser parser;
    GString *unparsed;
    GString *target;
    size_t head_bytes;
    int requests;
    bool finished; /* its last response has been written */
} HttpConnection;

static void end(Connection *connection)
{
    HttpConnection *self = (HttpConnection *)connection;

    g_queue_unlink(&self->server->connections, &self->link);
    g_string_free(self->unparsed, TRUE);
    g_string_free(self->target, TRUE);
    connection_close(connection);
}

/* Output that is unsent is given up, so that it holds no descriptor. */
static void cut_off(HttpConnection *self)
{
    connection_break(&self->connection);
    end(&self->connection);
}

static int on_url(http_parser *parser, const char *bytes, size_t length)
{
    g_string_append_len(((HttpConnection *)parser->data)->target, bytes, (gssize)length);
    return 0;
}

static int on_headers_complete(http_parser *parser)
{
    const bool has_body = (parser->flags & F_CHUNKED) ||
                          ((parser->flags & F_CONTENTLENGTH) && parser->content_length > 0);

    return has_body ? -1 : 0;
}

static int on_message_complete(http_parser *parser)
{
    http_parser_pause(parser, 1);
    return 0;
}

static void write_response(HttpConnection *self, const HttpResponse *response, bool last)
{
    const char *reason = http_status_str((enum http_status)response->status);
    g_autoptr(GString) out = g_string_new(NULL);

    if (response->body->len == 0)
        g_string_printf(response->body, "%s\n", reason);
    g_string_printf(
        out,
        "HTTP/1.1 %d %s\r\nContent-Type: %s\r\nContent-Length: %zu\r\n%sConnection: %s\r\n\r\n",
        response->status, reason, response->content_type, response->body->len,
        response->status == HTTP_STATUS_METHOD_NOT_ALLOWED ? "Allow: GET, HEAD\r\n" : "",
        last ? "close" : "keep-alive");
    if (self->parser.method != HTTP_HEAD)
        g_string_append_len(out, response->body->str, (gssize)response->body->len);
    connection_write(&self->connection, out->str, out->len);
}

static void route(const HttpConnection *self, HttpResponse *response)
{
    struct http_parser_url url;

    http_parser_url_init(&url);
    if (http_parser_parse_url(self->target->str, self->target->len, 0, &url) != 0)
        return;
    g_autofree char *path =
        g_strndup(self->target->str + url.field_data[UF_PATH].off, url.field_data[UF_PATH].len);
    self->server->handle(self->server->context, path, response);
}

/* 0 for a request that is to be served. */
static int find_fault(const HttpConnection *self)
{
    const enum http_errno error = HTTP_PARSER_ERRNO(&self->parser);

    if (self->head_bytes > HEAD_BYTES_MAX)
        return HTTP_STATUS_REQUEST_HEADER_FIELDS_TOO_LARGE;
    if (error != HPE_PAUSED && error != HPE_CB_headers_complete)
        return HTTP_STATUS_BAD_REQUEST;
    if (self->parser.method != HTTP_GET && self->parser.method != HTTP_HEAD)
        return HTTP_STATUS_METHOD_NOT_ALLOWED;
    return error == HPE_PAUSED ? 0 : HTTP_STATUS_PAYLOAD_TOO_LARGE;
}

/* False if that was the connection's last request. */
static bool respond(HttpConnection *self)
{
    g_autoptr(GString) body = g_string_new(NULL);
    const int fault = find_fault(self);
    HttpResponse response = {fault ? fault : HTTP_STATUS_NOT_FOUND, "text/plain; charset=utf-8",
                             body};
    const bool last =
        fault || ++self->requests == REQUESTS_MAX || !http_should_keep_alive(&self->parser);

    if (!fault)
        route(self, &response);
    write_response(self, &response, last);
    http_parser_init(&self->parser, HTTP_REQUEST);
    g_string_truncate(self->target, 0);
    self->head_bytes = 0;
    connection_set_timeout(&self->connection, REQUEST_SECONDS);
    return !last;
}

/* The next request is read only when the last response has gone. */
static void serve(Connection *connection)
{
    static const http_parser_settings callbacks = {.on_url = on_url,
                                                   .on_headers_complete = on_headers_complete,
                                                   .on_message_complete = on_message_complete};
    HttpConnection *self = (HttpConnection *)connection;

    while (self->unparsed->len > 0 && connection_unsent(connection) == 0 && !self->finished) {
        const size_t parsed = http_parser_execute(&self->parser, &callbacks, self->unparsed->str,
                                                  self->unparsed->len);

        g_string_erase(self->unparsed, 0, (gssize)parsed);
        self->head_bytes += parsed;
        if (HTTP_PARSER_ERRNO(&self->parser) != HPE_OK || self->head_bytes > HEAD_BYTES_MAX)
            self->finished = !respond(self);
    }
    if (connection_unsent(connection) == 0 && (self->finished || connection->input_ended))
        end(connection);
    else
        connection_set_reading(connection, connection_unsent(connection) == 0);
}

static void on_readable(Connection *connection)
{
    char bytes[CONNECTION_CHUNK];

    g_string_append_len(((HttpConnection *)connection)->unparsed, bytes,
                        (gssize)connection_read(connection, bytes));
    serve(connection);
}

/* The oldest of the address that has most, so that a flood pushes out only its own. */
static HttpConnection *find_surplus(const HttpServer *server)
{
    HttpConnection *surplus = NULL;
    guint most = 0;

    for (const GList *link = server->connections.head; link; link = link->next) {
        const Prefix network = endpoint_network(&((Connection *)link->data)->remote);
        guint count = 0;

        for (const GList *other = link; other; other = other->next)
            count += prefix_covers(&network, &((Connection *)other->data)->remote);
        surplus = count > most ? link->data : surplus;
        most = MAX(count, most);
    }
    return surplus;
}

void http_accept(HttpServer *server, int fd, const Endpoint *remote)
{
    static const Transport transport = {on_readable, serve, .broken = end};
    HttpConnection *self = g_new(HttpConnection, 1);

    if (server->connections.length == server->connections_max)
        cut_off(find_surplus(server));
    *self = (HttpConnection){.server = server,
                             .link.data = self,
                             .parser.data = self,
                             .unparsed = g_string_new(NULL),
                             .target = g_string_new(NULL)};
    http_parser_init(&self->parser, HTTP_REQUEST);
    g_queue_push_tail_link(&server->connections, &self->link);
    connection_open(&self->connection, server->network, &transport, fd, remote);
    connection_set_timeout(&self->connection, REQUEST_SECONDS);
}

HttpServer *http_new(Network *network, guint connections_max, HttpHandler *handle, void *context)
{
    HttpServer *server = g_new(HttpServer, 1);

    *server = (HttpServer){network, connections_max, handle, context, G_QUEUE_INIT};
    return server;
}

void http_free(HttpServer *server)
{
    while (server->connections.head)
        cut_off(server->connections.head->data);
    g_free(server);
}
