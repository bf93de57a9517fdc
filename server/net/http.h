/* HTTP/1.1 for GET and HEAD, on our own connections. Headers, their time, the requests of one
 * connection and the number of connections all have bounds. */
#ifndef INAROW_SERVER_NET_HTTP_H
#define INAROW_SERVER_NET_HTTP_H

#include "server/net/network.h"

typedef struct HttpServer HttpServer;

typedef struct {
    int status; /* it starts out as 404 */
    const char *content_type;
    GString *body;
} HttpResponse;

/* The path has no query. */
typedef void HttpHandler(void *context, const char *path, HttpResponse *response);

/* Past `connections_max`, the oldest connection is closed. */
HttpServer *http_new(Network *network, guint connections_max, HttpHandler *handle, void *context);
void http_free(HttpServer *server);
void http_accept(HttpServer *server, int fd, const Endpoint *remote);

#endif
