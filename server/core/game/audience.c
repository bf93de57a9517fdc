#include "server/core/game/audience.h"

#include "server/core/game/snapshot.h"
#include "server/core/people/accounts.h"
#include "server/core/people/outbox.h"
#include "server/core/people/scheduler.h"

/* The watchers of an address that has used its share skip to how the game stands in their turn. */
static void put_for_watcher(Hub *hub, Peer *watcher, const Message *message)
{
    watcher->owes_state =
        message->state.game.status != STATUS_OVER && !scheduler_can_afford(hub, watcher);
    if (watcher->owes_state)
        scheduler_wake(hub, watcher);
    else
        outbox_put_at_own_cost(hub, watcher, message);
}

void audience_catch_up(Hub *hub, Peer *watcher)
{
    watcher->owes_state = false;
    if (watcher->game)
        audience_send_look(hub, watcher, EVENT_LOOK);
}

void audience_announce_except(Hub *hub, const Game *game, Event event, const Peer *except)
{
    /* The one who asked knows what is coming, so their opponent is served first. */
    const Side first = game->peers[SIDE_X] == outbox_asker(hub) ? SIDE_O : SIDE_X;
    Peer *const players[] = {game->peers[first], game->peers[side_other(first)]};
    Message message;

    snapshot_state(hub, game, event, &message);
    outbox_begin_message(hub);
    for (size_t i = 0; i < G_N_ELEMENTS(players); i++)
        if (players[i] && players[i] != except)
            outbox_put(hub, players[i], &message);
    for (const GList *link = game->watchers.head; link; link = link->next)
        put_for_watcher(hub, link->data, &message);
}

void audience_announce(Hub *hub, const Game *game, Event event)
{
    audience_announce_except(hub, game, event, NULL);
}

void audience_send_look(Hub *hub, Peer *peer, Event event)
{
    Message message;

    if (peer->game->stored.status == STATUS_WAITING)
        snapshot_waiting(hub, peer, &message);
    else
        snapshot_state(hub, peer->game, event, &message);
    outbox_send(hub, peer, &message);
}

/* One who is behind with reading misses it, so that no state waits for chat. */
static void put_chat(Hub *hub, Peer *listener, const Peer *speaker, const Message *message)
{
    if (listener && (listener == speaker || (!listener->muted && !listener->congested)))
        outbox_put(hub, listener, message);
}

void audience_send_chat(Hub *hub, Peer *speaker, const char *text)
{
    const Game *game = speaker->game;
    const bool seated = speaker->side != SIDE_NONE;
    Identity identity = peer_identity(speaker);
    const Seat *seat = seated ? &game->stored.seats[speaker->side] : NULL;
    const char *name =
        seat ? accounts_name(hub, seat->account, seat->name, &identity) : peer_name(speaker);
    const Message message = {MESSAGE_CHAT,
                             .chat = {game->stored.id, speaker->side, name, text, identity}};

    outbox_begin_message(hub);
    for (Side side = SIDE_X; side <= SIDE_O && (seated || !game_is_playing(game)); side++)
        put_chat(hub, game->peers[side], speaker, &message);
    for (const GList *link = game->watchers.head; link; link = link->next)
        put_chat(hub, link->data, speaker, &message);
}
