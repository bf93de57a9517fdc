/* The protocol's version and its limits. */
#ifndef INAROW_COMMON_PROTOCOL_BOUNDS_H
#define INAROW_COMMON_PROTOCOL_BOUNDS_H

enum {
    PROTOCOL_VERSION = 1,
    PROTOCOL_REVISION = 2, /* what a program says in `hello` to be shown renju and swap2 */
    REQUEST_BYTES_MAX = 4096,
    REQUEST_ID_BYTES_MAX = 64,
    NAME_LENGTH_MAX = 32,
    NAME_SIZE = NAME_LENGTH_MAX * 4 + 1,
    CHAT_MAX = 500,
    ROOM_MAX = 32,
    NONCE_MIN = 22,
    NONCE_MAX = 64,
    GAME_ID_SIZE = 33, /* room for any server's ids, which are opaque to clients */
    TOKEN_SIZE = 129,
    PUBLIC_URL_MAX = 200,
    LINK_SIZE = 400,
    HISTORY_PAGE = 50,
    LIST_PAGE = 50,
    CLOCK_BASE_MIN_MS = 100,
    CLOCK_BASE_MAX_MS = 86400000,
    CLOCK_INCREMENT_MAX_MS = 3600000,
};

#endif
