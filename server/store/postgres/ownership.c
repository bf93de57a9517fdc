#include "server/store/postgres/ownership.h"

#include <sodium.h>
#include <string.h>

#include "server/base/ids.h"
#include "server/store/answers.h"
#include "server/store/game_row.h"
#include "server/store/postgres/commit.h"
#include "server/store/postgres/maintenance.h"
#include "server/store/postgres/queries.h"
#include "server/store/replay.h"
#include "server/store/tables.h"
#include "server/system/log.h"

enum { READ_PATIENCE_MS = 30 * 1000, SLOW_COMMIT_MICROS = G_USEC_PER_SEC };
enum { PEERS_AN_EPOCH = 1000000, EPOCHS_APART = 1000 };
enum { READ_IDENTITY, READ_GAMES, READ_EVENTS, READ_ROWS };

struct Ownership {
    Lease *lease;
    Pq *reader; /* so that no read holds up a commit */
    PostgresMaintenance *maintenance;
    IdAllocator allocator;
    int64_t last_seq;
    StoreStats stats;
    bool failed;
    bool refusing; /* the last commit was refused */
    Replay replay;
    Recovered recovered;

    GArray *ending; /* these five are of the commit that is under way; this one has Serials */
    size_t event_count;
    SaveDone *saved;
    void *argument;
    int64_t began;
};

typedef struct {
    const Ownership *ownership;
    GameAnswer answer;
    LoadDone *done;
    void *argument;
} Load;

static void read_identity(IdAllocator *allocator, const Cursor *cursor)
{
    const Value key = cursor->get(cursor->context, 0, VALUE_BYTES);

    memcpy(allocator->key, key.bytes, MIN(key.size, sizeof allocator->key));
    allocator->reserved = cursor->get(cursor->context, 1, VALUE_INTEGER).integer;
    allocator->reserved =
        ids_first_free(allocator, g_get_real_time() / 1000, false, randombytes_random()) - 1;
}

static void on_live_row(void *argument, int statement, const Cursor *cursor)
{
    Ownership *self = argument;

    if (statement == READ_IDENTITY) {
        read_identity(&self->allocator, cursor);
    } else if (statement == READ_GAMES) {
        replay_add_game(&self->replay, cursor, &self->allocator);
        maintenance_note_game(self->maintenance,
                              cursor->get(cursor->context, 0, VALUE_INTEGER).integer, true);
    } else if (statement == READ_EVENTS) {
        replay_add_events(&self->replay, cursor);
        self->last_seq = cursor->get(cursor->context, 1, VALUE_INTEGER).integer;
    } else {
        tables_read((RowKind)(statement - READ_ROWS), cursor, &self->allocator,
                    &self->recovered.rows);
    }
}

static void on_recovered(void *argument, const GError *error)
{
    Ownership *self = argument;

    self->failed = error != NULL;
    if (error)
        log_limited(LOG_LEVEL_ERROR, "cannot read the live games: %s", error->message);
    else
        self->recovered.games = replay_finish(&self->replay);
    self->recovered.allocator = self->allocator;
    self->recovered.peers_before = (uint64_t)(self->lease->epoch % EPOCHS_APART) * PEERS_AN_EPOCH;
    replay_clear(&self->replay);
}

/* The lease was taken in an earlier transaction, so this one sees the last holder's last commit. */
Ownership *ownership_new(Lease *lease)
{
    Ownership *self = g_new(Ownership, 1);
    Transaction *transaction = transaction_new();

    *self = (Ownership){lease,
                        pq_new(lease->base, lease->uri, READ_PATIENCE_MS),
                        maintenance_new(lease, &self->stats),
                        .stats.usage.spare_bytes = INT64_MAX,
                        .replay = replay_new(),
                        .ending = g_array_new(FALSE, FALSE, sizeof(Serial)),
                        .recovered.rows = stored_rows_new()};
    transaction_add(transaction, "SELECT id_key, reserved FROM inarow");
    transaction_add_select(transaction, &GAMES_TABLE, "WHERE ended_ms IS NULL ORDER BY serial");
    transaction_add(transaction, "SELECT events, seq FROM live_events ORDER BY seq");
    for (RowKind kind = 0; kind < ROW_KINDS; kind++)
        transaction_add_select(transaction, &TABLES[kind], TABLES[kind].in_memory);
    pq_run(self->reader, transaction, (PqCall){on_live_row, on_recovered, self});
    return self;
}

