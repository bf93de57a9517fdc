#include "server/core/intake.h"

#include "server/core/game/audience.h"
#include "server/core/game/seating.h"
#include "server/core/gate.h"
#include "server/core/people/outbox.h"
#include "server/core/requests/dispatch.h"
#include "server/core/requests/session.h"

static void turn_away_http(Hub *hub, Peer *peer)
{
    hub->stats.refusals[REFUSAL_HTTP]++;
    peer_log(hub, peer, "%s: turned away an HTTP request", peer_describe(hub, peer).text);
    g_autofree char *url = hub->ports.peer.page_url(peer->handle);
    g_autofree char *sentence =
        url ? g_strdup_printf("This port is for inarow and nc. The page is at %s/", url)
            : g_strdup(
                  "This is an inarow game server, not a web server. Connect with inarow or nc.");
    seating_dismiss(hub, peer, BYE_NOT_INAROW, sentence);
}

static void answer_interrupt(Hub *hub, Peer *peer)
{
    if (!peer->has_asked)
        peer->form = FORM_TEXT;
    peer->has_asked = true;
    if (peer->form == FORM_TEXT)
        outbox_send_sentence(hub, peer, MESSAGE_OK, N_("\nTo close the connection, type quit."));
}

static bool step_arriving(Hub *hub, Peer *peer)
{
    const PeerInput input =
        peer->hung_up ? (PeerInput){.kind = INPUT_ENDED} : hub->ports.peer.peek(peer->handle);

    if (input.kind == INPUT_READY) {
        hub->ports.peer.take(peer->handle);
        gate_admit(hub, peer, input.trusted);
    } else if (input.kind == INPUT_ADDRESS) {
        gate_check_address(hub, peer, input.trusted);
    } else if (input.kind == INPUT_ENDED) {
        gate_turn_away(hub, peer);
    }
    return false;
}

/* False if it must be run again later. */
static bool run_input(Hub *hub, Peer *peer, const PeerInput *input)
{
    if (input->kind == INPUT_INTERRUPT)
        answer_interrupt(hub, peer);
    else if (input->kind == INPUT_SESSION && session_take_manner(hub, peer, input))
        return true;
    else if (input->kind == INPUT_HTTP)
        turn_away_http(hub, peer);
    else if (input->kind == INPUT_TOO_LONG || input->length > 0)
        return dispatch_line(hub, peer, input);
    return true;
}

static bool step_open(Hub *hub, Peer *peer)
{
    const bool held = peer->hold != HOLD_NONE || (peer->congested && !peer->hung_up);
    if (peer->game && peer->side == SIDE_NONE && !hub->stats.paused)
        audience_catch_up(hub, peer);
    const PeerInput input =
        held ? (PeerInput){.kind = INPUT_NOTHING} : hub->ports.peer.peek(peer->handle);

    if (input.kind == INPUT_ENDED || (input.kind == INPUT_NOTHING && peer->hung_up))
        seating_close(hub, peer);
    if (input.kind == INPUT_ENDED || input.kind == INPUT_NOTHING)
        return false;
    if (run_input(hub, peer, &input))
        hub->ports.peer.take(peer->handle);
    return !peer_is_closed(peer);
}

/* The end of the pause wakes everyone. Until then only an operator is answered, past the outbox,
 * and not one whose last reply waits there for the commit. */
static bool step_in_pause(Hub *hub, Peer *peer)
{
    if (peer->role != ROLE_OPERATOR || peer->out)
        return false;
    const bool more = step_open(hub, peer);
    outbox_release_peer(hub, peer);
    gate_finish(hub, peer);
    return more;
}

static bool step_relayed(Hub *hub, Peer *peer)
{
    const RelayPorts *relay = &hub->ports.relay;
    const PeerInput input = peer->congested && !peer->hung_up ? (PeerInput){.kind = INPUT_NOTHING}
                                                              : hub->ports.peer.peek(peer->handle);
    const bool taken = relay->forward(relay->context, peer, &input, peer->congested);

    if (taken)
        hub->ports.peer.take(peer->handle);
    else if (peer->hung_up)
        seating_close(hub, peer);
    return taken;
}

bool intake_step(Hub *hub, Peer *peer)
{
    if (peer->phase == PEER_ARRIVING)
        return step_arriving(hub, peer);
    if (hub->ports.relay.forward)
        return step_relayed(hub, peer);
    return hub->stats.paused ? step_in_pause(hub, peer) : step_open(hub, peer);
}
