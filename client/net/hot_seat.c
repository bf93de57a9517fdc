#include "client/net/hot_seat.h"

#include "client/base/locale.h"
#include "client/net/pending.h"

static void seat_second_player(Session *session, const char *game)
{
    cJSON *fields = cJSON_CreateObject();

    json_add_text(fields, "game", game);
    requests_greet(session->second, &session->model, tr("guest"));
    requests_add(session, session->second, "join", fields, TRAIT_ENTERS);
}

bool hot_seat_admits(Session *session, const Link *link)
{
    const Decoded *received = &session->received;
    const Message *message = &received->message;
    const bool is_state = message->type == MESSAGE_STATE;

    if (!session->model.hot_seat)
        return link == session->link;
    if (received->id == 0)
        return link == session->link && is_state && message->state.event == EVENT_END &&
               message->state.result.reason == REASON_TIMEOUT;
    if (message->type == MESSAGE_WAITING) {
        seat_second_player(session, message->waiting.game);
        return false;
    }
    if (is_state)
        session->second_side = link == session->second ? received->you : side_other(received->you);
    if (!is_state || message->state.offer.kind == OFFER_NONE)
        return true;
    requests_add(session, link == session->link ? session->second : session->link,
                 OFFER_WORDS[message->state.offer.kind], NULL, 0);
    return false;
}
