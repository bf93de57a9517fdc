/* What the server says, apart from how it is written. JSON and text are two renderings of it. */
#ifndef INAROW_COMMON_PROTOCOL_MESSAGE_H
#define INAROW_COMMON_PROTOCOL_MESSAGE_H

#include "common/protocol/messages/connection.h"
#include "common/protocol/messages/game.h"
#include "common/protocol/messages/lobby.h"
#include "common/protocol/messages/people.h"
#include "common/protocol/messages/report.h"
#include "common/protocol/messages/review.h"
#include "common/protocol/messages/tournament.h"

/* Each message's constant, its `type`, its struct, and the prefix of its encode and decode. */
#define MESSAGE_TYPES(X)                                                                           \
    X(MESSAGE_WELCOME, welcome, Welcome, welcome)                                                  \
    X(MESSAGE_WAITING, waiting, Waiting, waiting)                                                  \
    X(MESSAGE_STATE, state, State, state)                                                          \
    X(MESSAGE_OK, ok, NoFields, no_fields)                                                         \
    X(MESSAGE_PONG, pong, NoFields, no_fields)                                                     \
    X(MESSAGE_HELP, help, Help, help)                                                              \
    X(MESSAGE_RECORD, record, Record, record)                                                      \
    X(MESSAGE_GAMES, games, GameList, games)                                                       \
    X(MESSAGE_YOUR_TURN, your_turn, YourTurn, your_turn)                                           \
    X(MESSAGE_CHAT, chat, Chat, chat)                                                              \
    X(MESSAGE_HINT, hint, Hint, hint)                                                              \
    X(MESSAGE_ACCOUNT, account, Login, login)                                                      \
    X(MESSAGE_PROFILE, profile, Profile, profile)                                                  \
    X(MESSAGE_TOP, top, Top, top)                                                                  \
    X(MESSAGE_WHO, who, Who, who)                                                                  \
    X(MESSAGE_CHALLENGE, challenge, Challenge, challenge)                                          \
    X(MESSAGE_CHALLENGE_OVER, challenge_over, ChallengeOver, challenge_over)                       \
    X(MESSAGE_TOURNAMENT, tournament, TournamentView, tournament)                                  \
    X(MESSAGE_TOURNAMENTS, tournaments, TournamentList, tournaments)                               \
    X(MESSAGE_REVIEW, review, ReviewView, review)                                                  \
    X(MESSAGE_ANALYSIS, analysis, AnalysisView, analysis)                                          \
    X(MESSAGE_REPORT, report, Report, report)                                                      \
    X(MESSAGE_NOTICE, notice, NoticeCode, notice)                                                  \
    X(MESSAGE_ERROR, error, ErrorCode, error)                                                      \
    X(MESSAGE_BYE, bye, ByeReason, bye)

#define MESSAGE_CONSTANT(constant, word, Type, codec) constant,
#define MESSAGE_MEMBER(constant, word, Type, codec) Type word;

typedef enum { MESSAGE_TYPES(MESSAGE_CONSTANT) MESSAGE_UNKNOWN } MessageType;

typedef struct {
    MessageType type;
    const char *text; /* the sentence of an `error`, `bye` or `notice`; of `ok` in the text form */
    union {
        MESSAGE_TYPES(MESSAGE_MEMBER)
    };
} Message;

/* The part of a message that differs from one reader to the next. */
typedef struct {
    const char *id; /* the request's, as JSON text, or NULL */
    Side you;
    ActionSet actions;
    const char *token; /* or NULL */
    bool withdrawn;    /* the token is for this game of a tournament alone, and for no entry */
} Envelope;

/* A line is made in two steps, so that one body serves any number of readers. This replaces the
 * contents of `body`. */
void encode_body(GString *body, const Message *message);
void encode_line(GString *out, MessageType type, const Envelope *envelope, const GString *body);

typedef struct {
    Message message;
    bool has_type; /* it is JSON with a `type`, even if the rest cannot be read */
    int64_t id;    /* 0 unless it answers a request with a positive integer id */
    Side you;
    char token[TOKEN_SIZE]; /* empty if there is none */
    bool withdrawn;
    Decoder decoder;
} Decoded;

/* False if the line cannot be read. Either way, decode_clear() must follow. */
bool decode_line(Decoded *decoded, const char *line, size_t length);
void decode_clear(Decoded *decoded);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Decoded, decode_clear)

#endif
