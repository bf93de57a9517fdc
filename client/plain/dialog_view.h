/* The dialogs for accounts and tournaments, in plain mode. */
#ifndef INAROW_CLIENT_PLAIN_DIALOG_VIEW_H
#define INAROW_CLIENT_PLAIN_DIALOG_VIEW_H

#include "client/plain/console.h"
#include "client/views/dialogs.h"

DialogView plain_dialog_view(Console *console);
/* False if the line is no request of that kind. */
bool plain_take_request(Console *console, const char *line);

#endif
