#include "server/store/postgres/janitor.h"

#include "server/store/events.h"
#include "server/store/formats.h"
#include "server/store/postgres/commit.h"
#include "server/store/queries.h"
#include "server/system/log.h"

enum { SWEEP_AFTER_MIN = 4096, ROWS_A_STEP = 128, REST_MS = 1000, PATIENCE_MS = 600 * 1000 };

/* The files do not shrink when rows go, so the size is that of the finished games' rows and, about,
 * of their indexes. */
#define SIZE "pg_column_size(games.*) + 100"

struct Janitor {
    Lease *lease;
    Pq *pq;
    StoreStats *stats;
    GHashTable *live;
    bool busy;
    Millis rested_at;

    int64_t appended;  /* events since the last sweep began */
    int64_t survivors; /* of that sweep */
    int64_t swept_to;  /* -1 between sweeps */
    int64_t last;      /* these three are of the present step */
    int rows;
    GArray *kept;

    Millis measured_to;
    Serial outlived;
};

Janitor *janitor_new(Lease *lease, StoreStats *stats)
{
    Janitor *self = g_new(Janitor, 1);

    *self = (Janitor){lease, pq_new(lease->base, lease->uri, PATIENCE_MS), stats,
                      g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
                      .kept = g_array_new(FALSE, FALSE, sizeof(StoredEvent))};
    return self;
}

void janitor_free(Janitor *self)
{
    pq_free(self->pq);
    g_hash_table_unref(self->live);
    g_array_unref(self->kept);
    g_free(self);
}

void janitor_note_game(Janitor *self, Serial serial, bool live)
{
    if (live)
        g_hash_table_add(self->live, g_memdup2(&serial, sizeof serial));
    else
        g_hash_table_remove(self->live, &serial);
}

void janitor_note_events(Janitor *self, size_t count)
{
    self->appended += (int64_t)count;
}

static void on_pruned(void *argument, const GError *error)
{
    Janitor *self = argument;

    if (error && error->code == PQ_ERROR_REFUSED)
        log_limited(LOG_LEVEL_WARN, "cannot tidy the database for now: %s", error->message);
    self->busy = false;
    self->rested_at = millis_steady() + (error || self->rows == 0 ? REST_MS : 0);
}

static void on_events(void *argument, int statement G_GNUC_UNUSED, const Cursor *cursor)
{
    Janitor *self = argument;
    g_autoptr(GArray) events = g_array_new(FALSE, FALSE, sizeof(StoredEvent));

    events_read(cursor, events);
    for (guint i = 0; i < events->len; i++)
        if (g_hash_table_contains(self->live, &g_array_index(events, StoredEvent, i).game))
            g_array_append_val(self->kept, g_array_index(events, StoredEvent, i));
    self->last = cursor->get(cursor->context, 2, VALUE_INTEGER).integer;
    self->rows++;
}

static void on_swept(void *argument, const GError *error)
{
    Janitor *self = argument;

    self->swept_to = error || self->rows < ROWS_A_STEP ? -1 : self->last;
    self->survivors += self->kept->len;
    self->busy = false;
}

/* What is kept takes the place of the last row, and so stays in order with the rest. */
static void on_stretch(void *argument, const GError *error)
{
    Janitor *self = argument;
    g_autoptr(GString) sql = g_string_new(NULL);

    if (error || self->rows == 0) {
        on_swept(self, error);
        return;
    }
    g_string_printf(sql,
                    "DELETE FROM live_moves WHERE seq > %" G_GINT64_FORMAT
                    " AND seq <= %" G_GINT64_FORMAT ";",
                    self->swept_to, self->last);
    commit_put_events(sql, (const void *)self->kept->data, self->kept->len, self->last);
    lease_write(self->lease, sql->str, (PqCall){NULL, on_swept, self});
}

static void sweep(Janitor *self)
{
    g_autofree char *sql =
        g_strdup_printf("SELECT moves, events, seq FROM live_moves WHERE seq > %" G_GINT64_FORMAT
                        " ORDER BY seq LIMIT %d",
                        self->swept_to, ROWS_A_STEP);

    g_array_set_size(self->kept, 0);
    pq_run(self->pq, sql, (PqCall){on_events, on_stretch, self});
}

static void on_pruning_row(void *argument, int statement, const Cursor *cursor)
{
    enum { MEASURED, DELETED };
    Janitor *self = argument;
    const int64_t first = cursor->get(cursor->context, 0, VALUE_INTEGER).integer;

    if (statement == MEASURED) {
        self->stats->bytes += first;
        self->measured_to =
            MAX(self->measured_to, cursor->get(cursor->context, 1, VALUE_INTEGER).integer);
    } else if (statement == DELETED) {
        self->stats->bytes = MAX(self->stats->bytes - first, 0);
        self->stats->deleted++;
        self->rows++;
    } else {
        self->outlived = first;
    }
}

/* For room, the games that no one played go first. */
static void put_deletion(GString *sql, Millis ended_before)
{
    g_string_append_printf(sql,
                           "DELETE FROM games WHERE serial = ANY(ARRAY((SELECT serial FROM games "
                           "WHERE %s AND " SQL_UNPLAYED " ORDER BY ended_ms LIMIT %d) UNION ALL "
                           "(SELECT serial FROM games WHERE ended_ms < $1 ORDER BY ended_ms LIMIT "
                           "%d) LIMIT %d)) RETURNING " SIZE ";" QUERY_OUTLIVED_TOURNAMENT ";",
                           ended_before == MILLIS_NEVER ? "true" : "false", ROWS_A_STEP,
                           ROWS_A_STEP, ROWS_A_STEP);
}

static void prune(Janitor *self, const Retention *retention)
{
    const bool too_large = retention->bytes_max > 0 && self->stats->bytes > retention->bytes_max;
    const Millis ended_before =
        too_large ? MILLIS_NEVER : g_get_real_time() / 1000 - retention->age_max;
    g_autofree char *limit = g_strdup_printf("%" G_GINT64_FORMAT, ended_before);
    g_autoptr(GString) sql = g_string_new(NULL);

    g_string_printf(sql,
                    "SELECT sum(" SIZE
                    "), max(ended_ms) FROM games WHERE ended_ms > %" G_GINT64_FORMAT ";",
                    self->measured_to);
    if (too_large || retention->age_max > 0)
        put_deletion(sql, ended_before);
    if (self->outlived)
        g_string_append_printf(sql, DELETE_TOURNAMENT, self->outlived, self->outlived,
                               self->outlived);
    self->outlived = 0;
    g_string_replace(sql, "$1", limit, 0);
    pq_run(self->pq, sql->str, (PqCall){on_pruning_row, on_pruned, self});
}

/* A sweep waits for as many new events as the last one left. */
void janitor_tend(Janitor *self, const Retention *retention)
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
