/* The requests that change no game: who a peer is, and what it has to say. */
#include "server/core/call.h"
#include "server/core/game.h"
#include "server/core/outbox.h"

bool handle_hello(Call *call)
{
    const Request *request = &call->request;
    Peer *peer = call->peer;

    if (request->name) {
        g_ref_string_release(peer->name);
        peer->name = g_ref_string_new(request->name);
    }
    if (request->given & FIELD_LANG)
        peer->lang = request->lang;
    if (request->given & FIELD_FORMAT)
        peer->form = request->format;
    outbox_send_sentence(call->hub, peer, MESSAGE_OK,
                         request->name && peer->game
                             ? N_("Your new name holds from the next game on.")
                         : request->given ? N_("Done.")
                                          : N_("Hello."));
    return true;
}

bool handle_ping(Call *call)
{
    outbox_send_sentence(call->hub, call->peer, MESSAGE_PONG, N_("The server is here."));
    return true;
}

bool handle_say(Call *call)
{
    if (!call_needs_started_game(call))
        return false;
    const Peer *peer = call->peer;
    const Game *game = peer->game;
    const bool seated = peer->side != SIDE_NONE;
    const Chat chat = {game->stored.id, peer->side,
                       seated ? game->stored.seats[peer->side].name : peer->name,
                       call->request.text};

    outbox_broadcast(call->hub, game, &(Message){MESSAGE_CHAT, .chat = chat},
                     seated || !game_is_playing(game));
    return true;
}
