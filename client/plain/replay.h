/* Steps through a game in plain mode. */
#ifndef INAROW_CLIENT_PLAIN_REPLAY_H
#define INAROW_CLIENT_PLAIN_REPLAY_H

#include "client/plain/console.h"
#include "common/formats/builder.h"

/* True if the player plays on from it. */
bool replay_run(Console *console, const Record *record, int ply);
/* The same for a game of a file, which may say that it is only the first. */
bool replay_found(Console *console, const FoundGame *game, bool among_others);
/* Waits for the record that has been asked for. */
void replay_reply(Console *console);

#endif
