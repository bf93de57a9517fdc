/* The protocol's enumerations and the words that stand for them on the wire. */
#ifndef INAROW_COMMON_PROTOCOL_VOCABULARY_H
#define INAROW_COMMON_PROTOCOL_VOCABULARY_H

#include <stdint.h>

#include "common/rules/board.h"
#include "common/rules/level.h"
#include "common/rules/rules.h"

typedef enum { OPPONENT_ANY, OPPONENT_HUMAN, OPPONENT_FRIEND, OPPONENT_COMPUTER } Opponent;
typedef enum { STATUS_WAITING, STATUS_PLAYING, STATUS_OVER } Status;
typedef enum { OFFER_DRAW, OFFER_REMATCH, OFFER_TAKEBACK, OFFER_NONE, OFFER_UNKNOWN } OfferKind;
typedef enum {
    NOTICE_PAUSED,
    NOTICE_ANNOUNCEMENT,
    NOTICE_REMOVED,
    NOTICE_CALLED,
    NOTICE_RENAMED,
    NOTICE_WITHDRAWN,
    NOTICE_UNKNOWN
} NoticeCode;
typedef enum __attribute__((packed)) { ROLE_PLAYER, ROLE_OPERATOR } Role;
typedef enum { NOTATION_NUMBERS, NOTATION_LETTERS } Notation;
typedef enum { FILE_JSON, FILE_SGF, FILE_PSQ } FileFormat;
typedef enum { SYSTEM_ROUND_ROBIN, SYSTEM_SWISS, SYSTEM_ARENA, SYSTEM_UNKNOWN } System;
typedef enum { STAGE_OPEN, STAGE_RUNNING, STAGE_OVER, STAGE_CANCELLED } Stage;
typedef enum { FORM_JSON, FORM_TEXT } Form;

/* The requests that act on one's own game. */
typedef enum {
    ACTION_MOVE,
    ACTION_CHOOSE,
    ACTION_DECLARE,
    ACTION_PASS,
    ACTION_RESIGN,
    ACTION_DRAW,
    ACTION_TAKEBACK,
    ACTION_REMATCH,
    ACTION_DECLINE,
    ACTION_HINT,
    ACTIONS
} Action;
/* A bit for each Action. */
typedef uint16_t ActionSet;
typedef enum { CHALLENGE_ACCEPTED, CHALLENGE_DECLINED, CHALLENGE_WITHDRAWN } ChallengeEnd;

typedef enum {
    EVENT_START,
    EVENT_MOVE,
    EVENT_END,
    EVENT_OFFER,
    EVENT_PLAYER,
    EVENT_RESUME,
    EVENT_LOOK,
    EVENT_CHOOSE,
    EVENT_TAKEBACK,
} Event;

typedef enum {
    REASON_LINE,
    REASON_FULL,
    REASON_RESIGN,
    REASON_AGREED,
    REASON_TIMEOUT,
    REASON_ABANDONED,
    REASON_ABORTED,
    REASON_PASSED,
    REASON_MISSED,  /* a puzzle's win */
    REASON_UNKNOWN, /* only in the record of a file */
    REASON_NONE,
} Reason;

static inline Reason reason_of(BoardOutcome outcome)
{
    static const Reason reasons[] = {[BOARD_OPEN] = REASON_NONE,
                                     [BOARD_LINE] = REASON_LINE,
                                     [BOARD_FULL] = REASON_FULL,
                                     [BOARD_PASSED] = REASON_PASSED};

    return reasons[outcome];
}

/* Why a player resigned without choosing to: a fault of its program, or removal from a tournament.
 */
typedef enum {
    FORFEIT_CRASH,
    FORFEIT_TIMEOUT,
    FORFEIT_ILLEGAL,
    FORFEIT_OUTPUT,
    FORFEIT_REMOVED,
    FORFEIT_NONE
} Forfeit;

typedef enum {
    BYE_QUIT,
    BYE_IDLE,
    BYE_REPLACED,
    BYE_SHUTDOWN,
    BYE_NOT_INAROW,
    BYE_SERVER_FULL,
    BYE_PAUSED,
    BYE_KICKED,
    BYE_BANNED,
    BYE_LOGGED_OUT,
    BYE_UNKNOWN,
} ByeReason;

/* Someone has meant it, so a client does not come back unasked. */
static inline bool bye_is_final(ByeReason reason)
{
    return reason == BYE_REPLACED || reason == BYE_KICKED || reason == BYE_BANNED ||
           reason == BYE_LOGGED_OUT;
}

typedef enum {
    ERROR_BAD_JSON,
    ERROR_BAD_REQUEST,
    ERROR_UNKNOWN_TYPE,
    ERROR_LINE_TOO_LONG,
    ERROR_RATE_LIMITED,
    ERROR_SERVER_FULL,
    ERROR_NO_GAME,
    ERROR_ALREADY_PLAYING,
    ERROR_GAME_OVER,
    ERROR_NOT_YOUR_TURN,
    ERROR_STALE_PLY,
    ERROR_OUT_OF_RANGE,
    ERROR_OCCUPIED,
    ERROR_NOT_FOUND,
    ERROR_GAME_FULL,
    ERROR_BAD_TOKEN,
    ERROR_SEAT_LOST,
    ERROR_NO_OFFER,
    ERROR_NOT_ALLOWED,
    ERROR_FORBIDDEN,
    ERROR_NAME_TAKEN,
    ERROR_BAD_LOGIN,
    ERROR_LOGIN_REQUIRED,
    ERROR_UNKNOWN,
} ErrorCode;

/* Each list is indexed by its enumeration. It ends in NULL, at the "none" or "unknown" value. */
extern const char *const SIDE_WORDS[], *const SEAT_WORDS[];
extern const char *const OPPONENT_WORDS[], *const LEVEL_WORDS[], *const STATUS_WORDS[];
extern const char *const OFFER_WORDS[], *const FORM_WORDS[], *const EVENT_WORDS[];
extern const char *const REASON_WORDS[], *const BYE_WORDS[], *const ERROR_WORDS[];
extern const char *const NOTICE_WORDS[],
    *const STEP_WORDS[], *const ACTION_WORDS[],
                             *const TAKE_WORDS[],
                                 *const NOTATION_WORDS[],
                                     *const FILE_WORDS[],
                                         *const CHALLENGE_WORDS[],
                                             *const SYSTEM_WORDS[],
                                                 *const STAGE_WORDS[],
                                                     *const VERDICT_WORDS[],
                                                         *const TACTIC_WORDS[],
                                                             *const WIN_WORDS[],
                                                                 *const FORFEIT_WORDS[];
/* The forfeits that a client may name. */
extern const char *const CAUSE_WORDS[];

/* The index of `word`, or `otherwise` if it is NULL or not listed. */
int vocabulary_find(const char *const *words, const char *word, int otherwise);

#endif
