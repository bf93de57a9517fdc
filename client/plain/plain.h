/* The plain view: prompts and printed boards, for pipes and screen readers too. */
#ifndef INAROW_CLIENT_PLAIN_PLAIN_H
#define INAROW_CLIENT_PLAIN_PLAIN_H

#include "client/net/session.h"

/* The menu or, if the session is in a game already, that game. */
void plain_run(Session *session);
void plain_replay(Session *session, const Record *record);

#endif
