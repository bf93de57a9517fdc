/* The fields of requests. JSON and typed lines both come through here, and are checked once. */
#ifndef INAROW_COMMON_PROTOCOL_REQUEST_H
#define INAROW_COMMON_PROTOCOL_REQUEST_H

#include "common/base/json.h"
#include "common/protocol/message.h"

typedef enum {
    FIELD_ROW = 1 << 0,
    FIELD_COL = 1 << 1,
    FIELD_PLY = 1 << 2,
    FIELD_GAME = 1 << 3,
    FIELD_TOKEN = 1 << 4,
    FIELD_TEXT = 1 << 5,
    FIELD_NAME = 1 << 6,
    FIELD_LANG = 1 << 7,
    FIELD_FORMAT = 1 << 8,
    FIELD_AFTER = 1 << 9,
    FIELD_ROOM = 1 << 10,
    FIELD_OPPONENT = 1 << 11,
    FIELD_LEVEL = 1 << 12,
    FIELD_SEAT = 1 << 13,
    FIELD_ROWS = 1 << 14,
    FIELD_COLS = 1 << 15,
    FIELD_K = 1 << 16,
    FIELD_VARIANT = 1 << 17,
    FIELD_CLOCK = 1 << 18,
    FIELDS_OF_PLAY = FIELD_ROOM | FIELD_OPPONENT | FIELD_LEVEL | FIELD_SEAT | FIELD_ROWS |
                     FIELD_COLS | FIELD_K | FIELD_VARIANT | FIELD_CLOCK,
} Field;

typedef uint32_t FieldSet;

/* Its strings point into the object that it was read from, and are NULL where left out. */
typedef struct {
    FieldSet given;
    int row; /* a number past int reads as the nearest int */
    int col;
    int ply;
    const char *game;
    const char *token;
    const char *text;
    const char *name;
    const char *after;
    const char *room;
    Lang lang;
    Form format;
    Opponent opponent;
    Level level;
    Side seat;
    Rules rules;
    TimeControl control;
} Request;

enum {
    REQUEST_ID_BYTES_MAX = 64,
    CLOCK_BASE_MIN_MS = 100,
    CLOCK_BASE_MAX_MS = 86400000,
    CLOCK_INCREMENT_MAX_MS = 3600000,
};

/* Appends the id, if there is one, as JSON text. */
bool request_read_id(const cJSON *object, GString *id, Failure *failure);
const char *request_read_type(const cJSON *object, Failure *failure);
bool request_read(const cJSON *object, FieldSet known, FieldSet required, Request *request,
                  Failure *failure);

bool request_is_room(const char *text);

/* The name of the first field in the set. */
const char *request_field_name(FieldSet fields);

#endif
