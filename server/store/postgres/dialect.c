#include "server/store/postgres/dialect.h"

#include <sodium.h>

#include "common/base/json_writer.h"
#include "server/store/formats.h"

/* An index of PostgreSQL gives no order under "IS NULL". */
static const char *const TRANSLATIONS[][2] = {
    {"INTEGER", "BIGINT"},
    {"BLOB", "BYTEA"},
    {"REAL", "DOUBLE PRECISION"},
    {"NOT invitation", "invitation = 0"},
    {"INDEXED BY history", ""},
    {"INDEXED BY games_by_end", ""},
    {"(room, ended_ms)", "(coalesce(room, ''), ended_ms, serial)"},
    {"room IS $4", "coalesce(room, '') = $4"},
};

static GString *translate(const char *sqlite)
{
    GString *sql = g_string_new(sqlite);

    for (size_t i = 0; i < G_N_ELEMENTS(TRANSLATIONS); i++)
        g_string_replace(sql, TRANSLATIONS[i][0], TRANSLATIONS[i][1], 0);
    return sql;
}

/* In this form no setting changes what a backslash means. */
static void put_text(GString *sql, const char *text, size_t size)
{
    g_autofree char *mended =
        g_utf8_validate_len(text, size, NULL) ? NULL : g_utf8_make_valid(text, (gssize)size);

    text = mended ? mended : text;
    size = mended ? strlen(mended) : size;
    char *at = json_write_copy(json_write_begin(sql, 2 * size + sizeof "E''"), "E'", 2);
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '\'' || text[i] == '\\')
            *at++ = text[i];
        *at++ = text[i];
    }
    json_write_end(sql, json_write_copy(at, "'", 1));
}

static void put_bytes(GString *sql, const void *bytes, size_t size)
{
    json_write_literal(sql, "E'\\\\x");
    json_write_end(sql, sodium_bin2hex(json_write_begin(sql, 2 * size), 2 * size + 1, bytes, size) +
                            2 * size);
    json_write_literal(sql, "'::bytea");
}

void dialect_put_value(GString *sql, const Value *value)
{
    char digits[MAX(TEXT_INTEGER_SIZE, G_ASCII_DTOSTR_BUF_SIZE)];

    switch (value->kind) {
    case VALUE_NULL:
        json_write_literal(sql, "NULL");
        break;
    case VALUE_INTEGER:
        json_write_literal(sql, text_from_integer(digits, value->integer));
        break;
    case VALUE_REAL:
        json_write_literal(sql, g_ascii_dtostr(digits, sizeof digits, value->real));
        break;
    case VALUE_TEXT:
        put_text(sql, value->bytes, value->size);
        break;
    case VALUE_BYTES:
        put_bytes(sql, value->bytes, value->size);
        break;
    }
}

static Value parameter(const GameQuery *query, int number)
{
    const int64_t numbers[] = {query->serial, query->ended, query->limit, query->owner};

    if (number == G_N_ELEMENTS(numbers) && query->kind == QUERY_ROOM)
        return (Value){VALUE_TEXT, .bytes = query->room, strlen(query->room)};
    return (Value){VALUE_INTEGER, .integer = numbers[number - 1]};
}

void dialect_put_select(GString *sql, const Table *table, const char *rest, const GameQuery *query)
{
    g_autoptr(GString) translated = translate(rest);

    columns_put_names(g_string_append(sql, "SELECT "), table, table->count);
    g_string_append_printf(sql, " FROM %s ", table->name);
    for (const char *at = translated->str; *at; at++) {
        if (*at == '$' && query)
            dialect_put_value(sql, (Value[]){parameter(query, *++at - '0')});
        else
            g_string_append_c(sql, *at);
    }
    g_string_append_c(sql, ';');
}

static void put_identity(GString *sql)
{
    uint8_t random[2][ID_KEY_SIZE];

    randombytes_buf(random, sizeof random);
    put_bytes(g_string_append(sql, "INSERT INTO inarow VALUES (1, "), random[0], ID_KEY_SIZE);
    put_bytes(g_string_append(
                  sql,
                  ", 0); CREATE TABLE lease (epoch BIGINT NOT NULL, holder TEXT, address TEXT, "
                  "expires TIMESTAMPTZ NOT NULL, secret TEXT NOT NULL); INSERT INTO lease VALUES "
                  "(0, NULL, NULL, 'epoch', encode("),
              random[1], ID_KEY_SIZE);
    g_string_append(sql, ", 'hex'));");
}

void dialect_put_schema(GString *sql)
{
    g_string_append_printf(
        sql,
        "DO $$ DECLARE have BIGINT := 0; BEGIN PERFORM pg_advisory_xact_lock(hashtext('inarow'));"
        "IF current_setting('server_encoding') NOT IN ('UTF8', 'SQL_ASCII') THEN RAISE 'its "
        "encoding must be UTF8'; END IF;"
        "IF EXISTS (SELECT FROM pg_tables WHERE tablename = 'inarow' AND schemaname = "
        "current_schema()) "
        "THEN SELECT format INTO have FROM inarow; END IF;"
        "IF have > %d THEN RAISE 'it is in format %%, which needs a newer inarowd', have; END IF;",
        STORE_FORMAT);
    for (int step = 0; step < STORE_FORMAT; step++) {
        g_autoptr(GString) statements = translate(FORMAT_STEPS[step]);

        if (step == 0)
            put_identity(statements);
        else /* An owner of the earlier format must write no more. */
            g_string_prepend(statements,
                             "UPDATE lease SET epoch = epoch + 1, holder = NULL, address = NULL, "
                             "expires = 'epoch' WHERE holder IS NOT NULL;");
        g_string_append_printf(sql, "IF have <= %d THEN %s UPDATE inarow SET format = %d; END IF;",
                               step, statements->str, step + 1);
    }
    g_string_append(sql, "END $$;");
}
