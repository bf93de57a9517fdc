/* The course of a game. Each step notes what must be stored, keeps the game's deadline right, and
 * tells all who are in it. */
#ifndef INAROW_SERVER_CORE_GAMES_FLOW_H
#define INAROW_SERVER_CORE_GAMES_FLOW_H

#include "server/core/games/game.h"

/* Both seats must be taken. */
void flow_start(Hub *hub, Game *game);
void flow_start_with_computer(Hub *hub, Game *game);
/* Before lifetime_open(), the new game gets this board's position, or else its moves. */
void flow_set_up(Hub *hub, Game *game, const Board *board);
/* A legal move or step of the opening, by the seat that must act. */
void flow_act(Hub *hub, Game *game, GameEvent event);
/* To a ply that board_takeback_ply() gave. */
void flow_take_back(Hub *hub, Game *game, int ply);
void flow_end(Hub *hub, Game *game, Reason reason, Side winner);
/* Aborts a running game, or forgets a waiting one, whose host must not be connected. */
void flow_give_up(Hub *hub, Game *game);

/* In an opening it acts several times in a row. */
void flow_let_computer_move(Hub *hub, Game *game);

#endif
