#include "server/net/tls.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <string.h>

#include "common/base/error.h"

static bool fail_to_load(const char *what, const char *path, const char *advice, GError **error)
{
    const unsigned long code = ERR_peek_error();
    const char *reason = ERR_reason_error_string(code);

    ERR_clear_error();
    if (ERR_GET_LIB(code) == ERR_LIB_SYS)
        return problem_of_kind(error, PROBLEM_CONFIGURATION, "cannot read the TLS %s %s: %s", what,
                               path, g_strerror(ERR_GET_REASON(code)));
    return problem_of_kind(error, PROBLEM_CONFIGURATION, "cannot load the TLS %s %s (%s): %s", what,
                           path, reason ? reason : "no reason given", advice);
}

static bool load(SSL_CTX *context, const char *cert, const char *key, GError **error)
{
    /* A daemon has no one to ask for a pass phrase. */
    SSL_CTX_set_default_passwd_cb_userdata(context, (void *)"");
    if (SSL_CTX_use_certificate_chain_file(context, cert) != 1)
        return fail_to_load("certificate", cert, "it must be a certificate chain, as PEM", error);
    if (SSL_CTX_use_PrivateKey_file(context, key, SSL_FILETYPE_PEM) != 1 ||
        SSL_CTX_check_private_key(context) != 1)
        return fail_to_load("key", key,
                            "it must be that certificate's own key, as PEM without a pass phrase",
                            error);
    return true;
}

static void tune(SSL_CTX *context)
{
    SSL_CTX_set_options(context,
                        SSL_OP_IGNORE_UNEXPECTED_EOF | SSL_OP_NO_RENEGOTIATION | SSL_OP_NO_TICKET);
    /* One record a read, so that a stream of records without data cannot keep the loop. */
    SSL_CTX_clear_mode(context, SSL_MODE_AUTO_RETRY);
    SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS | SSL_MODE_ENABLE_PARTIAL_WRITE |
                                  SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
    SSL_CTX_set_num_tickets(context, 0);
}

TlsContext *tls_context_new(const char *cert, const char *key, GError **error)
{
    SSL_CTX *context = SSL_CTX_new(TLS_server_method());

    if (!context) {
        fail_to_load("library for", cert, "check OpenSSL's configuration", error);
        return NULL;
    }
    /* The system's policy may ask for more. */
    if (SSL_CTX_get_min_proto_version(context) < TLS1_2_VERSION)
        SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
    tune(context);
    if (load(context, cert, key, error))
        return context;
    SSL_CTX_free(context);
    return NULL;
}

static unsigned int give_key(SSL *tls, const char *identity G_GNUC_UNUSED, unsigned char *key,
                             unsigned int size)
{
    const char *secret = SSL_CTX_get_app_data(SSL_get_SSL_CTX(tls));
    const size_t length = strnlen(secret, size);

    memcpy(key, secret, length);
    return (unsigned int)length;
}

static unsigned int give_identity_and_key(SSL *tls, const char *hint, char *identity,
                                          unsigned int identity_size, unsigned char *key,
                                          unsigned int key_size)
{
    g_strlcpy(identity, "inarow", identity_size);
    return give_key(tls, hint, key, key_size);
}

TlsContext *tls_context_new_shared(const char *secret)
{
    SSL_CTX *context = SSL_CTX_new(TLS_method());

    /* These callbacks' keys go with SHA-256. */
    if (!context || !SSL_CTX_set_min_proto_version(context, TLS1_3_VERSION) ||
        !SSL_CTX_set_ciphersuites(context, "TLS_AES_128_GCM_SHA256"))
        g_error("OpenSSL has no TLS 1.3");
    tune(context);
    SSL_CTX_set_app_data(context, (char *)secret);
    SSL_CTX_set_psk_server_callback(context, give_key);
    SSL_CTX_set_psk_client_callback(context, give_identity_and_key);
    return context;
}

void tls_context_free(TlsContext *context)
{
    SSL_CTX_free(context);
}

Tls *tls_new(TlsContext *context, int fd)
{
    SSL *tls = SSL_new(context);

    if (!tls || SSL_set_fd(tls, fd) != 1)
        g_error("out of memory");
    SSL_set_accept_state(tls);
    return tls;
}

Tls *tls_new_client(TlsContext *context, int fd)
{
    SSL *tls = tls_new(context, fd);

    SSL_set_connect_state(tls);
    /* No certificate is trusted, so a server that shows one in place of the secret is refused. */
    SSL_set_verify(tls, SSL_VERIFY_PEER, NULL);
    return tls;
}

void tls_free(Tls *tls)
{
    SSL_free(tls);
}

bool tls_is_established(const Tls *tls)
{
    return SSL_is_init_finished(tls);
}

static IoResult outcome(const Tls *tls, int returned, size_t count)
{
    const int error = SSL_get_error(tls, returned);

    ERR_clear_error();
    switch (error) {
    case SSL_ERROR_NONE:
        return (IoResult){IO_DONE, count};
    case SSL_ERROR_WANT_READ:
        return (IoResult){IO_WANTS_READ, 0};
    case SSL_ERROR_WANT_WRITE:
        return (IoResult){IO_WANTS_WRITE, 0};
    case SSL_ERROR_ZERO_RETURN:
        return (IoResult){tls_is_established(tls) ? IO_ENDED : IO_FAILED, 0};
    default:
        return (IoResult){IO_FAILED, 0};
    }
}

IoStatus tls_shake_hands(Tls *tls)
{
    return outcome(tls, SSL_do_handshake(tls), 0).status;
}

IoResult tls_read(Tls *tls, char *bytes, size_t size)
{
    size_t count = 0;
    const int returned = SSL_read_ex(tls, bytes, size, &count);

    return outcome(tls, returned, count);
}

IoResult tls_write(Tls *tls, const char *bytes, size_t length)
{
    size_t count = 0;
    const int returned = SSL_write_ex(tls, bytes, length, &count);

    return outcome(tls, returned, count);
}

void tls_say_goodbye(Tls *tls)
{
    SSL_shutdown(tls);
    ERR_clear_error();
}
