/* Steps through a game in plain mode. */
#ifndef INAROW_CLIENT_PLAIN_REPLAY_H
#define INAROW_CLIENT_PLAIN_REPLAY_H

#include "client/plain/console.h"

/* True if the player plays on from it. */
bool replay_run(Console *console, const Record *record, int ply);
/* Waits for the record that has been asked for. */
void replay_reply(Console *console);

#endif
