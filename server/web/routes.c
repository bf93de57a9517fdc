#include "server/web/routes.h"

#include <string.h>

#include "common/formats/csv.h"
#include "common/formats/records.h"
#include "common/protocol/message.h"
#include "server/web/page.h"
#include "server/web/qr.h"
#include "server/web/websocket.h"

#define JSON "application/json"

static Route upgrade(const Network *network, const Visitor *visitor, const HttpRequest *request,
                     HttpResponse *response)
{
    g_autofree char *accept = websocket_accept_key(http_header(request, "sec-websocket-key"));

    if (request->method != METHOD_GET || !accept ||
        !http_header_lists(request, "upgrade", "websocket") ||
        !http_header_lists(request, "connection", "upgrade") ||
        !http_header_lists(request, "sec-websocket-version", "13")) {
        response->status = 426;
        g_string_append(response->headers, "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n");
    } else if (g_hash_table_contains(request->headers, "origin") &&
               !visitor_is_at(visitor, network, request, http_header(request, "origin"))) {
        response->status = 403;
        g_string_append(
            response->body,
            "The Origin is not this server's. Behind a proxy, pass on Host, or set public-url.\n");
    } else {
        response->status = 101;
        g_string_append_printf(
            response->headers,
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: %s\r\n", accept);
    }
    return (Route){.kind = response->status == 101 ? ROUTE_WEBSOCKET : ROUTE_ANSWERED};
}

static void tell_about(const Network *network, HttpResponse *response)
{
    g_autoptr(cJSON) about = cJSON_CreateObject();

    json_add_text(about, "page", page_version());
    json_add_text(about, "url", network->public_url);
    json_print(response->body, about);
    response->status = 200;
    response->content_type = JSON;
    g_string_append(response->headers, "Cache-Control: no-store\r\n");
}

/* The query is the link, which must lead here. */
static void draw_link(const Network *network, const Visitor *visitor, const HttpRequest *request,
                      HttpResponse *response)
{
    g_autofree char *link = g_uri_unescape_string(request->query, NULL);

    response->status =
        link && visitor_is_at(visitor, network, request, link) && qr_write_svg(response->body, link)
            ? 200
            : 400;
    if (response->status == 200)
        response->content_type = "image/svg+xml";
}

/* Of a game or a tournament. */
static Route find_page(const char *name, bool is_tournament, const HttpRequest *request,
                       HttpResponse *response)
{
    const size_t length = strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS);
    const int format =
        name[length] == '.'
            ? vocabulary_find(is_tournament ? (const char *const[]){"csv", NULL} : FILE_WORDS,
                              name + length + 1, -1)
            : -1;
    Route route = {ROUTE_ANSWERED, .format = (FileFormat)format, .is_tournament = is_tournament};

    if (length == 0 || length >= GAME_ID_SIZE)
        return route;
    if (!name[length])
        page_send_html(request, "../", response);
    if (format >= 0)
        route.kind = ROUTE_DOWNLOAD;
    /* In a chat, the punctuation after a link often becomes a part of it. */
    if (name[length] && !name[length + 1]) {
        response->status = 302;
        g_string_append_printf(response->headers, "Location: %s%.*s\r\n",
                               name[length] == '/' ? "../" : "", (int)length, name);
    }
    g_strlcpy(route.game, name, length + 1);
    return route;
}

/* A server that has https sends browsers there. Programs follow no redirect of a WebSocket, and the
 * certificate is not for a loopback name. */
static bool redirect_to_https(const Network *network, const Visitor *visitor,
                              const HttpRequest *request, HttpResponse *response)
{
    enum { USUAL_PORT = 443 };
    const char *host = http_header(request, "host");
    Address address;

    if (!network->https_port || !address_parse(host, &address) || visitor_names_loopback(host))
        return false;
    /* HSTS would also turn the host's other ports into https, so it is only for the usual one. */
    if (visitor->secure && !strchr(host, ':'))
        g_string_append(response->headers, "Strict-Transport-Security: max-age=31536000\r\n");
    if (visitor->secure || strcmp(request->path, "/ws") == 0)
        return false;
    g_autofree char *url =
        g_uri_join(G_URI_FLAGS_ENCODED, "https", NULL, address.host,
                   network->https_port == USUAL_PORT ? -1 : network->https_port, request->path,
                   request->query && *request->query ? request->query : NULL, NULL);
    response->status = 307;
    g_string_append_printf(response->headers, "Location: %s\r\n", url);
    return true;
}

Route routes_answer(const Network *network, const Visitor *visitor, const HttpRequest *request,
                    HttpResponse *response)
{
    const char *path = request->path;

    if (request->fault)
        response->status = request->fault;
    else if (*path == '/' && redirect_to_https(network, visitor, request, response))
        return (Route){.kind = ROUTE_ANSWERED};
    else if (request->method == METHOD_POST && strcmp(path, "/read") == 0)
        return (Route){.kind = ROUTE_UPLOAD};
    else if (request->method == METHOD_POST)
        response->status = 405;
    else if (strcmp(path, "/ws") == 0)
        return upgrade(network, visitor, request, response);
    else if (strcmp(path, "/t/") == 0 ||
             (g_str_has_prefix(path, "/u/") && !strchr(path + strlen("/u/"), '/')))
        page_send_html(request, "../", response);
    else if (g_str_has_prefix(path, "/g/") || g_str_has_prefix(path, "/t/"))
        return find_page(path + strlen("/g/"), path[1] == 't', request, response);

    else if (strcmp(path, "/") == 0)
        page_send_html(request, "./", response);
    else if (g_str_has_prefix(path, "/a/"))
        page_send_asset(request, path + strlen("/a/"), response);
    else if (strcmp(path, "/about.json") == 0)
        tell_about(network, response);
    else if (strcmp(path, "/qr.svg") == 0)
        draw_link(network, visitor, request, response);
    return (Route){.kind = ROUTE_ANSWERED};
}

bool routes_finish_download(const Route *route, const char *line, size_t length,
                            HttpResponse *response)
{
    static const char *const types[] = {JSON, "application/x-go-sgf; charset=utf-8",
                                        "text/plain; charset=utf-8"};
    g_auto(Decoded) decoded = {0};
    const Message *message = &decoded.message;

    if (!decode_line(&decoded, line, length))
        return false;
    if (message->type == MESSAGE_ERROR || message->type == MESSAGE_BYE) {
        response->status = message->type == MESSAGE_BYE ? (message->bye == BYE_BANNED ? 403 : 503)
                           : message->error == ERROR_NOT_FOUND ? 404
                                                               : 503;
        g_string_append_printf(response->body, "%s\n", message->text);
        return true;
    }
    if (message->type != MESSAGE_RECORD && message->type != MESSAGE_TOURNAMENT)
        return false;
    const char *refusal =
        route->is_tournament ? NULL
                             : records_write(response->body, &message->record, NULL, route->format);
    response->status = refusal ? 404 : 200;
    if (refusal) {
        g_string_append_printf(response->body, "%s\n", refusal);
        return true;
    }
    response->content_type =
        route->is_tournament ? "text/csv; charset=utf-8" : types[route->format];
    if (route->is_tournament)
        csv_write_standings(response->body, &message->tournament);
    g_string_append_printf(
        response->headers,
        "Content-Disposition: attachment; filename=\"%s.%s\"\r\nCache-Control: no-store\r\n",
        route->game, route->is_tournament ? "csv" : FILE_WORDS[route->format]);
    return true;
}
