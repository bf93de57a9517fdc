#include "server/core/requests/dispatch.h"

#include <string.h>

#include "common/protocol/framing.h"
#include "server/core/failover/session.h"
#include "server/core/games/lifetime.h"
#include "server/core/games/lookup.h"
#include "server/core/games/prompt.h"
#include "server/core/jobs/jobs.h"
#include "server/core/peers/send.h"
#include "server/core/requests/call.h"
#include "server/edge/outbox.h"

enum { BURST_MICROS = 2 * G_USEC_PER_SEC };

static const Handler *const TABLES[] = {
    PLAYING_HANDLERS,    STARTING_HANDLERS, RETURNING_HANDLERS,  OFFER_HANDLERS,
    TALKING_HANDLERS,    BROWSING_HANDLERS, LEARNING_HANDLERS,   OVERVIEW_HANDLERS,
    MODERATION_HANDLERS, ACCOUNT_HANDLERS,  PEOPLE_HANDLERS,     OWN_GAME_HANDLERS,
    ABUSE_HANDLERS,      ERASING_HANDLERS,  TOURNAMENT_HANDLERS, ENTRY_HANDLERS};

static const Handler *find_handler(const RequestSpec *spec)
{
    for (size_t i = 0; i < G_N_ELEMENTS(TABLES); i++)
        for (const Handler *handler = TABLES[i]; handler->type; handler++)
            if (strcmp(handler->type, spec->type) == 0)
                return handler;
    g_assert_not_reached();
}

static TypedContext typed_context(const Peer *peer)
{
    const Game *game = peer->game;
    const bool running = game && game_is_playing(game);

    return (TypedContext){game ? &game->stored.board->rules : NULL, running,
                          running && game_turn(game) == peer->side};
}

/* A person who types [2,3] for a move has switched to JSON without knowing it. */
static void tell_the_way_back(Failure *failure)
{
    const Failure cause = *failure;

    fail_with(failure, cause.code, "%s; to get text again, type: format text", cause.message);
}

static bool parse(Call *call, const PeerInput *line, Parsed *parsed)
{
    Peer *peer = call->peer;
    const bool is_json = framer_is_json(line->text, line->length);
    const bool had_text = peer->client.form == FORM_TEXT;
    const TypedContext context = typed_context(peer);
    bool good = false;

    if (call->restores)
        return parse_json(parsed, line->text, line->length, &call->failure);
    if (is_json || !peer->has_asked)
        peer->client.form = is_json ? FORM_JSON : FORM_TEXT;
    peer->has_asked = true;
    if (line->kind == INPUT_TOO_LONG) {
        call->hub->edge->stats.refusals[REFUSAL_LONG_LINE]++;
        fail_with(&call->failure, ERROR_LINE_TOO_LONG, "a line may have at most %d bytes",
                  REQUEST_BYTES_MAX);
    } else {
        good = is_json ? parse_json(parsed, line->text, line->length, &call->failure)
                       : parse_typed(parsed, line->text, line->length, &context, &call->failure);
    }
    peer->letters |= good && parsed->request.notation == NOTATION_LETTERS;
    if (!good && had_text && is_json)
        tell_the_way_back(&call->failure);
    return good;
}

/* Fails as a handler does. The handler is NULL where the request's fields are wrong. */
static bool is_permitted(Call *call, const RequestSpec *spec, const Handler *handler)
{
    const Role role = call->peer->client.role;
    const bool harmless = handler && handler->changes_nothing;

    if (spec && spec->role != role && !(role == ROLE_OPERATOR && harmless))
        return role == ROLE_OPERATOR
                   ? fail_with(&call->failure, ERROR_NOT_ALLOWED,
                               "that is a player's request; help lists the operator's")
                   : fail_with(&call->failure, ERROR_NOT_ALLOWED,
                               "that is for the server's operator only");
    return !handler || harmless || !call->hub->stats.paused ||
           fail_with(&call->failure, ERROR_NOT_ALLOWED,
                     "the server is paused, and can change nothing until it can store games again");
}

/* Fails as a handler does. */
static bool require_request_budget(Call *call, const Handler *handler)
{
    Hub *hub = call->hub;
    Peer *peer = call->peer;

    if (call->restores || peer->deferred || origin_is_trusted(peer->client.origin) ||
        hub->policy.rate_limit == 0)
        return true;
    const int64_t cost = G_USEC_PER_SEC / hub->policy.rate_limit;
    const Millis wait = budget_wait(&peer->requests, hub->now, cost, BURST_MICROS);
    if (wait == 0) {
        budget_spend(&peer->requests, hub->now, cost);
        return true;
    }
    if (handler && handler->waits_for_rate)
        return call_wait(call, wait);
    hub->edge->stats.refusals[REFUSAL_RATE]++;
    peer_log(hub, peer, "%s: refused a request, at rate-limit", peer_describe(hub, peer).text);
    return fail_with(&call->failure, ERROR_RATE_LIMITED, "the limit is %d requests a second",
                     (int)hub->policy.rate_limit);
}

bool dispatch_line(Hub *hub, Peer *peer, const PeerInput *line)
{
    g_auto(Parsed) parsed = {0};
    Call call = {.hub = hub,
                 .peer = peer,
                 .request = &parsed.request,
                 .failure.lang = peer->client.lang,
                 .restores = line->kind == INPUT_SESSION,
                 line->repeated};
    const Handler *handler = parse(&call, line, &parsed) ? find_handler(parsed.spec) : NULL;
    const bool permitted = is_permitted(&call, parsed.spec, handler);
    const bool afforded = require_request_budget(&call, handler);

    call.id = parsed.id;
    if (!parsed.request.nonce)
        parsed.request.nonce = line->nonce;
    peer->active_at = hub->now;
    /* A pass sees to only so many deadlines, and none may be outrun by a request. */
    if (peer->game)
        lifetime_check(hub, peer->game);
    if (handler && handler->reveals_nothing && !outbox_owes(&peer->client))
        hub->harmless_from = outbox_count(hub->edge);
    send_begin_reply(hub, peer, call.id);
    const bool handled = afforded && permitted && handler &&
                         (!handler->needs_seat || require_seat(&call)) && handler->handle(&call);
    const bool held = !handled && peer->hold != HOLD_NONE;
    if (handled && call.restores) {
        session_note_return(peer, parsed.json);
    } else if (!handled && !held && call.restores) {
        session_give_up(hub, peer, parsed.json, &call.failure);
    } else if (!handled && !held) {
        context_log(hub, LOG_LEVEL_DEBUG, "%s: answered with %s", peer_describe(hub, peer).text,
                    ERROR_WORDS[call.failure.code]);
        send_failure(hub, peer, &call.failure);
    }
    send_end_reply(hub);
    prompt_send(hub, peer);
    peer->deferred = held && afforded;
    if (!held) {
        lookup_finish(peer);
        jobs_finish(hub, peer);
    }
    return !held;
}
