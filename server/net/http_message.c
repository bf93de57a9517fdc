#include "server/net/http_message.h"

#include <http_parser.h>
#include <string.h>
#include <time.h>

struct HttpReader {
    http_parser parser;
    size_t body_max;
    GString *unparsed;
    GString *target;
    GString *name; /* these two are of the header that is being read */
    GString *value;
    bool in_value;
    bool past_head;
    bool given_out;
    size_t head_bytes;
    int count;
    HttpRequest request;
};

static void begin_request(HttpReader *reader)
{
    HttpRequest *request = &reader->request;

    http_parser_init(&reader->parser, HTTP_REQUEST);
    g_string_truncate(reader->target, 0);
    g_string_truncate(request->body, 0);
    g_hash_table_remove_all(request->headers);
    g_clear_pointer(&request->path, g_free);
    g_clear_pointer(&request->query, g_free);
    reader->head_bytes = 0;
    reader->past_head = reader->given_out = false;
}

HttpReader *http_reader_new(size_t body_max)
{
    HttpReader *reader = g_new(HttpReader, 1);

    *reader = (HttpReader){
        {.data = reader},
        body_max,
        g_string_new(NULL),
        g_string_new(NULL),
        g_string_new(NULL),
        g_string_new(NULL),
        .request = {.headers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                    .body = g_string_new(NULL)}};
    begin_request(reader);
    return reader;
}

void http_reader_free(HttpReader *reader)
{
    GString *const strings[] = {reader->unparsed, reader->target, reader->name, reader->value,
                                reader->request.body};

    begin_request(reader);
    for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
        g_string_free(strings[i], TRUE);
    g_hash_table_unref(reader->request.headers);
    g_free(reader);
}

void http_reader_feed(HttpReader *reader, const char *bytes, size_t length)
{
    g_string_append_len(reader->unparsed, bytes, (gssize)length);
}

static int append(GString *text, const char *bytes, size_t length)
{
    g_string_append_len(text, bytes, (gssize)length);
    return 0;
}

static void end_header(HttpReader *reader)
{
    if (!reader->in_value)
        return;
    char *name = g_ascii_strdown(reader->name->str, -1);
    const char *earlier = g_hash_table_lookup(reader->request.headers, name);
    g_hash_table_replace(reader->request.headers, name,
                         g_strconcat(earlier ? earlier : "", earlier ? "," : "",
                                     g_strchomp(reader->value->str), NULL));
    g_string_truncate(reader->name, 0);
    g_string_truncate(reader->value, 0);
    reader->in_value = false;
}

static int on_url(http_parser *parser, const char *bytes, size_t length)
{
    return append(((HttpReader *)parser->data)->target, bytes, length);
}

/* The trailers of a chunked body are dropped, so that none can pass for a header. */
static int on_name(http_parser *parser, const char *bytes, size_t length)
{
    if (((HttpReader *)parser->data)->past_head)
        return 0;
    end_header(parser->data);
    return append(((HttpReader *)parser->data)->name, bytes, length);
}

static int on_value(http_parser *parser, const char *bytes, size_t length)
{
    if (((HttpReader *)parser->data)->past_head)
        return 0;
    ((HttpReader *)parser->data)->in_value = true;
    return append(((HttpReader *)parser->data)->value, bytes, length);
}

static size_t body_allowed(const HttpReader *reader)
{
    return reader->parser.method == HTTP_POST ? reader->body_max : 0;
}

static int on_body(http_parser *parser, const char *bytes, size_t length)
{
    const HttpReader *reader = parser->data;
    GString *body = reader->request.body;

    return body->len + length > body_allowed(reader) ? -1 : append(body, bytes, length);
}

static int on_headers_complete(http_parser *parser)
{
    HttpReader *reader = parser->data;

    end_header(reader);
    reader->past_head = true;
    return (parser->flags & F_CONTENTLENGTH) && parser->content_length > body_allowed(reader) ? -1
                                                                                              : 0;
}

static int on_message_complete(http_parser *parser)
{
    http_parser_pause(parser, 1);
    return 0;
}

/* HTTP/1.0 may leave it out. Repeated ones have been joined by a comma. */
static bool has_one_host(const HttpReader *reader)
{
    const char *host = g_hash_table_lookup(reader->request.headers, "host");

    return host ? !strchr(host, ',')
                : reader->parser.http_major < 1 || reader->parser.http_minor == 0;
}

static int find_fault(const HttpReader *reader)
{
    const enum http_errno error = HTTP_PARSER_ERRNO(&reader->parser);
    const unsigned method = reader->parser.method;

    if (error == HPE_OK)
        return HTTP_STATUS_REQUEST_HEADER_FIELDS_TOO_LARGE;
    if ((error != HPE_PAUSED && error != HPE_CB_headers_complete && error != HPE_CB_body) ||
        !has_one_host(reader))
        return HTTP_STATUS_BAD_REQUEST;
    if (method != HTTP_GET && method != HTTP_HEAD && (method != HTTP_POST || reader->body_max == 0))
        return HTTP_STATUS_METHOD_NOT_ALLOWED;
    return error == HPE_PAUSED ? 0 : HTTP_STATUS_PAYLOAD_TOO_LARGE;
}

