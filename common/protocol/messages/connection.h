/* The messages about a connection itself: its greeting and farewell, help, notices and errors. */
#ifndef INAROW_COMMON_PROTOCOL_MESSAGES_CONNECTION_H
#define INAROW_COMMON_PROTOCOL_MESSAGES_CONNECTION_H

#include "common/protocol/decoder.h"

typedef struct {
    const char *type;
    const char *usage;
    const char *summary;
} HelpRow;

typedef struct {
    const HelpRow *rows;
    int count;
} Help;

typedef struct {
    const char *motd; /* or NULL */
} Welcome;

/* The body of a message that is all in its type. */
typedef char NoFields;

void no_fields_encode(GString *out, const NoFields *nothing);
bool no_fields_decode(const Decoder *decoder, const NoFields *nothing);
void welcome_encode(GString *out, const Welcome *welcome);
bool welcome_decode(const Decoder *decoder, Welcome *welcome);
void help_encode(GString *out, const Help *help);
/* The client has a help of its own, so no row is read. */
bool help_decode(const Decoder *decoder, Help *help);
void notice_encode(GString *out, const NoticeCode *code);
bool notice_decode(const Decoder *decoder, NoticeCode *code);
void error_encode(GString *out, const ErrorCode *code);
bool error_decode(const Decoder *decoder, ErrorCode *code);
void bye_encode(GString *out, const ByeReason *reason);
bool bye_decode(const Decoder *decoder, ByeReason *reason);

#endif
