/* What each path answers. It does no I/O. */
#ifndef INAROW_SERVER_WEB_ROUTES_H
#define INAROW_SERVER_WEB_ROUTES_H

#include "server/web/visitor.h"

enum { UPLOAD_BYTES_MAX = 256 * 1024 };

typedef enum { ROUTE_ANSWERED, ROUTE_WEBSOCKET, ROUTE_DOWNLOAD, ROUTE_UPLOAD } RouteKind;

typedef struct {
    RouteKind kind;
    char game[GAME_ID_SIZE]; /* these three are for a download, which the edge must answer */
    FileFormat format;
    bool is_tournament; /* and not a game */

} Route;

/* The response starts out as 404. */
Route routes_answer(const Network *network, const Visitor *visitor, const HttpRequest *request,
                    HttpResponse *response);
/* Makes the response to a download out of the edge's message. False if that is not yet the one. */
bool routes_finish_download(const Route *route, const char *line, size_t length,
                            HttpResponse *response);

#endif
