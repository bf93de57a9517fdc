/* From a line, JSON or typed, to a call that a handler can run. */
#ifndef INAROW_SERVER_CORE_PARSING_H
#define INAROW_SERVER_CORE_PARSING_H

#include "server/core/call.h"

/* Both fill in the call's kind and request, or else its failure. */
bool parsing_json(Call *call, const char *line, size_t length);
bool parsing_typed(Call *call, const char *line, size_t length);

#endif
