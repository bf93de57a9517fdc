#include "server/core/prompt.h"

#include "server/core/game.h"

static void put_while_playing(const Page *page, const Peer *peer)
{
    const Side turn = game_turn(peer->game);

    if (offer_awaits(&peer->game->offer, peer->side))
        page_line(page, "Type draw to accept, or decline.");
    if (turn == peer->side)
        page_line(page, "Your move as %s (row col):", page->marks[turn]);
    else
        page_line(page, "Waiting for %s to move (say TEXT, draw, resign, help).",
                  page->marks[turn]);
}

static void put_after_the_game(const Page *page, const Peer *peer)
{
    const Side other = side_other(peer->side);
    const char *room = peer->game->facts.room;
    /* A bare play would take a pupil out of the class's room. */
    g_autofree char *play = g_strconcat("play", room ? " @" : NULL, room, NULL);

    if (offer_awaits(&peer->game->offer, peer->side))
        page_line(page, "Type rematch to accept, or decline:");
    else if (peer->game->offer.kind != OFFER_NONE)
        page_line(page, "Wait for the answer, or type %s or quit:", play);
    else if (peer->game->peers[other] || game_has_computer(peer->game, other))
        page_line(page, "Type rematch, %s for a new game, or quit:", play);
    else
        page_line(page, "Type %s for a new game, or quit:", play);
}

void prompt_put(const Page *page, const Peer *peer)
{
    const Game *game = peer->game;

    if (game && game->facts.status == STATUS_WAITING)
        page_line(page, "Wait here, or type leave.");
    else if (game && peer->side == SIDE_NONE)
        page_line(page, "You are watching (say TEXT, leave, help).");
    else if (game && game_is_playing(game))
        put_while_playing(page, peer);
    else if (game)
        put_after_the_game(page, peer);
    else
        page_line(page, "Type play, play computer, name NAME, list, help or quit:");
}
