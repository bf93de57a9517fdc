/* A game in memory: what is stored of it, and who is with it now. */
#ifndef INAROW_SERVER_CORE_GAMES_GAME_H
#define INAROW_SERVER_CORE_GAMES_GAME_H

#include "server/core/games/chat_log.h"
#include "server/core/lobby/lobby.h"
#include "server/core/peers/peer.h"

/* The time that the side to move has used on this move. */
typedef struct {
    Millis spent;
    Millis since; /* MILLIS_NEVER while it stands */
} Stopwatch;

/* What few games need. */
typedef struct {
    ChatLog chat_log;
    ChatLog watchers_log; /* with the lines that only they saw, for their reports */
    Budget chat[2];
    Budget seat_budgets[2]; /* returns and changes of mind, each of which sends everyone a state */
    Board *offered_setup;   /* of the last offer of a rematch */
    Deadline next_look;     /* of a rated wait, or of a clock that stands after a takeover */
    struct Game *game;
    struct Feed *feed;       /* or NULL */
    Millis excused_until[2]; /* by colour: its clock stands, since its server was cut off */
} GameExtras;

typedef struct Game {
    StoredGame stored;
    Peer *peers[2];
    GameExtras *extras; /* see game_extras() */
    GQueue watchers;
    Offer offer;

    Serial rematch;  /* the game that followed, if that began while this one was in memory */
    uint64_t search; /* the number of the ticket that it waits for, or 0 */

    Stopwatch stopwatch;
    Millis changed_at;  /* when it was opened, started or restored, or had its last event */
    Millis attended_at; /* when the number of connected players last changed */
    Deadline deadline;
    bool changed_here;  /* it was live or edited, and not just read from the store */
    bool dormant;       /* restored, and no player has been back yet */
    bool counts_as_try; /* a puzzle's first, without a hint, whose result moves the next difficulty
                         */
    bool pending_free;  /* after the commit, unless someone has come to it by then */
    LobbyWait wait;
    Unattended unattended;
} Game;

/* They are made when they are first asked for. */
GameExtras *game_extras(Game *game);
void game_drop_extras(Game *game);
void game_free(Game *game);
/* The two players change colours, each with their name, token, clock and connection. */
void game_swap_players(Game *game);

static inline Game *game_of(StoredGame *stored)
{
    return stored ? OWNER_OF(stored, Game, stored) : NULL;
}

static inline Side game_turn(const Game *game)
{
    return board_turn(game->stored.board);
}

static inline bool game_is_playing(const Game *game)
{
    return game->stored.status == STATUS_PLAYING;
}

/* It is a correspondence game that is not over, so its seats need no connection. */
static inline bool game_keeps_seats(const Game *game)
{
    return game->stored.turn && game->stored.status != STATUS_OVER;
}

/* A wait for a stranger that ends with its host's connection, and is never stored. */
static inline bool game_is_fleeting(const Game *game)
{
    return game->stored.status == STATUS_WAITING && !game->stored.invitation && !game->stored.turn;
}

static inline bool game_has_computer(const Game *game, Side side)
{
    return game->stored.seats[side].computer != LEVEL_NONE;
}

static inline bool game_has_two_people(const Game *game)
{
    return !game_has_computer(game, SIDE_X) && !game_has_computer(game, SIDE_O);
}

static inline int game_connected(const Game *game)
{
    return (game->peers[SIDE_X] != NULL) + (game->peers[SIDE_O] != NULL);
}

/* The seat that is taken in a waiting game. */
static inline Side game_host(const Game *game)
{
    return game->stored.seats[SIDE_X].name ? SIDE_X : SIDE_O;
}

#endif
