/* The tasks that print an answer, and play no game. */
#ifndef INAROW_CLIENT_ONE_SHOT_TASKS_H
#define INAROW_CLIENT_ONE_SHOT_TASKS_H

#include "client/net/session.h"

bool one_shot_tasks_run(Session *session, GError **error);

#endif