static void end_request(HttpReader *reader)
{
    HttpRequest *request = &reader->request;
    const char *target = reader->target->str;
    const unsigned method = reader->parser.method;
    struct http_parser_url url;

    http_parser_url_init(&url);
    if (*target == '\0' || http_parser_parse_url(target, reader->target->len, 0, &url) != 0)
        http_parser_url_init(&url);
    request->fault = find_fault(reader);
    request->method = method == HTTP_HEAD   ? METHOD_HEAD
                      : method == HTTP_POST ? METHOD_POST
                                            : METHOD_GET;
    request->last = request->fault || ++reader->count == HTTP_REQUESTS_MAX ||
                    !http_should_keep_alive(&reader->parser);
    request->path = g_strndup(target + url.field_data[UF_PATH].off, url.field_data[UF_PATH].len);
    request->query = g_strndup(target + url.field_data[UF_QUERY].off, url.field_data[UF_QUERY].len);
    reader->given_out = true;
}

const HttpRequest *http_reader_next(HttpReader *reader)
{
    static const http_parser_settings callbacks = {.on_url = on_url,
                                                   .on_header_field = on_name,
                                                   .on_header_value = on_value,
                                                   .on_headers_complete = on_headers_complete,
                                                   .on_body = on_body,
                                                   .on_message_complete = on_message_complete};

    if (reader->given_out && reader->request.last)
        return NULL;
    if (reader->given_out)
        begin_request(reader);
    while (reader->unparsed->len > 0) {
        const size_t room = reader->past_head ? SIZE_MAX : HTTP_HEAD_BYTES_MAX - reader->head_bytes;
        const size_t parsed =
            room == 0 ? 0
                      : http_parser_execute(&reader->parser, &callbacks, reader->unparsed->str,
                                            MIN(reader->unparsed->len, room));

        g_string_erase(reader->unparsed, 0, (gssize)parsed);
        reader->head_bytes += parsed;
        if (parsed == 0 || HTTP_PARSER_ERRNO(&reader->parser) != HPE_OK) {
            end_request(reader);
            return &reader->request;
        }
    }
    return NULL;
}

const GString *http_reader_rest(const HttpReader *reader)
{
    return reader->unparsed;
}

const char *http_header(const HttpRequest *request, const char *name)
{
    const char *value = g_hash_table_lookup(request->headers, name);

    return value ? value : "";
}

bool http_header_lists(const HttpRequest *request, const char *name, const char *word)
{
    g_auto(GStrv) items = g_strsplit(http_header(request, name), ",", -1);

    for (char **item = items; *item; item++)
        if (g_ascii_strcasecmp(g_strstrip(*item), word) == 0)
            return true;
    return false;
}

HttpResponse http_response_new(int status)
{
    return (HttpResponse){status, "text/plain; charset=utf-8", g_string_new(NULL),
                          g_string_new(NULL)};
}

void http_response_clear(HttpResponse *response)
{
    g_string_free(response->headers, TRUE);
    g_string_free(response->body, TRUE);
}

/* The server never sets a locale, so the names are English. */
static void put_date(GString *out)
{
    char text[sizeof "Date: Sun, 06 Nov 1994 08:49:37 GMT\r\n"];
    const time_t now = time(NULL);
    struct tm parts;

    if (gmtime_r(&now, &parts) &&
        strftime(text, sizeof text, "Date: %a, %d %b %Y %H:%M:%S GMT\r\n", &parts) > 0)
        g_string_append(out, text);
}

void http_response_write(GString *out, const HttpResponse *response, Method method, bool last)
{
    const int status = response->status;
    const char *reason = http_status_str((enum http_status)status);

    g_string_append_printf(out, "HTTP/1.1 %d %s\r\n%s", status, reason, response->headers->str);
    put_date(out);
    if (status == HTTP_STATUS_SWITCHING_PROTOCOLS) {
        g_string_append(out, "\r\n");
        return;
    }
    g_string_append_printf(out, "%sX-Content-Type-Options: nosniff\r\nConnection: %s\r\n",
                           status == HTTP_STATUS_METHOD_NOT_ALLOWED ? "Allow: GET, HEAD\r\n" : "",
                           last ? "close" : "keep-alive");
    if (status == HTTP_STATUS_NOT_MODIFIED) {
        g_string_append(out, "\r\n");
        return;
    }
    if (response->body->len == 0)
        g_string_printf(response->body, "%s\n", reason);
    g_string_append_printf(out, "Content-Type: %s\r\nContent-Length: %zu\r\n\r\n",
                           response->content_type, response->body->len);
    if (method != METHOD_HEAD)
        g_string_append_len(out, response->body->str, (gssize)response->body->len);
}
