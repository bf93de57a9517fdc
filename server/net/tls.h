/* TLS for players, with a certificate, and between servers, with a shared secret. Without OpenSSL,
 * no context can be made. */
#ifndef INAROW_SERVER_NET_TLS_H
#define INAROW_SERVER_NET_TLS_H

#include <glib.h>
#include <stdbool.h>

#include "server/net/stream.h"

typedef struct ssl_ctx_st TlsContext;
typedef struct ssl_st Tls;

TlsContext *tls_context_new(const char *cert, const char *key, GError **error);
/* Either side proves that it knows the secret, which must outlive the context. */
TlsContext *tls_context_new_shared(const char *secret);
/* Connections that were made with it keep it alive. */
void tls_context_free(TlsContext *context);

Tls *tls_new(TlsContext *context, int fd);
/* The side that has dialled, which speaks first. */
Tls *tls_new_client(TlsContext *context, int fd);
void tls_free(Tls *tls);
bool tls_is_established(const Tls *tls);
IoStatus tls_shake_hands(Tls *tls);
IoResult tls_read(Tls *tls, char *bytes, size_t size);
IoResult tls_write(Tls *tls, const char *bytes, size_t length);
void tls_say_goodbye(Tls *tls);

#endif
