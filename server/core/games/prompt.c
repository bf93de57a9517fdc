#include "server/core/games/prompt.h"

#include "common/render/prompt.h"
#include "server/core/games/actions.h"
#include "server/core/games/game.h"
#include "server/core/games/snapshot.h"
#include "server/core/peers/send.h"

static void put_while_playing(const Hub *hub, const TextWriter *writer, const Peer *peer)
{
    Message look;

    snapshot_state(hub, peer->game, EVENT_LOOK, &look);
    g_autofree char *prompt =
        prompt_in_game(writer, &look.state, peer->side, look.state.actions[peer->side]);
    write_line(writer, "%s", prompt);
}

static void put_after_the_game(const TextWriter *writer, const Peer *peer)
{
    const char *room = peer->game->stored.room;
    /* A bare play would take a pupil out of the class's room. */
    g_autofree char *play = g_strconcat("play", room ? " @" : NULL, room, NULL);

    if (peer->game->stored.puzzle)
        write_line(writer, "Type puzzle for the next, rematch to try again, solution, or play:");
    else if (offer_awaits(&peer->game->offer, peer->side))
        write_line(writer, "Type rematch to accept, or decline:");
    else if (peer->game->offer.kind != OFFER_NONE)
        write_line(writer, "Wait for the answer, or type %s or quit:", play);
    else if (!actions_check(peer->game, peer->side, ACTION_REMATCH).sentence)
        write_line(writer, "Type rematch, %s for a new game, or quit:", play);
    else
        write_line(writer, "Type %s for a new game, or quit:", play);
}

static void put_prompt(const Hub *hub, const TextWriter *writer, const Peer *peer)
{
    const Game *game = peer->game;

    if (game && game->stored.status == STATUS_WAITING && game_keeps_seats(game))
        write_line(writer, "Type leave to come back later, or resign to call the game off.");
    else if (game && game->stored.status == STATUS_WAITING)
        write_line(writer, "Wait here, or type leave.");
    else if (peer_entrant(peer) && !(game && game_is_playing(game)))
        write_line(writer, "Wait here for your next game, or type withdraw.");
    else if (game && (peer->side == SIDE_NONE || game_is_playing(game)))
        put_while_playing(hub, writer, peer);
    else if (game && !game->stored.tournament)
        put_after_the_game(writer, peer);
    else
        write_line(writer, "Type play, play computer, puzzle, name NAME, list, help or quit:");
}

void prompt_send(Hub *hub, Peer *peer)
{
    if (peer->owes_prompt && !peer_is_closed(peer) && peer->client.form == FORM_TEXT) {
        const TextWriter writer = send_writer(hub, peer);
        put_prompt(hub, &writer, peer);
    }
    peer->owes_prompt = false;
}
