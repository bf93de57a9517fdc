/* The table of requests. A new request is one row here, and one handler. */
#ifndef INAROW_SERVER_CORE_REQUESTS_H
#define INAROW_SERVER_CORE_REQUESTS_H

#include "server/core/call.h"

/* Both fill in the call's kind and request, or else its failure. */
bool requests_parse_json(Call *call, const char *line, size_t length);
bool requests_parse_typed(Call *call, const char *line, size_t length);

#endif
