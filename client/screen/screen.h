/* The full-screen view. */
#ifndef INAROW_CLIENT_SCREEN_SCREEN_H
#define INAROW_CLIENT_SCREEN_SCREEN_H

#include "client/base/game_file.h"
#include "client/net/session.h"

/* Shows the record or the file, if there is one; else the game that the session is in; else
 * the menu. False, with nothing done, where there is no terminal that can show it. */
bool screen_run(Session *session, const Record *record, GameFile *file);

#endif
