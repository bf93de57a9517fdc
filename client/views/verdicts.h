/* A review, kept for a replay. */
#ifndef INAROW_CLIENT_VIEWS_VERDICTS_H
#define INAROW_CLIENT_VIEWS_VERDICTS_H

#include "client/net/event.h"
#include "common/protocol/messages/review.h"
#include "common/render/text_writer.h"

typedef struct {
    ReviewView view; /* without moves until one has come */
    Judgement moves[PLIES_MAX];
} Verdicts;

/* The review comes as a message. */
void verdicts_ask(Session *session, const Record *record, bool from_file);

void verdicts_keep(Verdicts *verdicts, const ReviewView *review);
/* On the move that has led to this ply, or NULL. */
const Judgement *verdicts_at(const Verdicts *verdicts, int ply);
/* The ply after the next faulty move, from the start again past the last; or the same if there is
 * none. */
int verdicts_next_turn(const Verdicts *verdicts, int ply);

#endif
