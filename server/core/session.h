/* The course of a game. Each step notes what must be stored, keeps the game's deadline right, and
 * tells all who are in it. */
#ifndef INAROW_SERVER_CORE_SESSION_H
#define INAROW_SERVER_CORE_SESSION_H

#include "server/core/world.h"

/* A game that is new, or restored from the store, takes its place in the lobby. */
void session_open(Hub *hub, Game *game);
/* Both seats must be taken. */
void session_start(Hub *hub, Game *game);
void session_start_with_computer(Hub *hub, Game *game);
/* The move must be legal. */
void session_move(Hub *hub, Game *game, Cell cell);
void session_end(Hub *hub, Game *game, Reason reason, Side winner);
/* Forgets a waiting game, or aborts a running one. No player may be connected. */
void session_give_up(Hub *hub, Game *game);

/* To be called when a player has come or gone. */
void session_attend(Hub *hub, Game *game);
/* Does what is due, if anything is, and sets the deadline anew. */
void session_check(Hub *hub, Game *game);

#endif
