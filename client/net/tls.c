#include "client/net/tls.h"

#include <errno.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include "client/base/locale.h"
#include "common/base/error.h"

struct Tls {
    SSL_CTX *context;
    SSL *ssl;
    char *host;
    char *cause;
};

Tls *tls_new(const char *host, const char *ca, GError **error)
{
    SSL_CTX *context = SSL_CTX_new(TLS_client_method());

    if (!context || (ca ? SSL_CTX_load_verify_file(context, ca)
                        : SSL_CTX_set_default_verify_paths(context)) != 1) {
        SSL_CTX_free(context);
        problem(error, tr("cannot read certificates from %s"),
                ca ? ca : X509_get_default_cert_dir());
        return NULL;
    }
    /* The system's policy may ask for more. */
    if (SSL_CTX_get_min_proto_version(context) < TLS1_2_VERSION)
        SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
    SSL_CTX_set_verify(context, SSL_VERIFY_PEER, NULL);
    SSL_CTX_set_options(context, SSL_OP_IGNORE_UNEXPECTED_EOF);
    SSL_CTX_set_mode(context, SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);

    Tls *tls = g_new(Tls, 1);
    *tls = (Tls){.context = context, .host = g_strdup(host)};
    return tls;
}

void tls_free(Tls *tls)
{
    SSL_free(tls->ssl);
    SSL_CTX_free(tls->context);
    g_free(tls->host);
    g_free(tls->cause);
    g_free(tls);
}

void tls_attach(Tls *tls, int fd)
{
    SSL_free(tls->ssl);
    tls->ssl = SSL_new(tls->context);
    if (!tls->ssl || SSL_set_fd(tls->ssl, fd) != 1 || SSL_set1_host(tls->ssl, tls->host) != 1)
        g_error("out of memory");
    if (!g_hostname_is_ip_address(tls->host))
        SSL_set_tlsext_host_name(tls->ssl, tls->host);
    SSL_set_hostflags(tls->ssl, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
    SSL_set_connect_state(tls->ssl);
}

static void note_cause(Tls *tls)
{
    const long verdict = SSL_get_verify_result(tls->ssl);
    const char *reason = ERR_reason_error_string(ERR_peek_error());

    g_free(tls->cause);
    if (verdict != X509_V_OK)
        tls->cause = g_strdup_printf(tr("its certificate is refused (%s)"),
                                     X509_verify_cert_error_string(verdict));
    else
        tls->cause =
            g_strdup_printf(tr("TLS failed (%s); is this its TLS port?"), reason ? reason : "EOF");
}

static ssize_t as_system_call(Tls *tls, int returned)
{
    const int error = SSL_get_error(tls->ssl, returned);

    if (error == SSL_ERROR_NONE || error == SSL_ERROR_ZERO_RETURN)
        return MAX(returned, 0);
    if (error == SSL_ERROR_SSL)
        note_cause(tls);
    ERR_clear_error();
    errno = error == SSL_ERROR_SSL ? EPROTO : error == SSL_ERROR_SYSCALL ? ECONNRESET : EAGAIN;
    return -1;
}

ssize_t tls_receive(Tls *tls, char *bytes, size_t size)
{
    return as_system_call(tls, SSL_read(tls->ssl, bytes, (int)size));
}

ssize_t tls_send(Tls *tls, const char *bytes, size_t length)
{
    return as_system_call(tls, SSL_write(tls->ssl, bytes, (int)length));
}

bool tls_is_shaking_hands(const Tls *tls)
{
    return !tls->ssl || !SSL_is_init_finished(tls->ssl);
}

const char *tls_cause(const Tls *tls)
{
    return tls->cause;
}
