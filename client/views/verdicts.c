#include "client/views/verdicts.h"

#include <string.h>

#include "client/net/requests.h"
#include "client/net/session.h"

void verdicts_ask(Session *session, const Record *record, bool from_file)
{
    if (!session_connect(session))
        return;
    if (from_file)
        session_review_moves(session, record);
    else
        session_visit(session, VISIT_REVIEW, record->game.id);
}

void verdicts_keep(Verdicts *verdicts, const ReviewView *review)
{
    memcpy(verdicts->moves, review->moves, (size_t)review->count * sizeof(Judgement));
    verdicts->view = *review;
    verdicts->view.moves = verdicts->moves;
}

const Judgement *verdicts_at(const Verdicts *verdicts, int ply)
{
    return ply > 0 && ply <= verdicts->view.count ? &verdicts->moves[ply - 1] : NULL;
}

int verdicts_next_turn(const Verdicts *verdicts, int ply)
{
    for (int ahead = 0; ahead < verdicts->view.count; ahead++)
        if (verdicts->moves[(ply + ahead) % verdicts->view.count].verdict != VERDICT_NONE)
            return (ply + ahead) % verdicts->view.count + 1;
    return ply;
}
