/* The plain view: prompts and printed boards, for pipes and screen readers too. */
#ifndef INAROW_CLIENT_PLAIN_PLAIN_H
#define INAROW_CLIENT_PLAIN_PLAIN_H

#include "client/base/game_file.h"
#include "client/net/session.h"

/* Shows the record or the file, if there is one; else the game that the session is in; else the
 * menu. */
void plain_run(Session *session, const Record *record, GameFile *file);

#endif
