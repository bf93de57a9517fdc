#include "server/core/games/audience.h"

#include "server/core/accounts/accounts.h"
#include "server/core/games/correspondence.h"
#include "server/core/games/feed.h"
#include "server/core/games/snapshot.h"
#include "server/core/peers/send.h"
#include "server/edge/scheduler.h"

/* One who is behind with reading misses it, so that no state waits for chat. */
static void put_chat(Hub *hub, Peer *listener, const Message *message)
{
    if (!listener->muted && !listener->client.congested)
        send_broadcast_to(hub, listener, message);
}

/* The watchers of an address that has used its share skip to how the game stands in their turn. */
static void put_for_watcher(Hub *hub, Peer *watcher, const Message *message)
{
    if (message->type == MESSAGE_CHAT) {
        put_chat(hub, watcher, message);
        return;
    }
    watcher->owes_state = message->state.game.status != STATUS_OVER &&
                          !scheduler_can_afford(hub->edge, &watcher->client);
    if (watcher->owes_state)
        scheduler_wake(hub->edge, &watcher->client);
    else
        send_at_own_cost(hub, watcher, message);
}

static void tell_watchers(Hub *hub, Game *game, const Message *message, const Peer *except)
{
    if (feed_add(hub, game, message, except))
        return;
    for (const GList *link = game->watchers.head; link; link = link->next)
        if (link->data != except)
            put_for_watcher(hub, link->data, message);
}

void audience_serve_crowds(Hub *hub)
{
    feed_serve(hub, put_for_watcher);
}

void audience_catch_up(Hub *hub, Peer *watcher)
{
    feed_catch_up(hub, watcher, put_for_watcher);
    if (watcher->owes_state)
        audience_send_look(hub, watcher, EVENT_LOOK);
}

void audience_announce_except(Hub *hub, Game *game, Event event, const Peer *except)
{
    /* The one who asked knows what is coming, so their opponent is served first. */
    const Side first = game->peers[SIDE_X] == send_asker(hub) ? SIDE_O : SIDE_X;
    Peer *const players[] = {game->peers[first], game->peers[side_other(first)]};
    Message message;

    snapshot_state(hub, game, event, &message);
    send_begin_broadcast(hub);
    for (size_t i = 0; i < G_N_ELEMENTS(players); i++)
        if (players[i] && players[i] != except)
            send_broadcast_to(hub, players[i], &message);
    tell_watchers(hub, game, &message, NULL);
}

void audience_announce(Hub *hub, Game *game, Event event)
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
    peer->owes_state = false;
    feed_skip(peer);
    send_message(hub, peer, &message);
}

void audience_send_chat(Hub *hub, Peer *speaker, const char *text)
{
    Game *game = speaker->game;
    const bool seated = speaker->side != SIDE_NONE;
    Identity identity = peer_identity(speaker);
    const Seat *seats = game->stored.seats;
    const char *name = seated ? accounts_name(hub, seats[speaker->side].account,
                                              seats[speaker->side].name, &identity)
                              : peer_name(speaker);
    ChatLog *log = &game_extras(game)->chat_log;
    const bool reaches_players = seated || !game_is_playing(game);
    const Message message = {MESSAGE_CHAT,
                             .chat = {game->stored.id, speaker->side, name, text, identity,
                                      chat_log_next_number(log, hub->wall)}};

    if (game->watchers.length > 0)
        chat_log_add(&game->extras->watchers_log, &message.chat);
    if (reaches_players) {
        chat_log_add(log, &message.chat);
        correspondence_note_chat(hub, game);
    }

    send_begin_broadcast(hub);
    send_broadcast_to(hub, speaker, &message);
    for (Side side = SIDE_X; side <= SIDE_O && reaches_players; side++)
        if (game->peers[side] && game->peers[side] != speaker)
            put_chat(hub, game->peers[side], &message);
    tell_watchers(hub, game, &message, speaker);
}

void audience_repeat_chat(Hub *hub, Peer *player)
{
    const Game *game = player->game;

    for (const GList *link = game->extras ? game->extras->chat_log.lines.head : NULL; link;
         link = link->next) {
        Message message = {MESSAGE_CHAT, .chat = *(const Chat *)link->data};

        message.chat.game = game->stored.id;
        send_begin_broadcast(hub);
        put_chat(hub, player, &message);
    }
}
