/* Messages as JSON lines, in two steps, so that one body serves any number of readers. */
#ifndef INAROW_COMMON_PROTOCOL_ENCODE_H
#define INAROW_COMMON_PROTOCOL_ENCODE_H

#include "common/protocol/message.h"

/* Replaces the contents of `body`. */
void encode_body(GString *body, const Message *message);
void encode_line(GString *out, MessageType type, const Envelope *envelope, const GString *body);

/* Appends `[[2,2],[1,1]]`. */
void encode_cells(GString *out, const Rules *rules, const Cell *cells, int count);

#endif
