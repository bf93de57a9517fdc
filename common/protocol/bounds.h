/* The protocol's version and its limits. */
#ifndef INAROW_COMMON_PROTOCOL_BOUNDS_H
#define INAROW_COMMON_PROTOCOL_BOUNDS_H

enum {
    PROTOCOL_VERSION = 1,
    REQUEST_BYTES_MAX = 4096,
    REQUEST_ID_BYTES_MAX = 64,
    NAME_LENGTH_MAX = 32,
    NAME_SIZE = NAME_LENGTH_MAX * 4 + 1,
    CHAT_MAX = 500,
    ROOM_MAX = 32,
    NONCE_MIN = 22,
    NONCE_MAX = 64,
    GAME_ID_LENGTH = 8,
    GAME_ID_SIZE = 33, /* room for any server's ids, which are opaque to clients */
    TOKEN_SIZE = 129,
    PUBLIC_URL_MAX = 200,
    LINK_SIZE = 400,
    ACCOUNT_NAME_MIN = 2,
    ACCOUNT_NAME_MAX = 20,
    ACCOUNT_NAME_SIZE = ACCOUNT_NAME_MAX * 4 + 1,
    PASSWORD_MIN = 8,
    PASSWORD_MAX = 128,
    KEY_LENGTH = 32,
    RATINGS_MAX = 50, /* of one account */
    TRAIL_MAX = 48,
    TOP_MAX = 50,
    WHO_MAX = 200,
    TITLE_MAX = 60,
    TITLE_SIZE = TITLE_MAX * 4 + 1,
    ENTRANTS_MAX = 1000,
    FIXTURES_MAX = 20000, /* the games of one tournament */
    GAMES_A_PAIRING_MAX = 100,
    ROUNDS_MAX = 50,
    ARENA_MINUTES_MAX = 24 * 60,
    BREAK_MAX_MS = 3600000,
    START_MAX_MS = 14 * 86400000,
    HISTORY_PAGE = 50,
    LIST_PAGE = 50,
    CLOCK_BASE_MIN_MS = 100,
    CLOCK_BASE_MAX_MS = 86400000,
    CLOCK_INCREMENT_MAX_MS = 3600000,
};

enum { ANALYSIS_MAX_MS = 10000 };

#endif
