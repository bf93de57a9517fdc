/* From a line, JSON or typed, to a request that has been checked. */
#ifndef INAROW_COMMON_PROTOCOL_PARSE_H
#define INAROW_COMMON_PROTOCOL_PARSE_H

#include "common/protocol/request.h"

typedef struct {
    const RequestSpec *spec;
    Request request;
    char *id; /* as JSON text, or NULL; it may be known even where parsing fails */
    cJSON *json;
} Parsed;

/* What the meaning of a typed line depends on. */
typedef struct {
    const Rules *rules; /* NULL outside a game */
    bool running;
    bool own_turn;
} TypedContext;

/* `parsed` must start out zeroed. Whether or not they succeed, parsed_clear() must follow. */
bool parse_json(Parsed *parsed, const char *line, size_t length, Failure *failure);
bool parse_typed(Parsed *parsed, const char *line, size_t length, const TypedContext *context,
                 Failure *failure);
void parsed_clear(Parsed *parsed);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Parsed, parsed_clear)

/* Reads a whole typed line as a move. The cell need not be on the board. */
bool parse_spot(const char *line, const Rules *rules, Spot *spot, Notation *notation,
                Failure *failure);

#endif
