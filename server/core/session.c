#include "server/core/session.h"

#include "server/core/clocks.h"
#include "server/core/game.h"
#include "server/core/journal.h"
#include "server/core/lobby.h"
#include "server/core/opponent.h"
#include "server/core/origins.h"
#include "server/core/outbox.h"

static Millis next_due(const Hub *hub, const Game *game)
{
    const Millis moments[] = {
        clocks_fill_at(game, &hub->policy),
        clocks_timeout_at(game, &hub->policy),
        clocks_grace_at(game, &hub->policy),
        clocks_unattended_at(game, &hub->policy),
    };

    return MIN(MIN(moments[0], moments[1]), MIN(moments[2], moments[3]));
}

static void retime(Hub *hub, Game *game)
{
    const bool all_there = game_connected(game) == (game_has_two_people(game) ? 2 : 1);

    if (clocks_timed(game) && game_is_playing(game) && all_there && !game->stored.clock_started) {
        game->stored.clock_started = true;
        journal_note_game(hub->journal, game);
    }
    clocks_sync(game, hub->now);
    deadline_set(hub->deadlines, &game->deadline, next_due(hub, game));
}

static void expire(Hub *hub, Deadline *deadline)
{
    session_check(hub, DEADLINE_OWNER(deadline, Game));
}

void session_open(Hub *hub, Game *game)
{
    game->deadline.expire = expire;
    lobby_list(hub->lobby, game);
    retime(hub, game);
}

void session_attend(Hub *hub, Game *game)
{
    game->attended_at = hub->now;
    if (game_connected(game) > 0) {
        game->dormant = false;
        origins_discharge(hub, game);
    }
    retime(hub, game);
}

void session_start(Hub *hub, Game *game)
{
    lobby_dequeue(hub->lobby, game);
    game_set_status(hub, game, STATUS_PLAYING);
    game->stored.started = hub->wall;
    journal_note_game(hub->journal, game);
    session_attend(hub, game);
    world_log(hub, LOG_LEVEL_DEBUG, "game %s: started", game->stored.id);
    outbox_announce(hub, game, EVENT_START);
    opponent_take_turn(hub, game);
}

void session_start_with_computer(Hub *hub, Game *game)
{
    const Side host = game_host(game);

    opponent_seat(&game->stored.seats[side_other(host)], game->stored.seats[host].fallback_level);
    session_start(hub, game);
}

static void close_down(Hub *hub, Game *game)
{
    game_set_status(hub, game, STATUS_OVER);
    game->offer = NO_OFFER;
    deadline_cancel(hub->deadlines, &game->deadline);
    lobby_dequeue(hub->lobby, game);
    lobby_unlist(hub->lobby, game);
    origins_discharge(hub, game);
    game_release(hub, game);
}

/* Those who sat still through a long game are not idle the moment that it ends. */
static void restart_idle_times(const Hub *hub, Game *game)
{
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        if (game->peers[side])
            game->peers[side]->active_at = hub->now;
    for (const GList *link = game->watchers.head; link; link = link->next)
        ((Peer *)link->data)->active_at = hub->now;
}

static void finish(Hub *hub, Game *game, Reason reason, Side winner, Event event)
{
    clocks_charge(game, hub->now);
    game->stored.reason = reason;
    game->stored.winner = winner;
    game->stored.ended = MAX(hub->wall, game->stored.started);
    journal_note_game(hub->journal, game);
    close_down(hub, game);
    restart_idle_times(hub, game);
    hub->stats.results[reason]++;
    world_log(hub, LOG_LEVEL_INFO, "game %s: over after %d moves (%s), winner %s", game->stored.id,
              game->stored.board->ply, REASON_WORDS[reason],
              winner == SIDE_NONE ? "none" : SIDE_WORDS[winner]);
    outbox_announce(hub, game, event);
    opponent_stop(hub, game);
}

void session_end(Hub *hub, Game *game, Reason reason, Side winner)
{
    finish(hub, game, reason, winner, EVENT_END);
}

void session_give_up(Hub *hub, Game *game)
{
    if (game_is_playing(game)) {
        session_end(hub, game, REASON_ABORTED, SIDE_NONE);
        return;
    }
    game->stored.withdrawn = true;
    if (game->stored.invitation)
        journal_note_game(hub->journal, game);
    close_down(hub, game);
}

void session_move(Hub *hub, Game *game, Cell cell)
{
    Board *board = game->stored.board;
    const Side mover = game_turn(game);

    clocks_charge(game, hub->now);
    game->stored.seats[mover].clock_ms += game->stored.control.increment_ms;
    board_play(board, cell);
    hub->stats.moves++;
    if (board->outcome != BOARD_OPEN) {
        finish(hub, game, board->outcome == BOARD_LINE ? REASON_LINE : REASON_FULL,
               board_winner(board), EVENT_MOVE);
        return;
    }
    if (game->offer.by != mover)
        game->offer = NO_OFFER;
    journal_note_move(hub->journal, game);
    retime(hub, game);
    outbox_announce(hub, game, EVENT_MOVE);
    opponent_take_turn(hub, game);
}

static void end_grace(Hub *hub, Game *game)
{
    const Side stayer = game->peers[SIDE_X] ? SIDE_X : SIDE_O;
    Seat *vacant = &game->stored.seats[side_other(stayer)];

    if (game->stored.seats[stayer].wanted_opponent != OPPONENT_ANY) {
        session_end(hub, game, REASON_ABANDONED, stayer);
        return;
    }
    vacant->computer = game->stored.seats[stayer].fallback_level;
    vacant->replaced_at = game->stored.board->ply;
    game->offer = NO_OFFER;
    journal_note_game(hub->journal, game);
    retime(hub, game);
    world_log(hub, LOG_LEVEL_INFO, "game %s: the computer takes the seat of %s", game->stored.id,
              SIDE_WORDS[side_other(stayer)]);
    outbox_announce(hub, game, EVENT_PLAYER);
    opponent_take_turn(hub, game);
}

void session_check(Hub *hub, Game *game)
{
    const Millis due = next_due(hub, game);

    if (due > hub->now)
        deadline_set(hub->deadlines, &game->deadline, due);
    else if (due == clocks_fill_at(game, &hub->policy))
        session_start_with_computer(hub, game);
    else if (due == clocks_grace_at(game, &hub->policy))
        end_grace(hub, game);
    else if (due == clocks_timeout_at(game, &hub->policy))
        session_end(hub, game, REASON_TIMEOUT, side_other(game_turn(game)));
    else
        session_give_up(hub, game);
}
