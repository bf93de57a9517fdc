/* A server's JSON line as a message. Nothing is trusted: sizes and cells are checked, and every
 * text is made safe for a terminal. */
#ifndef INAROW_COMMON_PROTOCOL_DECODE_H
#define INAROW_COMMON_PROTOCOL_DECODE_H

#include "common/base/json.h"
#include "common/protocol/message.h"

typedef struct {
    Message message;
    int64_t id; /* 0 unless it answers a request with a positive integer id */
    Side you;
    char token[TOKEN_SIZE]; /* empty if there is none */
    cJSON *json;
    GPtrArray *owned; /* what the message points to */
} Decoded;

/* False if the line breaks the protocol. Either way, decode_clear() must follow. */
bool decode_line(Decoded *decoded, const char *line, size_t length);
void decode_clear(Decoded *decoded);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Decoded, decode_clear)

/* Plays a list of `[row,col]` on the board. False at the first that is no legal move. */
bool decode_moves(const cJSON *moves, Board *board);

#endif
