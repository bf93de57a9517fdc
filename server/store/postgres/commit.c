#include "server/store/postgres/commit.h"

#include "server/store/events.h"
#include "server/store/game_row.h"
#include "server/store/postgres/dialect.h"
#include "server/store/tables.h"

/* The changes to one table. Its cost is by the statement, so there are two. */
typedef struct {
    const Table *table;
    GString *keys; /* of the rows that go */
    GString *rows; /* that come */
} Rewrite;

static Rewrite rewrite_new(const Table *table)
{
    return (Rewrite){table, g_string_new(NULL), g_string_new(NULL)};
}

static void put_tuple(GString *list, const Table *table, int count, const void *row)
{
    Value value = {0};

    g_string_append(list, list->len > 0 ? ",(" : "(");
    for (int i = 0; i < count; i++) {
        columns_get(&table->columns[i], row, &value);
        dialect_put_value(list, &value);
        g_string_append_c(list, i + 1 < count ? ',' : ')');
    }
}

static void rewrite_add(const Rewrite *rewrite, const void *row, bool deleted)
{
    if (rewrite->table->keys > 0)
        put_tuple(rewrite->keys, rewrite->table, rewrite->table->keys, row);
    if (!deleted)
        put_tuple(rewrite->rows, rewrite->table, rewrite->table->count, row);
}

static void rewrite_finish(GString *sql, const Rewrite *rewrite)
{
    const Table *table = rewrite->table;

    if (rewrite->keys->len > 0) {
        g_string_append_printf(sql, "DELETE FROM %s WHERE (", table->name);
        columns_put_names(sql, table, table->keys);
        g_string_append_printf(sql, ") IN (%s%s);", table->keys > 1 ? "VALUES " : "",
                               rewrite->keys->str);
    }
    if (rewrite->rows->len > 0) {
        g_string_append_printf(sql, "INSERT INTO %s (", table->name);
        columns_put_names(sql, table, table->count);
        g_string_append_c(g_string_append(g_string_append(sql, ") VALUES "), rewrite->rows->str),
                          ';');
    }
    g_string_free(rewrite->keys, TRUE);
    g_string_free(rewrite->rows, TRUE);
}

static void put_games(GString *sql, const Batch *batch)
{
    const Rewrite rewrite = rewrite_new(&GAMES_TABLE);

    for (size_t i = 0; i < batch->game_count; i++) {
        g_auto(GameRow) row = game_row_make(batch->games[i]);
        rewrite_add(&rewrite, &row, batch->games[i]->withdrawn);
    }
    rewrite_finish(sql, &rewrite);
}

/* Of several changes to a row, the last counts. */
static void put_changes(GString *sql, const Batch *batch, RowKind kind)
{
    const Rewrite rewrite = rewrite_new(&TABLES[kind]);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (size_t i = batch->change_count; i-- > 0;) {
        if (batch->changes[i].kind != kind)
            continue;
        GString *key = g_string_new(NULL);
        put_tuple(key, rewrite.table, rewrite.table->keys, batch->changes[i].row);
        if (g_hash_table_add(seen, g_string_free(key, FALSE)))
            rewrite_add(&rewrite, batch->changes[i].row, batch->changes[i].deleted);
    }
    rewrite_finish(sql, &rewrite);
}

static void put_sanctions(GString *sql, const GArray *sanctions)
{
    const Rewrite rewrite = rewrite_new(&TABLES[ROW_SANCTION]);

    for (guint i = 0; i < sanctions->len; i++)
        rewrite_add(&rewrite, &g_array_index(sanctions, Sanction, i), false);
    rewrite_finish(g_string_append(sql, "DELETE FROM sanctions;"), &rewrite);
}

static void put_blob(GString *sql, GBytes *bytes)
{
    dialect_put_value(
        g_string_append_c(sql, ','),
        &(Value){VALUE_BYTES, .bytes = g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)});
}

void commit_put_events(GString *sql, const StoredEvent *events, size_t count, int64_t seq)
{
    if (count == 0)
        return;
    g_auto(PackedEvents) packed = events_pack(events, count);
    g_string_append_printf(
        sql, "INSERT INTO live_moves (seq, moves, events) VALUES (%" G_GINT64_FORMAT, seq);
    put_blob(sql, packed.moves);
    put_blob(sql, packed.events);
    g_string_append(sql, ");");
}

void commit_put_batch(GString *sql, const Batch *batch, int64_t seq)
{
    if (batch->allocator)
        g_string_append_printf(sql, "UPDATE inarow SET reserved = %" G_GINT64_FORMAT ";",
                               batch->allocator->reserved);
    put_games(sql, batch);
    for (RowKind kind = 0; kind < ROW_KINDS && batch->change_count > 0; kind++)
        put_changes(sql, batch, kind);
    commit_put_events(sql, batch->events, batch->event_count, seq);
    if (batch->sanctions)
        put_sanctions(sql, batch->sanctions);
}
