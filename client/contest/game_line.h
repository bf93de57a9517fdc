/* A line of games.jsonl: a record, with its round and, after a forfeit, why that came. */
#ifndef INAROW_CLIENT_CONTEST_GAME_LINE_H
#define INAROW_CLIENT_CONTEST_GAME_LINE_H

#include "client/contest/schedule.h"

typedef struct {
    Record record;
    char *cause;   /* of a forfeit, as a sentence; or NULL */
    char *printed; /* the end of what the loser printed then; or NULL */
} GameLine;

void game_line_clear(GameLine *game);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GameLine, game_line_clear)

/* Gives the record its id, its clock and its players, and appends the line. `first_colour` is that
 * with which the entrant who began as x has ended. */
void game_line_write(GString *out, GameLine *game, const Terms *terms, const GArray *entrants,
                     const Bout *bout, int index, Side first_colour);

/* False if it is no such line. Either way, game_line_clear() must follow. */
bool game_line_read(GameLine *game, const char *line, size_t length);

/* False if it is not that game of the bout. */
bool game_line_outcome(const GameLine *game, const GArray *entrants, const Bout *bout, int index,
                       GameOutcome *outcome);

/* The colour of the player of that name, or SIDE_NONE. */
Side game_line_side_of(const GameLine *game, const char *name);

#endif
