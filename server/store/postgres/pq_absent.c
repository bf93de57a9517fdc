/* For a build without libpq. No URI passes, so the rest is never reached. */
#include "common/base/error.h"
#include "server/store/postgres/pq.h"

bool pq_check_uri(const char *uri G_GNUC_UNUSED, GError **error)
{
    return problem(error,
                   "this inarowd was built without PostgreSQL, which needs the package libpq-dev");
}

Pq *pq_new(struct event_base *base G_GNUC_UNUSED, const char *uri G_GNUC_UNUSED,
           Millis patience G_GNUC_UNUSED)
{
    g_assert_not_reached();
}

void pq_reset(Pq *pq G_GNUC_UNUSED)
{
    g_assert_not_reached();
}

void pq_free(Pq *pq G_GNUC_UNUSED)
{
    g_assert_not_reached();
}

void pq_run(Pq *pq G_GNUC_UNUSED, Transaction *transaction G_GNUC_UNUSED, PqCall call G_GNUC_UNUSED)
{
    g_assert_not_reached();
}
