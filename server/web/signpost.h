/* Sends a browser that has come to the line port on to the page. It would take the welcome for a
 * broken response, so where there is a page, that waits a moment for a browser's first bytes. */
#ifndef INAROW_SERVER_WEB_SIGNPOST_H
#define INAROW_SERVER_WEB_SIGNPOST_H

#include "server/net/network.h"

void signpost_accept(Network *network, int fd, const Endpoint *remote);
/* Closes those that still wait. */
void signpost_cut_off(Network *network);

#endif
