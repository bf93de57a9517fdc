#include "client/base/page_link.h"

void page_link_clear(PageLink *link)
{
    g_clear_pointer(&link->page, g_free);
    g_clear_pointer(&link->subject, g_free);
}

static LinkTarget target_of(char folder, const char *query, const char *fragment)
{
    if (folder == 't')
        return LINK_TO_TOURNAMENT;
    return g_str_has_prefix(query, "watch") ? LINK_TO_WATCH
           : *fragment                      ? LINK_TO_SEAT
                                            : LINK_TO_JOIN;
}

/* Returns the page's own path. In a chat, the punctuation after a link often becomes a part of it.
 */
static char *read_target(PageLink *link, GUri *uri)
{
    const char *query = g_uri_get_query(uri) ? g_uri_get_query(uri) : "";
    const char *fragment = g_uri_get_fragment(uri) ? g_uri_get_fragment(uri) : "";
    g_auto(GStrv) parts = g_regex_split_simple("/(?:([gt])/(\\w+)(?:\\W[^/]*|/)?|[tu]/[^/]*)?$",
                                               g_uri_get_path(uri), 0, 0);

    if (g_strv_length(parts) >= 3 && *parts[1]) {
        link->target = target_of(*parts[1], query, fragment);
        link->subject = g_strdup(link->target == LINK_TO_SEAT ? fragment : parts[2]);
    } else if (g_str_has_prefix(query, "puzzle")) {
        link->target = LINK_TO_PUZZLE;
        const char *which = query[strlen("puzzle")] == '=' ? query + strlen("puzzle=") : "next";

        link->subject = g_strndup(which, strcspn(which, "&"));
    }
    return g_strdup(*parts ? *parts : "");
}

bool page_link_read(PageLink *link, const char *text)
{
    enum { HTTP_PORT = 80, HTTPS_PORT = 443 };
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    g_autoptr(GUri) uri = g_uri_parse(trimmed, G_URI_FLAGS_ENCODED, NULL);

    *link = (PageLink){.tls = uri && strcmp(g_uri_get_scheme(uri), "https") == 0};
    if (!uri || !g_uri_get_host(uri) || !(link->tls || strcmp(g_uri_get_scheme(uri), "http") == 0))
        return false;
    g_autofree char *host = g_hostname_to_ascii(g_uri_get_host(uri));
    if (!host || !address_parse(host, &link->address))
        return false;
    const int port = g_uri_get_port(uri);
    g_autofree char *path = read_target(link, uri);
    link->address.port = (uint16_t)(port > 0 ? port : link->tls ? HTTPS_PORT : HTTP_PORT);
    link->page =
        g_uri_join(G_URI_FLAGS_ENCODED, g_uri_get_scheme(uri), NULL, host, port, path, NULL, NULL);
    return true;
}
