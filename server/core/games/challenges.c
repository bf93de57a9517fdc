#include "server/core/games/challenges.h"

#include "server/core/peers/send.h"

static Seat *empty_seat(Game *game)
{
    return &game->stored.seats[side_other(game_host(game))];
}

Account *challenges_target(const Hub *hub, const Game *game)
{
    return game->stored.status == STATUS_WAITING
               ? accounts_get(hub, game->stored.seats[side_other(game_host(game))].account)
               : NULL;
}

static bool awaits(Game *game, const Account *account)
{
    return game->stored.status == STATUS_WAITING &&
           empty_seat(game)->account == account->stored.serial;
}

Challenges challenges_count(const Account *target, const Peer *challenger, bool by_correspondence)
{
    Challenges count = {0};

    for (const GSList *link = target->games; link; link = link->next) {
        Game *game = game_of(link->data);

        if (!awaits(game, target) || game_keeps_seats(game) != by_correspondence)
            continue;
        count.all++;
        count.from_address += peer_is_from(challenger, &game->stored.network);
        if (game->stored.seats[game_host(game)].account == peer_account_serial(challenger))
            count.from_account = game;
    }
    return count;
}

static void send_challenge(Hub *hub, const Game *game, Peer *peer)
{
    const StoredGame *stored = &game->stored;
    const Account *host = accounts_get(hub, stored->seats[game_host(game)].account);

    if (!host || peer->muted)
        return;
    Message message = {MESSAGE_CHALLENGE, .challenge = {.from = accounts_person(host),
                                                        stored->board->rules,
                                                        stored->control,
                                                        stored->rated}};
    g_strlcpy(message.challenge.game.id, stored->id, GAME_ID_SIZE);
    send_message(hub, peer, &message);
}

void challenges_announce(Hub *hub, const Game *game)
{
    const Account *target = challenges_target(hub, game);

    for (const GList *link = target ? target->peers.head : NULL; link; link = link->next)
        send_challenge(hub, game, link->data);
}

void challenges_tell(Hub *hub, Peer *peer)
{
    for (const GSList *link = peer_account(peer)->games; link; link = link->next)
        if (awaits(game_of(link->data), peer_account(peer)))
            send_challenge(hub, game_of(link->data), peer);
}

void challenges_end(Hub *hub, Game *game, ChallengeEnd reason)
{
    Account *target = challenges_target(hub, game);
    Peer *host = game->peers[game_host(game)];
    Message message = {MESSAGE_CHALLENGE_OVER, .challenge_over.reason = reason};

    if (!target)
        return;
    g_strlcpy(message.challenge_over.game.id, game->stored.id, GAME_ID_SIZE);
    for (const GList *link = target->peers.head; link; link = link->next)
        if (link->data != send_asker(hub) && !((const Peer *)link->data)->muted)
            send_message(hub, link->data, &message);
    if (host && reason == CHALLENGE_DECLINED)
        send_message(hub, host, &message);
    target->games = g_slist_remove(target->games, &game->stored);
    empty_seat(game)->account = 0;
}
