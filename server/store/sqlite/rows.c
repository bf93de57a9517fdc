#include "server/store/sqlite/rows.h"

#include "server/store/events.h"
#include "server/store/sqlite/sql.h"

/* The names of so many columns in brackets, the word, and as many parameters. */
static sqlite3_stmt *prepare(sqlite3 *db, GString *start, const Table *table, int count,
                             const char *word)
{
    g_autoptr(GString) sql = g_string_append(start, " (");

    columns_put_names(sql, table, count);
    g_string_append_printf(sql, ") %s (?", word);
    while (--count > 0)
        g_string_append(sql, ", ?");
    return sql_prepare(db, g_string_append_c(sql, ')')->str);
}

sqlite3_stmt *rows_prepare_write(sqlite3 *db, const Table *table)
{
    return prepare(db, g_string_append(g_string_new("INSERT OR REPLACE INTO "), table->name), table,
                   table->count, "VALUES");
}

sqlite3_stmt *rows_prepare_delete(sqlite3 *db, const Table *table)
{
    GString *sql = g_string_append(g_string_new("DELETE FROM "), table->name);

    if (table->keys > 0)
        return prepare(db, g_string_append(sql, " WHERE"), table, table->keys, "=");
    g_autofree char *all = g_string_free(sql, FALSE);
    return sql_prepare(db, all);
}

sqlite3_stmt *rows_prepare_select(sqlite3 *db, const Table *table, const char *rest)
{
    g_autoptr(GString) sql = g_string_new("SELECT ");

    columns_put_names(sql, table, table->count);
    g_string_append_printf(sql, " FROM %s %s", table->name, rest);
    return sql_prepare(db, sql->str);
}

static void bind_value(sqlite3_stmt *statement, int at, const Value *value)
{
    switch (value->kind) {
    case VALUE_NULL:
        sqlite3_bind_null(statement, at);
        break;
    case VALUE_INTEGER:
        sqlite3_bind_int64(statement, at, value->integer);
        break;
    case VALUE_REAL:
        sqlite3_bind_double(statement, at, value->real);
        break;
    case VALUE_TEXT:
        sqlite3_bind_text(statement, at, value->bytes, (int)value->size,
                          value->bytes == value->scratch.text ? SQLITE_TRANSIENT : SQLITE_STATIC);
        break;
    case VALUE_BYTES:
        sqlite3_bind_blob(statement, at, value->bytes, (int)value->size, SQLITE_STATIC);
        break;
    }
}

bool rows_run(sqlite3_stmt *statement, const Table *table, const void *row)
{
    const int count = sqlite3_bind_parameter_count(statement);
    Value value = {0};

    for (int i = 0; i < count; i++) {
        columns_get(&table->columns[i], row, &value);
        bind_value(statement, i + 1, &value);
    }
    return sql_run(statement);
}

static Value get_value(void *select, int index, ValueKind kind)
{
    sqlite3_value *found = sqlite3_column_value(select, index);
    Value value = {.kind = sqlite3_value_type(found) == SQLITE_NULL ? VALUE_NULL : kind};

    if (value.kind == VALUE_INTEGER)
        value.integer = sqlite3_value_int64(found);
    if (value.kind == VALUE_REAL)
        value.real = sqlite3_value_double(found);
    if (value.kind >= VALUE_TEXT) {
        value.bytes = kind == VALUE_TEXT ? sqlite3_value_text(found) : sqlite3_value_blob(found);
        value.size = (size_t)sqlite3_value_bytes(found);
    }
    return value;
}

Cursor rows_cursor(sqlite3_stmt *select)
{
    return (Cursor){select, get_value};
}

bool rows_append_events(sqlite3_stmt *append, const StoredEvent *events, size_t count)
{
    g_autoptr(GByteArray) packed = events_pack_live(events, count);

    sqlite3_bind_blob64(append, 1, packed->data, packed->len, SQLITE_STATIC);
    return sql_run(append);
}
