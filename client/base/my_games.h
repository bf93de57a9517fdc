/* The finished games of a guest, as a file under XDG_STATE_HOME for each server. */
#ifndef INAROW_CLIENT_BASE_MY_GAMES_H
#define INAROW_CLIENT_BASE_MY_GAMES_H

#include "common/protocol/message.h"

/* A failure only means that it is not remembered. */
void my_games_add(const Address *server, const State *state);
/* A page as the server's `history` would give it, newest first. decode_clear() must follow. */
void my_games_page(const Address *server, const char *after, Decoded *page);

#endif
