/* What a player asks for in a new game: the words of `play`, read by the server's own grammar. */
#ifndef INAROW_CLIENT_WISH_H
#define INAROW_CLIENT_WISH_H

#include "common/request.h"

typedef struct {
    cJSON *fields;
    Request request;
} Wish;

/* Whether or not it succeeds, wish_clear() must follow. */
bool wish_read(Wish *wish, const char *words, Failure *failure);
void wish_clear(Wish *wish);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Wish, wish_clear)

void wish_set_opponent(Wish *wish, Opponent opponent);
void wish_set_seat(Wish *wish, Side seat);

#endif