void ownership_free(Ownership *self)
{
    pq_free(self->reader);
    maintenance_free(self->maintenance);
    recovered_clear(&self->recovered);
    g_array_unref(self->ending);
    g_free(self);
}

bool ownership_take_recovered(Ownership *self, Recovered *recovered)
{
    if (!self->recovered.games)
        return false;
    *recovered = self->recovered;
    self->recovered = (Recovered){0};
    return true;
}

bool ownership_has_failed(const Ownership *self)
{
    return self->failed;
}

/* A game counts as live from before its commit, and as ended only after it. */
static void note_games(const Ownership *self, const Batch *batch)
{
    g_array_set_size(self->ending, 0);
    for (size_t i = 0; i < batch->game_count; i++) {
        if (batch->games[i]->status == STATUS_OVER)
            g_array_append_vals(self->ending, &batch->games[i]->serial, 1);
        else
            maintenance_note_game(self->maintenance, batch->games[i]->serial, true);
    }
}

/* Only a refusal is tried again. After any other error the outcome is unknown, and the next holder
 * reads it. */
static void on_saved(void *argument, const GError *error)
{
    Ownership *self = argument;
    const bool refused = error && g_error_matches(error, PQ_ERROR, PQ_ERROR_REFUSED);
    const int64_t micros = g_get_monotonic_time() - self->began;

    if (!error && micros >= SLOW_COMMIT_MICROS)
        log_limited(LOG_LEVEL_WARN, "a commit took %.1f s, in which all games stood still",
                    (double)micros / 1e6);
    if (refused && !self->refusing)
        log_limited(LOG_LEVEL_ERROR, "cannot store: %s; paused until writes work again",
                    error->message);
    if (!error && self->refusing)
        log_limited(LOG_LEVEL_WARN, "writes work again; the games go on");
    self->refusing = refused;
    self->stats.failures += error != NULL;
    if (!error) {
        self->stats.commits++;
        self->stats.commit_micros += micros;
        for (guint i = 0; i < self->ending->len; i++)
            maintenance_note_game(self->maintenance, g_array_index(self->ending, Serial, i), false);
        maintenance_note_events(self->maintenance, self->event_count);
    }
    self->saved(self->argument, !error);
}

static void save(void *context, const Batch *batch, SaveDone *done, void *argument)
{
    Ownership *self = context;
    Transaction *transaction = lease_begin_write(self->lease);

    self->event_count = batch->event_count;
    self->saved = done;
    self->argument = argument;
    self->began = g_get_monotonic_time();
    if (batch->allocator)
        self->allocator = *batch->allocator;
    note_games(self, batch);
    commit_put_batch(transaction, batch, ++self->last_seq);
    lease_write(self->lease, transaction, (PqCall){NULL, on_saved, self});
}

static void on_loaded_row(void *argument, int statement, const Cursor *cursor)
{
    Load *load = argument;

    if (load->answer.rows.of[0])
        tables_read((RowKind)(ROW_TOURNAMENT + statement), cursor, &load->ownership->allocator,
                    &load->answer.rows);
    else
        answers_add(&load->answer, cursor, &load->ownership->allocator);
}

static void on_loaded(void *argument, const GError *error)
{
    g_autofree Load *load = argument;

    if (error)
        answers_fail(&load->answer, error->message);
    load->done(load->argument, &load->answer);
}

static void load(void *context, GameQuery query, LoadDone *done, void *argument)
{
    const Ownership *self = context;
    pq_run(self->reader, queries_compose(&query),
           (PqCall){on_loaded_row, on_loaded,
                    g_memdup2(&(Load){self, answers_begin(&query), done, argument}, sizeof(Load))});
}

Archive ownership_archive(Ownership *self)
{
    return (Archive){self, save, load};
}

const StoreStats *ownership_stats(const Ownership *self)
{
    return &self->stats;
}

void ownership_maintain(Ownership *self, const Retention *retention)
{
    maintenance_tend(self->maintenance, retention);
}
