/* The table of requests. A new request is one row here, and one handler. */
#ifndef INAROW_SERVER_CORE_REQUESTS_H
#define INAROW_SERVER_CORE_REQUESTS_H

#include "server/core/call.h"

/* By its type or, if `typed`, also by its other words. NULL if there is none. */
const RequestKind *requests_find(const char *word, bool typed);

#endif
