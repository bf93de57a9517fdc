/* Steps through a stored game in the full screen. */
#ifndef INAROW_CLIENT_SCREEN_REPLAY_H
#define INAROW_CLIENT_SCREEN_REPLAY_H

#include "client/screen/frame.h"
#include "common/formats/builder.h"

/* True if the player plays on from it. */
bool screen_replay(Screen *screen, const Record *record);

bool screen_replay_found(Screen *screen, const FoundGame *game);

#endif
