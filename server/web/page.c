#include "server/web/page.h"

#include <string.h>

#include "server/web/assets.h"

#define POLICY                                                                                     \
    "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; img-src "   \
    "'self'; "                                                                                     \
    "connect-src 'self'; base-uri 'self'; form-action 'none'; frame-ancestors 'none'\r\n"          \
    "Referrer-Policy: no-referrer\r\n"

const char *page_version(void)
{
    return ASSETS_VERSION;
}

static const Asset *find_asset(const char *name)
{
    for (const Asset *asset = ASSETS; asset->name; asset++)
        if (strcmp(asset->name, name) == 0)
            return asset;
    return NULL;
}

/* Without these, the modules would come in as many rounds as their imports are deep. Those in
 * pages/ * are fetched only by those who use them. */
static void put_preloads(GString *html)
{
    g_autoptr(GString) links = g_string_new(NULL);

    for (const Asset *asset = ASSETS; asset->name; asset++)
        if (g_str_has_suffix(asset->name, ".js") && !g_str_has_prefix(asset->name, "pages/"))
            g_string_append_printf(links, "<link rel=modulepreload href=a/%s/%s>", ASSETS_VERSION,
                                   asset->name);
    g_string_replace(html, "<!-- PRELOADS -->", links->str, 1);
}

void page_send_html(const HttpRequest *request, const char *base, HttpResponse *response)
{
    const Asset *html = find_asset("index.html");

    g_string_append_printf(response->headers, POLICY "Cache-Control: no-cache\r\nETag: \"%s\"\r\n",
                           ASSETS_VERSION);
    response->status = strstr(http_header(request, "if-none-match"), ASSETS_VERSION) ? 304 : 200;
    response->content_type = "text/html; charset=utf-8";
    g_string_append_len(response->body, (const char *)html->bytes, (gssize)html->size);
    g_string_replace(response->body, "BASE", base, 1);
    g_string_replace(response->body, "VERSION", ASSETS_VERSION, 0);
    put_preloads(response->body);
}

static const char *type_of(const char *name)
{
    static const char *const types[][2] = {{".js", "text/javascript; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".json", "application/json"},
                                           {".svg", "image/svg+xml"}};

    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        if (g_str_has_suffix(name, types[i][0]))
            return types[i][1];
    return NULL;
}

void page_send_asset(const HttpRequest *request, const char *path, HttpResponse *response)
{
    const size_t length = strlen(ASSETS_VERSION);
    const Asset *asset = strncmp(path, ASSETS_VERSION, length) == 0 && path[length] == '/'
                             ? find_asset(path + length + 1)
                             : NULL;
    const bool gzip = http_header_lists(request, "accept-encoding", "gzip");

    if (!asset || !type_of(asset->name))
        return;
    response->status = 200;
    response->content_type = type_of(asset->name);
    g_string_append_printf(
        response->headers,
        "Cache-Control: max-age=31536000, immutable\r\nVary: Accept-Encoding\r\n%s",
        gzip ? "Content-Encoding: gzip\r\n" : "");
    g_string_append_len(response->body, (const char *)(gzip ? asset->gzipped : asset->bytes),
                        (gssize)(gzip ? asset->gzipped_size : asset->size));
}
