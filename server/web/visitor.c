#include "server/web/visitor.h"

#include <string.h>

/* The last address that no named proxy has. Those before it are only its owner's word. */
static bool read_forwarded(const Network *network, const char *list, Endpoint *client)
{
    g_auto(GStrv) items = g_strsplit(list, ",", -1);

    for (guint i = g_strv_length(items); i-- > 0;) {
        Address address;
        Prefix prefix;

        if (!address_parse(g_strstrip(items[i]), &address) || !prefix_parse(address.host, &prefix))
            return false;
        *client = (Endpoint){prefix.ip, 0};
        if (!prefixes_cover(network->proxies, client))
            break;
    }
    return *items != NULL;
}

/* A page from anywhere can make its own name lead to 127.0.0.1, but the browser then sends that
 * name. */
bool visitor_names_loopback(const char *host)
{
    Address address;
    Prefix prefix;

    if (!address_parse(host, &address))
        return false;
    g_autofree char *name = g_ascii_strdown(address.host, -1);
    if (prefix_parse(name, &prefix))
        return endpoint_is_loopback(&(Endpoint){prefix.ip, 0});
    return strcmp(name, "localhost") == 0 || g_str_has_suffix(name, ".localhost");
}

Visitor visitor_identify(const Network *network, const Endpoint *remote, bool tls,
                         const HttpRequest *request)
{
    static const char *const marks[] = {"x-forwarded-for", "x-forwarded-proto", "x-real-ip",
                                        "forwarded"};
    const bool from_proxy = prefixes_cover(network->proxies, remote);
    Visitor visitor = {
        *remote, true,
        tls || (from_proxy && http_header_lists(request, "x-forwarded-proto", "https"))};

    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        visitor.trusted &= !g_hash_table_contains(request->headers, marks[i]);
    if (from_proxy && !visitor.trusted)
        visitor.trusted =
            read_forwarded(network, http_header(request, "x-forwarded-for"), &visitor.address);
    visitor.trusted &= prefixes_cover(network->trusted, &visitor.address);
    visitor.trusted &= !endpoint_is_loopback(&visitor.address) ||
                       visitor_names_loopback(http_header(request, "host"));
    return visitor;
}

/* In lower case, and without a default port, as a new string. */
static char *origin_of(const char *url)
{
    g_autoptr(GUri) uri = g_uri_parse(url, G_URI_FLAGS_ENCODED, NULL);

    if (!uri || !g_uri_get_host(uri) || g_uri_get_userinfo(uri))
        return NULL;
    const int usual = strcmp(g_uri_get_scheme(uri), "https") == 0 ? 443 : 80;
    g_autofree char *origin =
        g_uri_join(G_URI_FLAGS_ENCODED, g_uri_get_scheme(uri), NULL, g_uri_get_host(uri),
                   g_uri_get_port(uri) == usual ? -1 : g_uri_get_port(uri), "", NULL, NULL);
    return g_ascii_strdown(origin, -1);
}

bool visitor_is_at(const Visitor *visitor, const Network *network, const HttpRequest *request,
                   const char *url)
{
    /* A proxy may have ended TLS without saying so. */
    const bool secure =
        visitor->secure || g_ascii_strncasecmp(url, "https:", strlen("https:")) == 0;
    g_autofree char *named =
        g_strconcat(secure ? "https://" : "http://", http_header(request, "host"), NULL);
    g_autofree char *given = origin_of(url);
    g_autofree char *own = origin_of(named);
    g_autofree char *public = network->public_url ? origin_of(network->public_url) : NULL;

    return given && (g_strcmp0(given, own) == 0 || g_strcmp0(given, public) == 0);
}
