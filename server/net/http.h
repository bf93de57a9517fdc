/* A small HTTP server beside the edge, so that it answers whatever that does. Headers, their time,
 * the requests of one connection and the number of connections all have bounds. */
#ifndef INAROW_SERVER_NET_HTTP_H
#define INAROW_SERVER_NET_HTTP_H

#include "server/net/http_message.h"
#include "server/net/network.h"

typedef struct HttpServer HttpServer;

/* The path has no query. The response starts out as 404. */
typedef void HttpHandler(void *context, const char *path, HttpResponse *response);

/* Past `connections_max`, one is closed. */
HttpServer *http_new(Network *network, guint connections_max, HttpHandler *handle, void *context);
void http_free(HttpServer *server);
void http_accept(HttpServer *server, int fd, const Endpoint *remote);

#endif
