/* Why something was refused: a code for programs, and a sentence in the reader's language. */
#ifndef INAROW_COMMON_PROTOCOL_FAILURE_H
#define INAROW_COMMON_PROTOCOL_FAILURE_H

#include "common/base/i18n.h"
#include "common/protocol/vocabulary.h"

enum { FAILURE_SIZE = 400, FAILURE_QUOTE_MAX = 32 };

typedef struct {
    Lang lang; /* set by whoever asks */
    ErrorCode code;
    char message[FAILURE_SIZE];
} Failure;

typedef struct {
    char text[FAILURE_QUOTE_MAX * 4 + 1];
} Quote;

/* The start of what a peer sent, short and safe enough to stand in a message. */
Quote failure_quote(const char *text);
/* Translates the format and fills in the failure. Returns false, for `return fail_with(...)`. */
bool fail_with(Failure *failure, ErrorCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);

#endif
