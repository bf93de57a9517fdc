#include "server/store/postgres/commit.h"

#include "server/store/events.h"
#include "server/store/game_row.h"
#include "server/store/tables.h"

static void put_games(Transaction *transaction, const Batch *batch)
{
    Bulk withdrawn = bulk_new(&GAMES_TABLE, GAMES_TABLE.keys);
    Bulk written = bulk_new(&GAMES_TABLE, GAMES_TABLE.count);

    for (size_t i = 0; i < batch->game_count; i++) {
        g_auto(GameRow) row = game_row_make(batch->games[i]);

        bulk_add(batch->games[i]->withdrawn ? &withdrawn : &written, &row);
    }
    bulk_delete(&withdrawn, transaction);
    bulk_write(&written, transaction);
}

static GBytes *key_of(const Table *table, const void *row)
{
    GByteArray *key = g_byte_array_new();

    for (const Column *column = table->columns; column < table->columns + table->keys; column++)
        g_byte_array_append(key, (const uint8_t *)row + column->offset, (guint)column->size);
    return g_byte_array_free_to_bytes(key);
}

/* Of several changes to a row, the last counts. */
static void put_changes(Transaction *transaction, const Batch *batch, RowKind kind)
{
    const Table *table = &TABLES[kind];
    Bulk deleted = bulk_new(table, table->keys);
    Bulk written = bulk_new(table, table->count);
    g_autoptr(GHashTable) seen =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);

    for (size_t i = batch->change_count; i-- > 0;) {
        const RowChange *change = &batch->changes[i];

        if (change->kind == kind && g_hash_table_add(seen, key_of(table, change->row)))
            bulk_add(change->deleted ? &deleted : &written, change->row);
    }
    bulk_delete(&deleted, transaction);
    bulk_write(&written, transaction);
}

static void put_sanctions(Transaction *transaction, const GArray *sanctions)
{
    Bulk written = bulk_new(&TABLES[ROW_SANCTION], TABLES[ROW_SANCTION].count);

    for (guint i = 0; i < sanctions->len; i++)
        bulk_add(&written, &g_array_index(sanctions, Sanction, i));
    transaction_add(transaction, "DELETE FROM sanctions");
    bulk_write(&written, transaction);
}

void commit_put_events(Transaction *transaction, const StoredEvent *events, size_t count,
                       int64_t seq)
{
    if (count == 0)
        return;
    g_autoptr(GByteArray) packed = events_pack_live(events, count);
    transaction_add(transaction,
                    "INSERT INTO live_events (seq, events) VALUES ($1::bigint, $2::bytea)")
        ->recurs = true;
    transaction_bind_integer(transaction, seq);
    transaction_bind(transaction, &(Value){VALUE_BYTES, .bytes = packed->data, packed->len});
}

void commit_put_batch(Transaction *transaction, const Batch *batch, int64_t seq)
{
    if (batch->allocator) {
        transaction_add(transaction, "UPDATE inarow SET reserved = $1::bigint");
        transaction_bind_integer(transaction, batch->allocator->reserved);
    }
    put_games(transaction, batch);
    for (RowKind kind = 0; kind < ROW_KINDS && batch->change_count > 0; kind++)
        put_changes(transaction, batch, kind);
    commit_put_events(transaction, batch->events, batch->event_count, seq);
    if (batch->sanctions)
        put_sanctions(transaction, batch->sanctions);
}
