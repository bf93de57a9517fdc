/* Stands in for tls.c in a build without OpenSSL. With no Tls, the rest is never called. */
#include "client/base/locale.h"
#include "client/net/tls.h"
#include "common/base/error.h"

Tls *tls_new(const char *host G_GNUC_UNUSED, const char *ca G_GNUC_UNUSED, GError **error)
{
    problem(error, "%s", tr("this inarow was built without TLS"));
    return NULL;
}

void tls_free(Tls *tls G_GNUC_UNUSED)
{
    g_assert_not_reached();
}

void tls_attach(Tls *tls G_GNUC_UNUSED, int fd G_GNUC_UNUSED)
{
    g_assert_not_reached();
}

ssize_t tls_receive(Tls *tls G_GNUC_UNUSED, char *bytes G_GNUC_UNUSED, size_t size G_GNUC_UNUSED)
{
    g_assert_not_reached();
}

ssize_t tls_send(Tls *tls G_GNUC_UNUSED, const char *bytes G_GNUC_UNUSED,
                 size_t length G_GNUC_UNUSED)
{
    g_assert_not_reached();
}

bool tls_is_shaking_hands(const Tls *tls G_GNUC_UNUSED)
{
    g_assert_not_reached();
}

const char *tls_cause(const Tls *tls G_GNUC_UNUSED)
{
    g_assert_not_reached();
}
