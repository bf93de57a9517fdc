#include "client/net/hot_seat.h"

#include "client/base/locale.h"
#include "client/net/pending.h"

enum { OTHER_COPY_MS = 2000 };

static void seat_second_player(Session *session, const char *game)
{
    cJSON *fields = cJSON_CreateObject();

    json_add_text(fields, "game", game);
    pending_greet(session->second, &session->model, tr("guest"));
    pending_add(session, session->second, "join", fields, TRAIT_ENTERS);
}

/* It grows with each state of a game that can change a seat's actions, offers apart. */
static int progress_of(const State *state)
{
    return state->game.seq * 2 + (state->turn == SIDE_NONE);
}

static void note_actions(Session *session, const Link *link, const Decoded *received)
{
    const State *state = &received->message.state;
    const bool second = link == session->second;

    if (received->message.type != MESSAGE_STATE)
        return;
    g_strlcpy(session->last_states[second].game, state->game.id, GAME_ID_SIZE);
    session->last_states[second].progress = progress_of(state);
    session->last_states[second].actions = state->actions[received->you];
}

/* Each seat is told only its own actions, and the other's copy of this state may come later. */
static void add_other_seats_actions(Session *session, const Link *link)
{
    const bool second = link == session->link;
    Link *other = second ? session->second : session->link;
    State *state = &session->received.message.state;
    g_auto(Decoded) copy = {0};

    while (!pending_await(session, other) &&
           (strcmp(session->last_states[second].game, state->game.id) != 0 ||
            session->last_states[second].progress < progress_of(state))) {
        struct pollfd readable = link_poll(other);

        if (link_receive(other, &copy))
            note_actions(session, other, &copy);
        else if (!link_cause(other) && poll(&readable, 1, OTHER_COPY_MS) > 0)
            link_pump(other);
        else
            break;
    }
    state->actions[side_other(session->received.you)] = session->last_states[second].actions;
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
