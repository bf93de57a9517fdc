/* The requests that change no game: who a peer is, and what it has to say. */
#include "common/render/phrase.h"
#include "server/core/games/audience.h"
#include "server/core/games/challenges.h"
#include "server/core/peers/send.h"
#include "server/core/peers/visitors.h"
#include "server/core/requests/call.h"

enum { CHAT_BURST = 10, CHAT_COST = G_USEC_PER_SEC };

static bool handle_hello(Call *call)
{
    const Request *request = call->request;
    Peer *peer = call->peer;

    if (request->name) {
        peer->logged_as_talker = false;
        g_clear_pointer(&peer->name, g_ref_string_release);
        peer->name = g_ref_string_new(request->name);
    }
    if (request->visitor && !peer_account(peer))
        visitors_add(call->hub, peer, request->visitor);
    if (request_has(request, "notation"))
        peer->letters = request->notation == NOTATION_LETTERS;
    if (request_has(request, "lang"))
        peer->client.lang = request->lang;
    if (request_has(request, "format"))
        peer->client.form = request->format;
    send_sentence(call->hub, peer, MESSAGE_OK,
                  request->name && peer_account(peer)
                      ? N_("That name is for when you are not logged in; for now you keep your "
                           "account's name.")
                  : request->name && peer->game ? N_("Your new name holds from the next game on.")
                  : request->given              ? N_("Done.")
                                                : N_("Hello."));
    return true;
}

static bool handle_ping(Call *call)
{
    send_sentence(call->hub, call->peer, MESSAGE_PONG, N_("The server is here."));
    return true;
}

static bool handle_help(Call *call)
{
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(HelpRow));

    for (const RequestSpec *spec = REQUESTS; spec->type; spec++) {
        const HelpRow row = {spec->type, spec->usage, i18n(call->peer->client.lang, spec->summary)};
        if (spec->role == call->peer->client.role)
            g_array_append_val(rows, row);
    }
    send_message(call->hub, call->peer,
                 &(Message){MESSAGE_HELP, .help = {(const void *)rows->data, (int)rows->len}});
    return true;
}

/* A seat's allowance stays with the seat, so that coming back renews nothing. */
static bool require_chat_budget(Call *call)
{
    Hub *hub = call->hub;
    Peer *peer = call->peer;
    Budget *own =
        peer->side == SIDE_NONE ? &peer->chat : &game_extras(peer->game)->chat[peer->side];

    if (origin_is_trusted(peer->client.origin))
        return true;
    if (budget_wait(own, hub->now, CHAT_COST, CHAT_BURST * CHAT_COST) > 0 ||
        origins_wait(hub->edge, peer->client.origin, SHARE_CHAT, 1) > 0) {
        hub->edge->stats.refusals[REFUSAL_CHAT]++;
        peer_log(hub, peer, "%s: refused a line of chat, at its limit",
                 peer_describe(hub, peer).text);
        return fail_with(&call->failure, ERROR_RATE_LIMITED,
                         "chat is limited to %d lines at once, then one a second, and ten times "
                         "that for an address",
                         CHAT_BURST);
    }
    budget_spend(own, hub->now, CHAT_COST);
    origins_spend(hub->edge, peer->client.origin, SHARE_CHAT, 1);
    return true;
}

static bool handle_say(Call *call)
{
    if (!require_started_game(call))
        return false;
    if (!require_voice(call) || !require_chat_budget(call))
        return false;
    /* A player's address is in the line for the game's start. */
    if (call->peer->side == SIDE_NONE && !call->peer->logged_as_talker)
        peer_log(call->hub, call->peer, "game %s: a watcher talks, at %s %s",
                 call->peer->game->stored.id, peer_describe(call->hub, call->peer).text,
                 phrase_name(peer_name(call->peer)).text);
    call->peer->logged_as_talker = true;
    audience_send_chat(call->hub, call->peer, call->request->text);
    return true;
}

static bool handle_missed(Call *call)
{
    send_sentence(call->hub, call->peer, MESSAGE_OK, N_("Done."));
    audience_repeat_chat(call->hub, call->peer);
    return true;
}

static bool handle_mute(Call *call)
{
    call->peer->muted = true;
    send_sentence(call->hub, call->peer, MESSAGE_OK,
                  N_("You get no more chat or challenges, until you type unmute."));
    return true;
}

static bool handle_unmute(Call *call)
{
    const bool was_muted = call->peer->muted;

    call->peer->muted = false;
    send_sentence(call->hub, call->peer, MESSAGE_OK, N_("You get chat and challenges again."));
    if (was_muted && peer_account(call->peer))
        challenges_tell(call->hub, call->peer);
    return true;
}

const Handler TALKING_HANDLERS[] = {
    {"hello", handle_hello, .changes_nothing = true, .reveals_nothing = true},
    {"ping", handle_ping, .changes_nothing = true, .reveals_nothing = true},
    {"help", handle_help, .changes_nothing = true, .reveals_nothing = true},
    {"say", handle_say, .reveals_nothing = true},
    {"missed", handle_missed, .needs_seat = true},
    {"mute", .handle = handle_mute},
    {"unmute", .handle = handle_unmute},
    {0},
};
