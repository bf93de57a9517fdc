/* The message `review`. */
#ifndef INAROW_COMMON_PROTOCOL_MESSAGES_REVIEW_H
#define INAROW_COMMON_PROTOCOL_MESSAGES_REVIEW_H

#include "common/protocol/messages/game.h"
#include "common/rules/judgement.h"

typedef struct {
    char game[GAME_ID_SIZE];
    Rules rules;
    Side first; /* the colour of the first move */
    const Judgement *moves;
    int count;
} ReviewView;

void review_encode(GString *out, const ReviewView *review);
bool review_decode(const Decoder *decoder, ReviewView *review);

#endif
