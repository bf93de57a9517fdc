/* Reads a part of a file of games for the page, on a thread, since a large tree takes a while. */
#ifndef INAROW_SERVER_WEB_UPLOAD_H
#define INAROW_SERVER_WEB_UPLOAD_H

#include "common/base/endpoint.h"
#include "server/net/http_message.h"

#include <event2/event.h>

enum { UPLOAD_GAMES_MAX = 100 };

typedef struct Uploads Uploads;
typedef struct Upload Upload;

/* Called on the loop. A good answer is a list of games, each with its `record` and perhaps a
 * `warning` and a `tree`: for each node its parent's index, its move and perhaps its comment. */
typedef void UploadDone(void *context, const HttpResponse *response);

Uploads *uploads_new(struct event_base *base, UploadDone *done);
void uploads_free(Uploads *uploads);

/* The query is the language and, after an &, the encoding of a part that declares none. NULL if too
 * many are waiting, in all or from that sender. */
Upload *upload_start(Uploads *uploads, const HttpRequest *request, const Endpoint *sender,
                     void *context);

/* Its answer is dropped. */
void upload_cancel(Upload *upload);

#endif
