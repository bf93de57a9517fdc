/* What a player asks for in a new game: the words of `play`, read by the server's own grammar. */
#ifndef INAROW_CLIENT_BASE_PLAY_REQUEST_H
#define INAROW_CLIENT_BASE_PLAY_REQUEST_H

#include "common/protocol/request.h"

typedef struct {
    cJSON *fields;
    Request request;
} PlayRequest;

/* Whether or not it succeeds, play_request_clear() must follow. */
bool play_request_read(PlayRequest *play, const char *words, Failure *failure);
void play_request_clear(PlayRequest *play);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlayRequest, play_request_clear)

void play_request_set_opponent(PlayRequest *play, Opponent opponent);
void play_request_set_level(PlayRequest *play, Level level);
void play_request_set_seat(PlayRequest *play, Side seat);
/* Takes the board's rules and stones. Unless it says otherwise, the player then has the next move,
 * against the computer. */
void play_request_set_position(PlayRequest *play, const Board *board);
/* Its moves, as a list for `setup`. */
cJSON *play_request_moves(const Board *board);

/* Adds `setup` or, where the board's moves alone do not lead to it, `position`. */
void play_request_add_start(cJSON *fields, const Board *board);

#endif
