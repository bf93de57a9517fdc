#include "server/store/postgres/lease.h"

#include <sodium.h>
#include <string.h>

#include "common/base/error.h"
#include "server/store/postgres/formats.h"
#include "server/store/store.h"
#include "server/system/log.h"

enum { EAGER_MS = 50, USUAL_MS = 250, WATCHFUL_MS = 1000 };

#define RENEW "UPDATE lease SET expires = clock_timestamp() + $1::bigint * interval '1 ms'"

/* Both lock the lease's row until the commit, so no other server can take the lease in between. If
 * another has it already, no row is found, and the division by zero fails the whole transaction. */
static const char RENEW_IF_HELD[] =
    "WITH held AS (" RENEW
    ", address = $2::text WHERE epoch = $3::bigint RETURNING 1) SELECT 1 / count(*) FROM held";
static const char LOCK_IF_HELD[] =
    "SELECT 1 / count(*) FROM (SELECT FROM lease WHERE epoch = $1::bigint FOR SHARE) AS held";

typedef struct {
    Lease *lease;
    Millis sent_at;
    int64_t epoch; /* the one that it has taken */
    PqCall call;
    bool renews;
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

static void ask(Lease *lease, Transaction *transaction, PqCall steps, PqCall call)
{
    const Turn turn = {lease, millis_steady(), .call = call,
                       strcmp(((PqStatement *)transaction->pdata[0])->sql, LOCK_IF_HELD) != 0};

    lease->busy++;
    if (turn.renews)
        lease->asked_at = turn.sent_at;
    steps.argument = g_memdup2(&turn, sizeof turn);
    pq_run(lease->pq, transaction, steps);
}

static void on_written(void *argument, const GError *error)
{
    g_autofree Turn *turn = argument;
    Lease *lease = turn->lease;

    lease->busy--;
    if (!error && turn->renews)
        lease->renewed_at = turn->sent_at;
    if (lease->epoch != 0 && !g_error_matches(error, PQ_ERROR, PQ_ERROR_FENCED) &&
        !g_error_matches(error, PQ_ERROR, PQ_ERROR_REFUSED))
        note_outcome(lease, error);
    if (error && error->code != PQ_ERROR_REFUSED)
        lease->epoch = 0;
    if (turn->call.done)
        turn->call.done(turn->call.argument, error);
}

static Millis renewal_pause(const Lease *lease)
{
    return MIN(USUAL_MS, lease->span / 4);
}

/* Most commits only lock the row. Each update leaves a dead version of it, which no vacuum can
 * remove while a snapshot such as pg_dump's is open. */
Transaction *lease_begin_write(const Lease *lease)
{
    Transaction *transaction = transaction_new();
    const bool renews =
        lease->releasing ||
        millis_steady() >= MIN(lease->renewed_at, lease->asked_at) + renewal_pause(lease);

    transaction_add(transaction, renews ? RENEW_IF_HELD : LOCK_IF_HELD)->recurs = true;
    if (renews) {
        transaction_bind_integer(transaction, lease->releasing ? 0 : lease->span);
        transaction_bind_text(transaction, lease->serving ? lease->address : NULL);
    }
    transaction_bind_integer(transaction, lease->epoch ? lease->epoch : -1);
    return transaction;
}

void lease_write(Lease *lease, Transaction *transaction, PqCall call)
{
    ask(lease, transaction, (PqCall){.done = on_written}, call);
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

/* Takes the lease if it has run out, and reads who has it. A server of an earlier format than the
 * tables never takes it, but can still relay. */
static void look(Lease *lease)
{
    Transaction *transaction = transaction_new();

    lease->serving = false;
    transaction_add(
        transaction,
        RENEW ", address = NULL, epoch = epoch + 1, holder = $2::text FROM inarow WHERE (expires "
              "<= clock_timestamp() OR holder = $2::text) AND format = $3::bigint RETURNING epoch");
    transaction_bind_integer(transaction, lease->releasing ? 0 : lease->span);
    transaction_bind_text(transaction, lease->name);
    transaction_bind_integer(transaction, STORE_FORMAT);
    transaction_add(transaction, "SELECT address, expires, secret FROM lease");
    ask(lease, transaction, (PqCall){on_row, .done = on_looked}, (PqCall){0});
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
    const Millis pause = lease->epoch || lease->failing ? renewal_pause(lease)
                         : eager                        ? EAGER_MS
                                                        : WATCHFUL_MS;

    if (lease->refusal)
        return problem(error, "cannot use the database: %s", lease->refusal->message);
    if (lease->busy || millis_steady() < lease->asked_at + pause)
        return true;
    if (!lease->has_schema)
        ask(lease, formats_upgrade(), (PqCall){.done = on_schema}, (PqCall){0});
    else if (lease_is_held(lease))
        lease_write(lease, lease_begin_write(lease), (PqCall){0});
    else
        look(lease);
    return true;
}

void lease_serve(Lease *lease)
{
    lease->serving = true;
    lease->asked_at = 0;
}

static void on_released(void *lease, const GError *error G_GNUC_UNUSED)
{
    ((Lease *)lease)->epoch = 0;
}

void lease_release(Lease *lease)
{
    lease->serving = false;
    lease->releasing = true;
    lease_write(lease, lease_begin_write(lease), (PqCall){NULL, on_released, lease});
}

void lease_abandon(Lease *lease)
{
    lease->epoch = 0;
    pq_reset(lease->pq);
}
