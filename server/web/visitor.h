/* Who has sent a request, and from which page. */
#ifndef INAROW_SERVER_WEB_VISITOR_H
#define INAROW_SERVER_WEB_VISITOR_H

#include "server/net/http_message.h"
#include "server/net/network.h"

typedef struct {
    Endpoint address;
    bool trusted;
    bool secure;
} Visitor;

/* Believes the forwarding headers of a named proxy, and distrusts anyone else who sends them. */
Visitor visitor_identify(const Network *network, const Endpoint *remote, bool tls,
                         const HttpRequest *request);
/* Whether the URL's origin is this server's: the public one, or the one that the request names. */
bool visitor_is_at(const Visitor *visitor, const Network *network, const HttpRequest *request,
                   const char *url);

/* Whether a Host header names this machine itself. */
bool visitor_names_loopback(const char *host);

#endif
