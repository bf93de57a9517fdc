#include "server/core/intake.h"

#include <string.h>

#include "server/core/outbox.h"
#include "server/core/parsing.h"
#include "server/core/peer.h"
#include "server/core/session.h"

enum {
    LINES_A_PASS = 32,
    OUTPUT_A_PASS = 64 * 1024,
    PENDING_MAX = 16 * 1024,
    MICROS_A_SECOND = 1000 * 1000,
    BURST_MICROS = 2 * MICROS_A_SECOND,
};

static void pace_reading(const Hub *hub, Peer *peer)
{
    const bool wanted = framer_pending(&peer->in) < PENDING_MAX;

    if (wanted != peer->reading)
        hub->ports.set_reading(peer->handle, wanted);
    peer->reading = wanted;
}

void hub_receive(Hub *hub, Peer *peer, const char *bytes, size_t length)
{
    framer_feed(&peer->in, bytes, length);
    pace_reading(hub, peer);
    world_wake(hub, peer);
}

void hub_end_input(Hub *hub, Peer *peer)
{
    framer_end(&peer->in);
    world_wake(hub, peer);
}

void hub_hang_up(Hub *hub, Peer *peer)
{
    peer->hung_up = true;
    world_wake(hub, peer);
}

void hub_set_congested(Hub *hub, Peer *peer, bool congested)
{
    peer->congested = congested;
    if (!congested)
        world_wake(hub, peer);
}

/* Each request books a slice of time; a peer may run two seconds ahead. Returns the wait. */
static Millis book_request(const Hub *hub, Peer *peer)
{
    const int64_t now = hub->now * 1000;

    if (!peer->origin || hub->policy.rate_limit == 0)
        return 0;
    const int64_t until =
        MAX(peer->rate_paid_until, now) + MICROS_A_SECOND / hub->policy.rate_limit;
    if (until > now + BURST_MICROS)
        return (until - now - BURST_MICROS + 999) / 1000;
    peer->rate_paid_until = until;
    return 0;
}

static bool looks_like_http(const Frame *frame)
{
    size_t method = 0;

    while (method < frame->length && g_ascii_isupper(frame->text[method]))
        method++;
    if (method < 3 || method + 1 >= frame->length || frame->text[method] != ' ')
        return false;
    const bool has_path = frame->text[method + 1] == '/';
    /* A line that is too long has lost its version, and the oldest HTTP has none. */
    if (frame->kind == FRAME_TOO_LONG)
        return has_path || memmem(frame->text, frame->length, "://", 3);
    return memmem(frame->text, frame->length, " HTTP/", 6) ||
           (has_path && memcmp(frame->text, "GET ", 4) == 0);
}

static void turn_away_http(Hub *hub, Peer *peer)
{
    hub_count_refusal(hub, REFUSAL_HTTP);
    world_log(hub, LOG_LEVEL_INFO, "%s: turned away an HTTP request",
              hub->ports.describe(peer->handle));
    peer_dismiss(hub, peer, BYE_NOT_INAROW,
                 "This is an inarow game server, not a web server. Connect with inarow or nc.");
}

static bool parse(Call *call, const Frame *frame)
{
    Peer *peer = call->peer;
    const bool is_json = frame->length > 0 && (*frame->text == '{' || *frame->text == '[');

    if (is_json || !peer->has_asked)
        peer->form = is_json ? FORM_JSON : FORM_TEXT;
    peer->has_asked = true;
    if (frame->kind == FRAME_TOO_LONG) {
        hub_count_refusal(call->hub, REFUSAL_LONG_LINE);
        return fail_with(&call->failure, ERROR_LINE_TOO_LONG, "a line may have at most %d bytes",
                         REQUEST_BYTES_MAX);
    }
    return is_json ? parsing_json(call, frame->text, frame->length)
                   : parsing_typed(call, frame->text, frame->length);
}

static bool refuse_flood(Call *call)
{
    hub_count_refusal(call->hub, REFUSAL_RATE);
    return fail_with(&call->failure, ERROR_RATE_LIMITED, "the limit is %d requests a second",
                     (int)call->hub->policy.rate_limit);
}

static void answer(Call *call, bool runnable)
{
    Hub *hub = call->hub;
    Peer *peer = call->peer;

    /* A pass sees to only so many deadlines, and none may be outrun by a request. */
    if (peer->game)
        session_check(hub, peer->game);
    outbox_begin_reply(hub, peer, call->id);
    if (!runnable || !call->kind->handle(call)) {
        world_log(hub, LOG_LEVEL_DEBUG, "%s: answered with %s", hub->ports.describe(peer->handle),
                  ERROR_WORDS[call->failure.code]);
        outbox_send_failure(hub, peer, &call->failure);
    }
    outbox_end_reply(hub, peer);
}

/* A person who types [2,3] for a move has switched to JSON without knowing it. */
static void tell_the_way_back(Failure *failure)
{
    const Failure cause = *failure;

    fail_with(failure, cause.code, "%s; to get text again, type: format text", cause.message);
}

/* False if the line must be run later. */
static bool run_line(Hub *hub, Peer *peer, const Frame *frame)
{
    g_auto(Call) call = {.hub = hub, .peer = peer, .failure.lang = peer->lang};
    const bool had_text = peer->form == FORM_TEXT;
    const bool parsed = parse(&call, frame);
    const Millis wait = book_request(hub, peer);

    if (!parsed && had_text && peer->form == FORM_JSON)
        tell_the_way_back(&call.failure);
    peer->active_at = hub->now;
    if (wait > 0 && parsed && call.kind->waits_for_rate) {
        peer->hold = HOLD_RATE;
        deadline_set(hub->deadlines, &peer->deadline, hub->now + wait);
        return false;
    }
    answer(&call, wait > 0 ? refuse_flood(&call) : parsed);
    return true;
}

static void answer_interrupt(Hub *hub, Peer *peer)
{
    g_string_append(outbox_of(hub, peer), FRAME_INTERRUPT_ANSWER);
    if (!peer->has_asked)
        peer->form = FORM_TEXT;
    peer->has_asked = true;
    if (peer->form == FORM_TEXT)
        outbox_send_sentence(hub, peer, MESSAGE_OK, N_("\nTo close the connection, type quit."));
}

static void run_frame(Hub *hub, Peer *peer, const Frame *frame)
{
    const bool blank = frame->kind == FRAME_LINE && frame->length == 0;

    if (frame->kind == FRAME_INTERRUPT)
        answer_interrupt(hub, peer);
    else if (!peer->has_asked && looks_like_http(frame))
        turn_away_http(hub, peer);
    else if (!blank && !run_line(hub, peer, frame))
        return;
    framer_take(&peer->in, frame);
}

static bool is_held(const Peer *peer)
{
    return peer->hold != HOLD_NONE || (peer->congested && !peer->hung_up);
}

void intake_run(Hub *hub, Peer *peer)
{
    bool drained = false;

    for (int lines = 0; !peer->closing && !is_held(peer) && !drained; lines++) {
        if (lines == LINES_A_PASS || (peer->out && peer->out->len > OUTPUT_A_PASS)) {
            world_wake(hub, peer);
            break;
        }
        const Frame frame = framer_peek(&peer->in, REQUEST_BYTES_MAX);
        drained = frame.kind == FRAME_NONE;
        if (!drained)
            run_frame(hub, peer, &frame);
    }
    if (peer->closing)
        return;
    if ((drained && peer->in.ended) || (peer->hung_up && (drained || is_held(peer))))
        peer_close(hub, peer);
    else
        pace_reading(hub, peer);
}
