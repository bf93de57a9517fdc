#include "server/store/postgres/maintenance.h"

#include "server/store/events.h"
#include "server/store/postgres/commit.h"
#include "server/store/retention.h"
#include "server/system/log.h"

enum { SWEEP_AFTER_MIN = 4096, ROWS_A_STEP = 128, REST_MS = 1000, PATIENCE_MS = 600 * 1000 };

/* The files do not shrink when rows go, so the size is that of the finished games' rows and, about,
 * of their indexes. */
#define SIZE "pg_column_size(games.*) + 100"

struct PostgresMaintenance {
    Lease *lease;
    Pq *pq;
    StoreStats *stats;
    GHashTable *live;
    bool busy;
    Millis rested_at;
    Millis pruning_reported_at;

    int64_t appended;  /* events since the last sweep began */
    int64_t survivors; /* of that sweep */
    int64_t swept_to;  /* -1 between sweeps */
    int64_t last;      /* these three are of the present step */
    int rows;
    GArray *kept;

    Millis measured_to;
};

PostgresMaintenance *maintenance_new(Lease *lease, StoreStats *stats)
{
    PostgresMaintenance *self = g_new(PostgresMaintenance, 1);

    *self = (PostgresMaintenance){lease, pq_new(lease->base, lease->uri, PATIENCE_MS), stats,
                                  g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
                                  .kept = g_array_new(FALSE, FALSE, sizeof(StoredEvent))};
    return self;
}

void maintenance_free(PostgresMaintenance *self)
{
    pq_free(self->pq);
    g_hash_table_unref(self->live);
    g_array_unref(self->kept);
    g_free(self);
}

void maintenance_note_game(PostgresMaintenance *self, Serial serial, bool live)
{
    if (live)
        g_hash_table_add(self->live, g_memdup2(&serial, sizeof serial));
    else
        g_hash_table_remove(self->live, &serial);
}

void maintenance_note_events(PostgresMaintenance *self, size_t count)
{
    self->appended += (int64_t)count;
}

static void on_pruned(void *argument, const GError *error)
{
    PostgresMaintenance *self = argument;

    if (error && error->code == PQ_ERROR_REFUSED)
        log_limited(LOG_LEVEL_WARN, "cannot tidy the database for now: %s", error->message);
    self->busy = false;
    self->rested_at = millis_steady() + (error || self->rows == 0 ? REST_MS : 0);
}

static void on_events(void *argument, int statement G_GNUC_UNUSED, const Cursor *cursor)
{
    PostgresMaintenance *self = argument;
    g_autoptr(GArray) events = g_array_new(FALSE, FALSE, sizeof(StoredEvent));

    events_read_live(cursor, events);
    for (guint i = 0; i < events->len; i++)
        if (g_hash_table_contains(self->live, &g_array_index(events, StoredEvent, i).game))
            g_array_append_val(self->kept, g_array_index(events, StoredEvent, i));
    self->last = cursor->get(cursor->context, 1, VALUE_INTEGER).integer;
    self->rows++;
}

static void on_swept(void *argument, const GError *error)
{
    PostgresMaintenance *self = argument;

    self->swept_to = error || self->rows < ROWS_A_STEP ? -1 : self->last;
    self->survivors += self->kept->len;
    self->busy = false;
}

/* What is kept takes the place of the last row, and so stays in order with the rest. */
static void on_stretch(void *argument, const GError *error)
{
    PostgresMaintenance *self = argument;
    if (error || self->rows == 0) {
        on_swept(self, error);
        return;
    }
    Transaction *transaction = lease_begin_write(self->lease);
    transaction_add(transaction,
                    "DELETE FROM live_events WHERE seq > $1::bigint AND seq <= $2::bigint");
    transaction_bind_integer(transaction, self->swept_to);
    transaction_bind_integer(transaction, self->last);
    commit_put_events(transaction, (const void *)self->kept->data, self->kept->len, self->last);
    lease_write(self->lease, transaction, (PqCall){NULL, on_swept, self});
}

static void sweep(PostgresMaintenance *self)
{
    Transaction *transaction = transaction_new();

    transaction_add(
        transaction,
        "SELECT events, seq FROM live_events WHERE seq > $1::bigint ORDER BY seq LIMIT $2::bigint");
    transaction_bind_integer(transaction, self->swept_to);
    transaction_bind_integer(transaction, ROWS_A_STEP);
    g_array_set_size(self->kept, 0);
    pq_run(self->pq, transaction, (PqCall){on_events, on_stretch, self});
}

static void on_pruning_row(void *argument, int statement, const Cursor *cursor)
{
    enum { MEASURED, MARKED, DELETED, DELETED_TOURNAMENT };
    PostgresMaintenance *self = argument;
    StoreUsage *usage = &self->stats->usage;
    const int64_t bytes = cursor->get(cursor->context, 0, VALUE_INTEGER).integer;

    self->rows += statement != MEASURED;
    if (statement == MEASURED) {
        usage->bytes += bytes;
        self->measured_to =
            MAX(self->measured_to, cursor->get(cursor->context, 1, VALUE_INTEGER).integer);
        usage->pruned_until = cursor->get(cursor->context, 2, VALUE_INTEGER).integer;
    } else if (statement == DELETED) {
        usage->bytes = MAX(usage->bytes - bytes, 0);
        self->stats->deleted++;
    }
}

