/* The answer to an operator's request: a page of a table. */
#ifndef INAROW_COMMON_PROTOCOL_MESSAGES_REPORT_H
#define INAROW_COMMON_PROTOCOL_MESSAGES_REPORT_H

#include "common/protocol/decoder.h"

typedef struct {
    const char *const *cells; /* row by row */
    int count;
    int columns;
    const char *next; /* to pass as `after` for more, or NULL */
} Report;

void report_encode(GString *out, const Report *report);
bool report_decode(const Decoder *decoder, Report *report);

#endif
