/* The client's side of TLS. The certificate and the host's name are always verified. */
#ifndef INAROW_CLIENT_NET_TLS_H
#define INAROW_CLIENT_NET_TLS_H

#include <glib.h>
#include <stdbool.h>
#include <sys/types.h>

typedef struct Tls Tls;

/* Without a file, the system's certificates are trusted. */
Tls *tls_new(const char *host, const char *ca, GError **error);
void tls_free(Tls *tls);
/* Starts over on a socket that is connected. */
void tls_attach(Tls *tls, int fd);

/* Like recv() and send(), on a socket that never blocks. On EPROTO, tls_cause() tells more. */
ssize_t tls_receive(Tls *tls, char *bytes, size_t size);
ssize_t tls_send(Tls *tls, const char *bytes, size_t length);
bool tls_is_shaking_hands(const Tls *tls);
const char *tls_cause(const Tls *tls);

#endif
