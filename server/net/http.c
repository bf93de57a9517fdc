#include "server/net/http.h"

#include "server/net/connection.h"

enum { REQUEST_SECONDS = 5 };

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
    HttpReader *reader;
    bool finished; /* its last response has been written */
} HttpConnection;

static void end(Connection *connection)
{
    HttpConnection *self = (HttpConnection *)connection;

    g_queue_unlink(&self->server->connections, &self->link);
    http_reader_free(self->reader);
    connection_close(connection);
}

/* Output that is unsent is given up, so that it holds no descriptor. */
static void cut_off(HttpConnection *self)
{
    connection_break(&self->connection);
    end(&self->connection);
}

static void respond(HttpConnection *self, const HttpRequest *request)
{
    g_auto(HttpResponse) response = http_response_new(request->fault ? request->fault : 404);
    g_autoptr(GString) out = g_string_new(NULL);

    if (!request->fault)
        self->server->handle(self->server->context, request->path, &response);
    http_response_write(out, &response, request->method, request->last);
    connection_write(&self->connection, out->str, out->len);
    connection_set_timeout(&self->connection, REQUEST_SECONDS);
    self->finished = request->last;
}

/* The next request is read only when the last response has gone. */
static void serve(Connection *connection)
{
    HttpConnection *self = (HttpConnection *)connection;

    for (const HttpRequest *request;
         connection_unsent(connection) == 0 && (request = http_reader_next(self->reader));)
        respond(self, request);
    if (connection_unsent(connection) == 0 && (self->finished || connection->input_ended))
        end(connection);
    else
        connection_set_reading(connection, connection_unsent(connection) == 0);
}

static void on_readable(Connection *connection)
{
    char bytes[CONNECTION_CHUNK];

    http_reader_feed(((HttpConnection *)connection)->reader, bytes,
                     connection_read(connection, bytes));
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
    *self = (HttpConnection){.server = server, .link.data = self, .reader = http_reader_new(0)};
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
