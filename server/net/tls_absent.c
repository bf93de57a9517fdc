/* Stands in for tls.c in a build without OpenSSL. With no context, the rest is never called. */
#include "common/base/error.h"
#include "server/net/tls.h"

TlsContext *tls_context_new(const char *cert, const char *key, GError **error)
{
    problem_of_kind(error, PROBLEM_CONFIGURATION,
                    "cannot use %s and %s: this inarowd was built without OpenSSL", cert, key);
    return NULL;
}

TlsContext *tls_context_new_shared(const char *secret G_GNUC_UNUSED)
{
    g_assert_not_reached();
}

Tls *tls_new_client(TlsContext *context G_GNUC_UNUSED, int fd G_GNUC_UNUSED)
{
    g_assert_not_reached();
}

void tls_context_free(TlsContext *context G_GNUC_UNUSED)
{
}

Tls *tls_new(TlsContext *context G_GNUC_UNUSED, int fd G_GNUC_UNUSED)
{
    g_assert_not_reached();
}

void tls_free(Tls *tls G_GNUC_UNUSED)
{
    g_assert_not_reached();
}

bool tls_is_established(const Tls *tls G_GNUC_UNUSED)
{
    g_assert_not_reached();
}

IoStatus tls_shake_hands(Tls *tls G_GNUC_UNUSED)
{
    g_assert_not_reached();
}

IoResult tls_read(Tls *tls G_GNUC_UNUSED, char *bytes G_GNUC_UNUSED, size_t size G_GNUC_UNUSED)
{
    g_assert_not_reached();
}

IoResult tls_write(Tls *tls G_GNUC_UNUSED, const char *bytes G_GNUC_UNUSED,
                   size_t length G_GNUC_UNUSED)
{
    g_assert_not_reached();
}

void tls_say_goodbye(Tls *tls G_GNUC_UNUSED)
{
    g_assert_not_reached();
}
