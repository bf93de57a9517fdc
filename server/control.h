/* inarowd --control: gives one command to the running server. */
#ifndef INAROW_SERVER_CONTROL_H
#define INAROW_SERVER_CONTROL_H

#include "server/config/settings.h"

/* Appends the answer. */
bool control_run(const Settings *settings, const char *command, GString *answer, GError **error);

#endif
