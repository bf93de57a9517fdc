/* The course of a game. Each step notes what must be stored, keeps the game's deadline right, and
 * tells all who are in it. */
#ifndef INAROW_SERVER_CORE_GAMES_FLOW_H
#define INAROW_SERVER_CORE_GAMES_FLOW_H

#include "server/core/games/game.h"

/* A new game takes its place in the lobby. */
void flow_open(Hub *hub, Game *game);
/* So does a live one from the store, which is taken over. */
void flow_restore(Hub *hub, const StoredGame *stored);
/* Both seats must be taken. */
void flow_start(Hub *hub, Game *game);
void flow_start_with_computer(Hub *hub, Game *game);
/* Before flow_open(), the new game gets the moves of this board. */
void flow_set_up(Hub *hub, Game *game, const Board *board);
/* A legal stone or choice, by the seat that must act. */
void flow_act(Hub *hub, Game *game, GameEvent event);
/* To a ply that board_takeback_ply() gave. */
void flow_take_back(Hub *hub, Game *game, int ply);
void flow_end(Hub *hub, Game *game, Reason reason, Side winner);
/* Aborts a running game, or forgets a waiting one, whose host must not be connected. */
void flow_give_up(Hub *hub, Game *game);

/* Brings the stopwatch and the deadline in line with how the game stands. */
void flow_rearm(Hub *hub, Game *game);
/* To be called when a player has come or gone. */
void flow_attend(Hub *hub, Game *game);
/* For a player whom a takeover has brought back. The clock stands for a while yet, unless the one
 * to move is there. */
void flow_attend_unasked(Hub *hub, Game *game);
/* Does what is due, if anything is, and sets the deadline anew. */
void flow_check(Hub *hub, Game *game);

/* A result that no one waits for any more is dropped. */
void flow_take_search_result(Hub *hub, const JobResult *result);

#endif
