#include "server/store/postgres/transaction.h"

#include <string.h>

static const struct {
    const char *name;
    uint32_t oid;
} TYPES[] = {[VALUE_INTEGER] = {"bigint", 20},
             [VALUE_REAL] = {"float8", 701},
             [VALUE_TEXT] = {"text", 25},
             [VALUE_BYTES] = {"bytea", 17}};

static void free_bytes(gpointer bytes)
{
    if (bytes)
        g_byte_array_unref(bytes);
}

static void free_statement(gpointer data)
{
    PqStatement *statement = data;

    g_ptr_array_unref(statement->parameters);
    g_free(statement->sql);
    g_free(statement);
}

Transaction *transaction_new(void)
{
    return g_ptr_array_new_with_free_func(free_statement);
}

PqStatement *transaction_add(Transaction *transaction, const char *sql)
{
    PqStatement *statement = g_new(PqStatement, 1);

    *statement = (PqStatement){g_strdup(sql), g_ptr_array_new_with_free_func(free_bytes), false};
    g_ptr_array_add(transaction, statement);
    return statement;
}

void transaction_add_select(Transaction *transaction, const Table *table, const char *rest)
{
    g_autoptr(GString) sql = g_string_new("SELECT ");

    columns_put_names(sql, table, table->count);
    g_string_append_printf(sql, " FROM %s %s", table->name, rest);
    transaction_add(transaction, sql->str);
}

static void put_value(GByteArray *out, const Value *value)
{
    uint64_t bits = (uint64_t)value->integer;

    if (value->kind == VALUE_REAL)
        memcpy(&bits, &value->real, sizeof bits);
    if (value->kind == VALUE_INTEGER || value->kind == VALUE_REAL) {
        g_byte_array_append(out, (const uint8_t *)&(uint64_t){GUINT64_TO_BE(bits)}, sizeof bits);
    } else if (value->kind == VALUE_TEXT && !g_utf8_validate_len(value->bytes, value->size, NULL)) {
        g_autofree char *mended = g_utf8_make_valid(value->bytes, (gssize)value->size);

        g_byte_array_append(out, (const uint8_t *)mended, (guint)strlen(mended));
    } else {
        g_byte_array_append(out, value->bytes, (guint)value->size);
    }
}

void transaction_bind(Transaction *transaction, const Value *value)
{
    const PqStatement *last = transaction->pdata[transaction->len - 1];
    GByteArray *bytes = value->kind == VALUE_NULL ? NULL : g_byte_array_sized_new(sizeof(int64_t));

    if (bytes)
        put_value(bytes, value);
    g_ptr_array_add(last->parameters, bytes);
}

void transaction_bind_integer(Transaction *transaction, int64_t number)
{
    transaction_bind(transaction, &(Value){VALUE_INTEGER, .integer = number});
}

void transaction_bind_text(Transaction *transaction, const char *text)
{
    transaction_bind(transaction, &(Value){text ? VALUE_TEXT : VALUE_NULL, .bytes = text,
                                           text ? strlen(text) : 0});
}

/* An array begins with its dimensions, whether it may hold NULL, its elements' type, its length and
 * its first index. */
enum { ARRAY_HEADER_SIZE = 5 * sizeof(uint32_t) };

Bulk bulk_new(const Table *table, int count)
{
    return (Bulk){table, count, 0, g_ptr_array_new_with_free_func(free_bytes)};
}

static void add_element(Bulk *bulk, int column, const Value *value)
{
    if (bulk->rows == 0)
        g_ptr_array_add(bulk->arrays, g_byte_array_set_size(g_byte_array_new(), ARRAY_HEADER_SIZE));
    GByteArray *array = bulk->arrays->pdata[column];
    const guint start = array->len + sizeof(uint32_t);
    g_byte_array_set_size(array, start);
    if (value->kind != VALUE_NULL)
        put_value(array, value);
    const uint32_t length =
        GUINT32_TO_BE(value->kind == VALUE_NULL ? UINT32_MAX : array->len - start);
    memcpy(array->data + start - sizeof length, &length, sizeof length);
}

void bulk_add(Bulk *bulk, const void *row)
{
    Value value = {0};

    for (int i = 0; i < bulk->count; i++) {
        columns_get(&bulk->table->columns[i], row, &value);
        add_element(bulk, i, &value);
    }
    bulk->rows++;
}

void bulk_add_read(Bulk *bulk, const Cursor *cursor)
{
    for (int i = 0; i < bulk->count; i++)
        add_element(
            bulk, i,
            (Value[]){cursor->get(cursor->context, i, columns_kind(&bulk->table->columns[i]))});
    bulk->rows++;
}

static void put_source(GString *sql, const Bulk *bulk)
{
    g_string_append(sql, "SELECT * FROM unnest(");
    for (int i = 0; i < bulk->count; i++)
        g_string_append_printf(sql, "$%d::%s[]%c", i + 1,
                               TYPES[columns_kind(&bulk->table->columns[i])].name,
                               i + 1 < bulk->count ? ',' : ')');
}

static void add_statement(Bulk *bulk, Transaction *transaction, const GString *sql)
{
    PqStatement *statement = transaction_add(transaction, sql->str);

    for (int i = 0; i < bulk->count; i++) {
        const uint32_t header[] = {GUINT32_TO_BE(1), GUINT32_TO_BE(1),
                                   GUINT32_TO_BE(TYPES[columns_kind(&bulk->table->columns[i])].oid),
                                   GUINT32_TO_BE(bulk->rows), GUINT32_TO_BE(1)};

        memcpy(((GByteArray *)bulk->arrays->pdata[i])->data, header, ARRAY_HEADER_SIZE);
    }
    g_ptr_array_unref(statement->parameters);
    statement->parameters = g_ptr_array_ref(bulk->arrays);
    statement->recurs = true;
}

static GString *compose_write(const Bulk *bulk)
{
    const Table *table = bulk->table;
    GString *sql = g_string_new(NULL);

    g_string_printf(sql, "INSERT INTO %s (", table->name);
    columns_put_names(sql, table, table->count);
    put_source(g_string_append(sql, ") "), bulk);
    if (table->keys == 0)
        return sql;
    columns_put_names(g_string_append(sql, " ON CONFLICT ("), table, table->keys);
    for (int i = table->keys; i < table->count; i++)
        g_string_append_printf(sql, "%s%s = excluded.%s",
                               i > table->keys ? ", " : ") DO UPDATE SET ", table->columns[i].name,
                               table->columns[i].name);
    return sql;
}

static GString *compose_delete(const Bulk *bulk)
{
    GString *sql = g_string_new(NULL);

    g_string_printf(sql, "DELETE FROM %s WHERE (", bulk->table->name);
    columns_put_names(sql, bulk->table, bulk->count);
    put_source(g_string_append(sql, ") IN ("), bulk);
    return g_string_append_c(sql, ')');
}

static void finish(Bulk *bulk, Transaction *transaction, GString *(*compose)(const Bulk *))
{
    g_autoptr(GString) sql = bulk->rows > 0 ? compose(bulk) : NULL;

    if (sql)
        add_statement(bulk, transaction, sql);
    g_clear_pointer(&bulk->arrays, g_ptr_array_unref);
}

void bulk_write(Bulk *bulk, Transaction *transaction)
{
    finish(bulk, transaction, compose_write);
}

void bulk_delete(Bulk *bulk, Transaction *transaction)
{
    finish(bulk, transaction, compose_delete);
}
