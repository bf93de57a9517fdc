/* The one table of requests, each with its own fields. The server and the client share it. */
#ifndef INAROW_COMMON_PROTOCOL_REQUEST_H
#define INAROW_COMMON_PROTOCOL_REQUEST_H

#include "common/protocol/typed.h"
#include "common/rules/board.h"

/* The fields of every request. Strings point into the JSON that they were read from, and are NULL
 * where left out. */
typedef struct {
    const Field *fields;
    FieldSet given;
    int row;
    int col;
    int ply;
    int seq;
    Forfeit cause;
    const char *game;
    const char *token;
    const char *nonce;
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
    const cJSON *setup;
    const cJSON *position;
    Take take;
    int count;
    const cJSON *moves;
    int lines;
    int time_ms;
    int difficulty;
    int skill;
    const cJSON *tokens;
    bool daily;
    bool by_computer;
    Notation notation;
    FileFormat as;
    Status status;
    const char *visitor;
    const char *player;
    const char *tournament;
    const char *target;
    const char *password;
    const char *new_password;
    const char *key;
    const char *to;
    bool rated;
    bool bot;
    System system;
    const char *title;
    const cJSON *setups;
    int games;
    int rounds;
    double minutes;
    int break_ms;
    int start_ms;
    bool listed;
    bool accounts_only;
    bool detail;
    int number;
    double hours;
} Request;

typedef struct {
    const char *type;
    const char *usage;
    const char *summary;
    TypedSyntax *syntax;
    const Field *fields;
    Role role;
    const char *typed_as[4]; /* besides its type */
    /* Fills in what follows from other fields, and checks them together. May be NULL. */
    bool (*complete)(Request *request, Failure *failure);
} RequestSpec;

/* Ends with a NULL type. */
extern const RequestSpec REQUESTS[];

/* By its type or, if `typed`, also by its other words. NULL if there is none. */
const RequestSpec *request_find(const char *word, bool typed);
bool request_read(const RequestSpec *spec, const cJSON *object, Request *request, Failure *failure);
bool request_has(const Request *request, const char *field);
/* The position that a list of moves sets up, or NULL. */
Board *request_setup_board(const cJSON *setup, const Rules *rules, Failure *failure);

/* Whether it has `setup` or `position`. */
static inline bool request_has_start(const Request *request)
{
    return request->setup || request->position;
}

/* The board that it asks to begin with, which may be empty; or NULL. */
Board *request_start_board(const Request *request, const Rules *rules, Failure *failure);

/* The board that its `position` and `moves` lead to, on which the game may be over; or NULL. */
Board *request_moves_board(const Request *request, Failure *failure);

#endif
