#include "client/net/hot_seat.h"

#include "client/base/locale.h"
#include "client/net/pending.h"

static void seat_second_player(Session *session, const char *game)
{
    cJSON *fields = cJSON_CreateObject();

    json_add_text(fields, "game", game);
    pending_greet(session->second, &session->model, tr("guest"));
    pending_add(session, session->second, "join", fields, TRAIT_ENTERS);
}

static void note_actions(Session *session, const Link *link, const Decoded *received)
{
    if (received->message.type == MESSAGE_STATE)
        session->seat_actions[link == session->second] =
            received->message.state.actions[received->you];
}

/* The server tells the opponent before the one who asked, so the other seat's copy is there. */
static void add_other_seats_actions(Session *session, const Link *link)
{
    Link *other = link == session->link ? session->second : session->link;
    Decoded *received = &session->received;
    g_auto(Decoded) copy = {0};

    link_pump(other);
    while (!pending_await(session, other) && link_receive(other, &copy))
        note_actions(session, other, &copy);
    received->message.state.actions[side_other(received->you)] =
        session->seat_actions[other == session->second];
}

bool hot_seat_admits(Session *session, const Link *link)
{
    const Decoded *received = &session->received;
    const Message *message = &received->message;
    const bool is_state = message->type == MESSAGE_STATE;

    if (!session->model.hot_seat)
        return link == session->link;
    note_actions(session, link, received);
    if (received->id == 0 &&
        !(received->you == SIDE_O && is_state && message->state.event == EVENT_END &&
          message->state.result.reason == REASON_TIMEOUT))
        return false;
    if (message->type == MESSAGE_WAITING) {
        seat_second_player(session, message->waiting.game);
        return false;
    }
    if (!is_state)
        return true;
    session->second_side = link == session->second ? received->you : side_other(received->you);
    add_other_seats_actions(session, link);
    if (message->state.offer.kind == OFFER_NONE)
        return true;
    pending_add(session, link == session->link ? session->second : session->link,
                OFFER_WORDS[message->state.offer.kind], NULL, 0);
    return false;
}
