/* The tasks that print an answer, and play no game. */
#ifndef INAROW_CLIENT_ERRANDS_H
#define INAROW_CLIENT_ERRANDS_H

#include "client/net/session.h"

bool errands_run(Session *session, GError **error);

#endif
