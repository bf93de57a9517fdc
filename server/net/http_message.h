/* HTTP/1.1 requests from bytes, and responses to bytes. It does no I/O. */
#ifndef INAROW_SERVER_NET_HTTP_MESSAGE_H
#define INAROW_SERVER_NET_HTTP_MESSAGE_H

#include <glib.h>
#include <stdbool.h>

enum { HTTP_HEAD_BYTES_MAX = 8192, HTTP_REQUESTS_MAX = 100 };

typedef struct HttpReader HttpReader;
typedef enum { METHOD_GET, METHOD_HEAD, METHOD_POST } Method;

typedef struct {
    int fault; /* the status that it must be refused with, or 0 */
    Method method;
    bool last; /* on its connection */
    char *path;
    char *query;
    GHashTable *headers; /* by their names in lower case; repeated ones are joined by commas */
    GString *body;
} HttpRequest;

typedef struct {
    int status;
    const char *content_type;
    GString *headers; /* whole lines */
    GString *body;
} HttpResponse;

/* With `body_max` at 0, POST is refused. */
HttpReader *http_reader_new(size_t body_max);
void http_reader_free(HttpReader *reader);
void http_reader_feed(HttpReader *reader, const char *bytes, size_t length);
/* The next whole request, valid until the next call; or NULL. */
const HttpRequest *http_reader_next(HttpReader *reader);
/* What has come after it. */
const GString *http_reader_rest(const HttpReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HttpReader, http_reader_free)

/* Empty where it is missing. */
const char *http_header(const HttpRequest *request, const char *name);
/* Whether a header's list holds this word, in any case. */
bool http_header_lists(const HttpRequest *request, const char *name, const char *word);

/* In plain text. Without a body, it gets its status's name for one. */
HttpResponse http_response_new(int status);
void http_response_clear(HttpResponse *response);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HttpResponse, http_response_clear)
void http_response_write(GString *out, const HttpResponse *response, Method method, bool last);

#endif
