/* The Unix socket in the data directory, by which the operator reaches a running server. */
#ifndef INAROW_SERVER_NET_CONTROL_SOCKET_H
#define INAROW_SERVER_NET_CONTROL_SOCKET_H

#include <glib.h>

/* These take a descriptor of the data directory, and return a socket, or -1 with errno set. Only
 * the server's user can connect. */
int control_socket_listen(int directory);
int control_socket_connect(int directory);
void control_socket_remove(int directory);

#endif
