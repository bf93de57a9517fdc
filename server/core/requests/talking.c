/* The requests that change no game: who a peer is, and what it has to say. */
#include "server/core/game/audience.h"
#include "server/core/people/outbox.h"
#include "server/core/people/sanctions.h"
#include "server/core/requests/call.h"

enum { CHAT_BURST = 10, CHAT_COST = G_USEC_PER_SEC };

static bool handle_hello(Call *call)
{
    const Request *request = call->request;
    Peer *peer = call->peer;

    if (request->name) {
        g_clear_pointer(&peer->name, g_ref_string_release);
        peer->name = g_ref_string_new(request->name);
    }
    if (request_has(request, "lang"))
        peer->lang = request->lang;
    if (request_has(request, "format"))
        peer->form = request->format;
    outbox_send_sentence(call->hub, peer, MESSAGE_OK,
                         request->name && peer->game
                             ? N_("Your new name holds from the next game on.")
                         : request->given ? N_("Done.")
                                          : N_("Hello."));
    return true;
}

static bool handle_ping(Call *call)
{
    outbox_send_sentence(call->hub, call->peer, MESSAGE_PONG, N_("The server is here."));
    return true;
}

static bool handle_help(Call *call)
{
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(HelpRow));

    for (const RequestSpec *spec = REQUESTS; spec->type; spec++) {
        const HelpRow row = {spec->type, spec->usage, i18n(call->peer->lang, spec->summary)};
        g_array_append_val(rows, row);
    }
    outbox_send(call->hub, call->peer,
                &(Message){MESSAGE_HELP, .help = {(const void *)rows->data, (int)rows->len}});
    return true;
}

/* A seat's allowance stays with the seat, so that coming back renews nothing. */
static bool needs_chat_budget(Call *call)
{
    Hub *hub = call->hub;
    Peer *peer = call->peer;
    Budget *own = peer->side == SIDE_NONE ? &peer->chat : &peer->game->chat[peer->side];

    if (origin_is_trusted(peer->origin))
        return true;
    if (budget_wait(own, hub->now, CHAT_COST, CHAT_BURST * CHAT_COST) > 0 ||
        origins_wait(hub, peer->origin, SHARE_CHAT, 1) > 0) {
        hub->stats.refusals[REFUSAL_CHAT]++;
        return fail_with(&call->failure, ERROR_RATE_LIMITED,
                         "chat is limited to %d lines at once, then one a second, and ten times "
                         "that for an address",
                         CHAT_BURST);
    }
    budget_spend(own, hub->now, CHAT_COST);
    origins_spend(hub, peer->origin, SHARE_CHAT, 1);
    return true;
}

static bool handle_say(Call *call)
{
    if (!call_needs_started_game(call))
        return false;
    if (sanctions_find(call->hub, SANCTION_SILENCE, peer_endpoint(call->hub, call->peer)))
        return fail_with(&call->failure, ERROR_NOT_ALLOWED,
                         "the operator has turned chat off for your address");
    if (!needs_chat_budget(call))
        return false;
    audience_send_chat(call->hub, call->peer, call->request->text);
    return true;
}

const Handler TALKING_HANDLERS[] = {
    {"hello", .handle = handle_hello},
    {"ping", .handle = handle_ping},
    {"help", .handle = handle_help},
    {"say", .handle = handle_say},
    {0},
};
