/* A player's running games, as `mine` lists them. */
#ifndef INAROW_COMMON_RENDER_OWN_GAMES_H
#define INAROW_COMMON_RENDER_OWN_GAMES_H

#include "common/protocol/messages/lobby.h"
#include "common/render/phrase.h"

int own_games_due(const GameList *list);

/* Such as "Your turn in 3 games". */
Label own_games_headline(const TextWriter *writer, int due);

/* The cells of one game's row. */
enum { OWN_GAME_CELLS = 5 };
void own_games_put_row(const TextWriter *writer, const TextTable *table, const Summary *game,
                       const OwnSeat *seat);

void own_games_narrate(const TextWriter *writer, const GameList *list);

#endif