/* A tournament's games go together once it has ended, and the tournament after them. The mark
 * outlives a takeover, so that none is left with a part of its games. In these, $1 says whether it
 * is for room, and what ended before $2 is too old. */
/* Nothing rated goes for room while a running tournament has unrated games, which cannot go yet. */
#define WORTH_MAX                                                                                  \
    "(2 - (EXISTS (SELECT FROM tournaments AS live WHERE ended_ms IS NULL AND rated = 0 AND "      \
    "EXISTS (SELECT FROM games WHERE tournament = live.serial AND games.ended_ms IS NOT "          \
    "NULL)))::int)"
#define MARKED_TOURNAMENT "(SELECT serial FROM tournaments WHERE pruning = 1)"
static const char MARK_TOURNAMENT[] =
    "UPDATE tournaments SET pruning = 1 WHERE NOT EXISTS " MARKED_TOURNAMENT
    " AND serial = coalesce((SELECT serial FROM tournaments WHERE ended_ms < $2::bigint ORDER BY "
    "ended_ms LIMIT 1), "
    "(SELECT serial FROM (SELECT serial, 1 + rated AS worth, ended_ms FROM tournaments WHERE "
    "ended_ms IS NOT NULL ORDER BY rated, ended_ms LIMIT 1) AS least WHERE $1::bigint = 1 AND "
    "least.worth <= " WORTH_MAX " AND "
    "coalesce((SELECT (worth, ended_ms) >= (least.worth, least.ended_ms) FROM games WHERE worth IS "
    "NOT NULL ORDER BY worth, ended_ms LIMIT 1), true))) RETURNING 0";
static const char DELETE_GAMES[] =
    "WITH gone AS (DELETE FROM games WHERE serial = ANY (ARRAY("
    "(SELECT serial FROM games WHERE tournament = " MARKED_TOURNAMENT
    " AND ended_ms IS NOT NULL LIMIT $3::bigint) UNION "
    "(SELECT serial FROM games WHERE worth IN (0, 1, 2) AND ended_ms < $2::bigint ORDER BY worth, "
    "ended_ms LIMIT $3::bigint) UNION "
    "(SELECT serial FROM games WHERE $1::bigint = 1 AND NOT EXISTS " MARKED_TOURNAMENT
    " AND worth = (SELECT min(worth) FROM games) AND worth <= " WORTH_MAX
    " ORDER BY worth, ended_ms LIMIT $3::bigint))) "
    "RETURNING " SIZE " AS size, ended_ms), "
    "noted AS (UPDATE inarow SET pruned_ms = greatest(pruned_ms, (SELECT max(ended_ms) FROM gone)) "
    "WHERE EXISTS (SELECT FROM gone)) SELECT size FROM gone";
static const char DELETE_TOURNAMENT[] =
    "WITH gone AS (DELETE FROM tournaments WHERE pruning = 1 AND NOT EXISTS (SELECT FROM games "
    "WHERE tournament = tournaments.serial AND ended_ms IS NOT NULL) RETURNING serial), "
    "e AS (DELETE FROM entrants WHERE tournament = (SELECT serial FROM gone)), f AS (DELETE FROM "
    "fixtures WHERE tournament = (SELECT serial FROM gone)) SELECT 0 FROM gone";

static void add_deletion(Transaction *transaction, const char *sql, bool for_room, Millis age_max)
{
    transaction_add(transaction, sql);
    transaction_bind_integer(transaction, for_room);
    transaction_bind_integer(transaction, age_max > 0 ? g_get_real_time() / 1000 - age_max : 0);
}

static void prune(PostgresMaintenance *self, const Retention *retention)
{
    const bool for_room = retention_is_over_size(retention, self->stats->usage.bytes);
    Transaction *transaction = transaction_new();

    retention_report(retention, self->stats->usage.bytes, g_get_real_time() / 1000,
                     &self->pruning_reported_at);

    transaction_add(
        transaction,
        "SELECT sum(" SIZE
        "), max(ended_ms), (SELECT pruned_ms FROM inarow) FROM games WHERE ended_ms > $1::bigint");
    transaction_bind_integer(transaction, self->measured_to);
    if (retention->bytes_max > 0 || retention->age_max > 0) {
        add_deletion(transaction, MARK_TOURNAMENT, for_room, retention->age_max);
        add_deletion(transaction, DELETE_GAMES, for_room, retention->age_max);
        transaction_bind_integer(transaction, ROWS_A_STEP);
        transaction_add(transaction, DELETE_TOURNAMENT);
    }
    pq_run(self->pq, transaction, (PqCall){on_pruning_row, on_pruned, self});
}

/* A sweep waits for as many new events as the last one left. */
void maintenance_tend(PostgresMaintenance *self, const Retention *retention)
{
    if (self->swept_to < 0 && self->appended >= MAX(SWEEP_AFTER_MIN, self->survivors))
        self->swept_to = self->appended = self->survivors = 0;
    if (self->busy || (self->swept_to < 0 && millis_steady() < self->rested_at))
        return;
    self->busy = true;
    self->rows = 0;
    if (millis_steady() >= self->rested_at)
        prune(self, retention);
    else
        sweep(self);
}
