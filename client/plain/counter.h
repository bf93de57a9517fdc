/* The desk for accounts and tournaments, in plain mode. */
#ifndef INAROW_CLIENT_PLAIN_COUNTER_H
#define INAROW_CLIENT_PLAIN_COUNTER_H

#include "client/plain/console.h"
#include "client/views/desk.h"

Desk counter_for(Console *console);
/* False if the line is no request of that kind. */
bool counter_take(Console *console, const char *line);

#endif
