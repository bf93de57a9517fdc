/* The games in memory: making, finding and freeing them. A finished game stays only while someone
 * is with it, and is read back from the archive on demand. */
#ifndef INAROW_SERVER_CORE_GAME_H
#define INAROW_SERVER_CORE_GAME_H

#include "server/core/world.h"

/* A waiting game with two empty seats. */
Game *game_new(Hub *hub, const Rules *rules, const TimeControl *control, const char *room);
/* Takes over what the facts own. */
Game *game_adopt(Hub *hub, const StoredGame *stored);
void game_set_status(Hub *hub, Game *game, Status status);

/* The id may be in any letter case. */
Lookup game_find(Hub *hub, const char *id, Game **game);
/* The newest game in the series that began with the game of this id. */
Lookup game_find_latest(Hub *hub, const char *id, Game **game);

/* To be called whenever a game may have lost its last reason to be in memory. */
void game_release(Hub *hub, Game *game);
/* Frees the released games. Nothing may be unsaved. */
void game_collect(Hub *hub);
void game_free(Game *game);

static inline Side game_turn(const Game *game)
{
    return board_turn(game->stored.board);
}

static inline bool game_is_playing(const Game *game)
{
    return game->stored.status == STATUS_PLAYING;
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
