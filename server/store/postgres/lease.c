#include "server/store/postgres/lease.h"

#include <sodium.h>
#include <string.h>

#include "common/base/error.h"
#include "server/store/formats.h"
#include "server/store/postgres/dialect.h"
#include "server/system/log.h"

enum { EAGER_MS = 50, USUAL_MS = 250, WATCHFUL_MS = 1000 };

typedef struct {
    Lease *lease;
    Millis sent_at;
    int64_t epoch; /* the one that it has taken */
    PqCall call;
} Turn;

void lease_init(Lease *lease, struct event_base *base, const char *uri, const char *address,
                Millis span)
{
    *lease = (Lease){base,
                     g_strdup(uri),
                     pq_new(base, uri, span),
                     span,
                     g_strdup_printf("%08x%08x", randombytes_random(), randombytes_random()),
                     .address = g_strdup(address)};
}

void lease_clear(Lease *lease)
{
    char *const texts[] = {lease->uri,    lease->name,   lease->address,
                           lease->holder, lease->expiry, lease->secret};

    lease->failing = true;
    pq_free(lease->pq);
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_clear_error(&lease->refusal);
}

bool lease_is_held(const Lease *lease)
{
    return lease->epoch != 0 && millis_steady() < lease->renewed_at + lease->span;
}

static void note_outcome(Lease *lease, const GError *error)
{
    if (error && !lease->failing)
        log_limited(LOG_LEVEL_ERROR, "cannot use the database: %s; trying again", error->message);
    if (!error && lease->failing)
        log_limited(LOG_LEVEL_WARN, "the database works again");
    lease->failing = error != NULL;
}

static void ask(Lease *lease, const char *sql, PqCall steps, PqCall call)
{
    lease->busy++;
    lease->asked_at = millis_steady();
    steps.argument = g_memdup2(&(Turn){lease, lease->asked_at, .call = call}, sizeof(Turn));
    pq_run(lease->pq, sql, steps);
}

static void on_written(void *argument, const GError *error)
{
    g_autofree Turn *turn = argument;
    Lease *lease = turn->lease;

    lease->busy--;
    if (!error)
        lease->renewed_at = turn->sent_at;
    if (lease->epoch != 0 && !g_error_matches(error, PQ_ERROR, PQ_ERROR_FENCED) &&
        !g_error_matches(error, PQ_ERROR, PQ_ERROR_REFUSED))
        note_outcome(lease, error);
    if (error && error->code != PQ_ERROR_REFUSED)
        lease->epoch = 0;
    if (turn->call.done)
        turn->call.done(turn->call.argument, error);
}

static void put_renewal(GString *sql, const Lease *lease)
{
    g_string_append_printf(
        sql,
        "UPDATE lease SET expires = clock_timestamp() + interval '%" G_GINT64_FORMAT
        " ms', address = ",
        lease->releasing ? 0 : lease->span);
    dialect_put_value(sql, &(Value){lease->serving ? VALUE_TEXT : VALUE_NULL,
                                    .bytes = lease->address, strlen(lease->address)});
}

/* The row stays locked until the commit, so no other server can take it in between. */
void lease_write(Lease *lease, const char *sql, PqCall call)
{
    g_autoptr(GString) fenced = g_string_new("WITH held AS (");

    put_renewal(fenced, lease);
    g_string_append_printf(
        fenced, " WHERE epoch = %" G_GINT64_FORMAT " RETURNING 1) SELECT 1 / count(*) FROM held;",
        lease->epoch ? lease->epoch : -1);
    ask(lease, g_string_append(fenced, sql)->str, (PqCall){.done = on_written}, call);
}

static void take_text(char **text, const Cursor *cursor, int index)
{
    g_free(*text);
    *text = g_strdup(cursor->get(cursor->context, index, VALUE_TEXT).bytes);
}

static void on_row(void *argument, int statement, const Cursor *cursor)
{
    Turn *turn = argument;
    Lease *lease = turn->lease;
    const bool same_holder =
        lease->holder &&
        g_strcmp0(lease->holder, cursor->get(cursor->context, 0, VALUE_TEXT).bytes) == 0;

    if (statement == 0) {
        turn->epoch = cursor->get(cursor->context, 0, VALUE_INTEGER).integer;
        return;
    }
    lease->renewals =
        !same_holder
            ? 0
            : lease->renewals + (g_strcmp0(lease->expiry,
                                           cursor->get(cursor->context, 1, VALUE_TEXT).bytes) != 0);
    lease->heard_at = turn->sent_at;
    take_text(&lease->holder, cursor, 0);
    take_text(&lease->expiry, cursor, 1);
    take_text(&lease->secret, cursor, 2);
}

static void on_looked(void *argument, const GError *error)
{
    g_autofree Turn *turn = argument;
    Lease *lease = turn->lease;

    lease->busy--;
    note_outcome(lease, error);
    lease->epoch = error ? 0 : turn->epoch;
    lease->renewed_at = turn->sent_at;
}

/* A server of an earlier format than the tables can still relay. */
static void look(Lease *lease)
{
    g_autoptr(GString) sql = g_string_new(NULL);

    lease->serving = false;
    put_renewal(sql, lease);
    g_string_append_printf(
        sql,
        ", epoch = epoch + 1, holder = '%s' FROM inarow WHERE (expires <= clock_timestamp() "
        "OR holder = '%s') AND format = %d RETURNING epoch;"
        "SELECT address, expires, secret FROM lease",
        lease->name, lease->name, STORE_FORMAT);
    ask(lease, sql->str, (PqCall){on_row, .done = on_looked}, (PqCall){0});
}

static void on_schema(void *argument, const GError *error)
{
    g_autofree Turn *turn = argument;
    Lease *lease = turn->lease;

    lease->busy--;
    lease->has_schema = !error;
    if (error && error->code != PQ_ERROR_LOST)
        lease->refusal = g_error_copy(error);
    else
        note_outcome(lease, error);
}

bool lease_tend(Lease *lease, bool eager, GError **error)
{
    const Millis pause = lease->epoch || lease->failing ? MIN(USUAL_MS, lease->span / 4)
                         : eager                        ? EAGER_MS
                                                        : WATCHFUL_MS;

    if (lease->refusal)
        return problem(error, "cannot use the database: %s", lease->refusal->message);
    if (lease->busy || millis_steady() < lease->asked_at + pause)
        return true;
    if (!lease->has_schema) {
        g_autoptr(GString) sql = g_string_new(NULL);

        dialect_put_schema(sql);
        ask(lease, sql->str, (PqCall){.done = on_schema}, (PqCall){0});
    } else if (lease_is_held(lease)) {
        lease_write(lease, "", (PqCall){0});
    } else {
        look(lease);
    }
    return true;
}

void lease_serve(Lease *lease)
{
    lease->serving = true;
}

static void on_released(void *lease, const GError *error G_GNUC_UNUSED)
{
    ((Lease *)lease)->epoch = 0;
}

void lease_release(Lease *lease)
{
    lease->serving = false;
    lease->releasing = true;
    lease_write(lease, "", (PqCall){NULL, on_released, lease});
}

void lease_abandon(Lease *lease)
{
    lease->epoch = 0;
    pq_reset(lease->pq);
}
