/* Reads a part of a file of games for the page. */
#ifndef INAROW_SERVER_WEB_UPLOAD_H
#define INAROW_SERVER_WEB_UPLOAD_H

#include "server/net/http_message.h"

enum { UPLOAD_GAMES_MAX = 100 };

/* The query is the language. The answer is a list of games, each with its `record` and perhaps a
 * `warning` and a `tree`: for each node its parent's index, its move and perhaps its comment. */
void upload_read(const HttpRequest *request, HttpResponse *response);

#endif
