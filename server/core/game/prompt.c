#include "server/core/game/prompt.h"

#include "common/render/phrase.h"
#include "server/core/game/game.h"
#include "server/core/people/outbox.h"

static void put_while_playing(const TextWriter *writer, const Peer *peer)
{
    const Board *board = peer->game->stored.board;
    const Side turn = game_turn(peer->game);

    if (offer_awaits(&peer->game->offer, peer->side))
        write_line(writer, "%s", phrase_offer_prompt(writer, peer->game->offer.kind).text);
    if (turn == peer->side && swap2_is_choice(board->step))
        write_line(writer, "%s", phrase_choice_prompt(writer, board->step).text);
    else if (turn == peer->side)
        write_line(writer, "%s", phrase_move_prompt(writer, board_next_stone(board)).text);
    else if (board->step != SWAP2_SETTLED)
        write_line(writer, "Waiting for your opponent (say TEXT, draw, resign, help).");
    else
        write_line(writer, "Waiting for %s to move (say TEXT, draw, resign, help).",
                   writer->marks[turn]);
}

static void put_after_the_game(const TextWriter *writer, const Peer *peer)
{
    const Side other = side_other(peer->side);
    const char *room = peer->game->stored.room;
    /* A bare play would take a pupil out of the class's room. */
    g_autofree char *play = g_strconcat("play", room ? " @" : NULL, room, NULL);

    if (offer_awaits(&peer->game->offer, peer->side))
        write_line(writer, "Type rematch to accept, or decline:");
    else if (peer->game->offer.kind != OFFER_NONE)
        write_line(writer, "Wait for the answer, or type %s or quit:", play);
    else if (peer->game->peers[other] || game_has_computer(peer->game, other))
        write_line(writer, "Type rematch, %s for a new game, or quit:", play);
    else
        write_line(writer, "Type %s for a new game, or quit:", play);
}

static void put_prompt(const TextWriter *writer, const Peer *peer)
{
    const Game *game = peer->game;

    if (game && game->stored.status == STATUS_WAITING)
        write_line(writer, "Wait here, or type leave.");
    else if (peer_entrant(peer) && !(game && game_is_playing(game)))
        write_line(writer, "Wait here for your next game, or type withdraw.");
    else if (game && peer->side == SIDE_NONE)
        write_line(writer, "You are watching (say TEXT, leave, help).");
    else if (game && game_is_playing(game))
        put_while_playing(writer, peer);
    else if (game && !game->stored.tournament)
        put_after_the_game(writer, peer);
    else
        write_line(writer, "Type play, play computer, name NAME, list, help or quit:");
}

void prompt_send(Hub *hub, Peer *peer)
{
    if (peer->owes_prompt && !peer_is_closed(peer) && peer->form == FORM_TEXT) {
        const TextWriter writer = outbox_writer(hub, peer);
        put_prompt(&writer, peer);
    }
    peer->owes_prompt = false;
}
