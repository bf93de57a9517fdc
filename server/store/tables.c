#include "server/store/tables.h"

#include "server/store/validate.h"
#include "server/system/log.h"

#define TABLE(name, columns, keys)                                                                 \
    {                                                                                              \
        name, columns, G_N_ELEMENTS(columns), keys                                                 \
    }

static const Column SANCTIONS[] = {
    {"kind", COLUMN_OF(Sanction, kind), AS_WORD_OF(SANCTION_WORDS, -1)},
    {"target", COLUMN_OF(Sanction, target), .kind = AS_PREFIX},
    {"account", COLUMN_OF(Sanction, account), AS_INTEGER, NULL_FOR(0)},
    {"until_ms", COLUMN_OF(Sanction, until), AS_INTEGER, NULL_FOR(MILLIS_NEVER)},
};
static const Column ACCOUNTS[] = {
    {"serial", COLUMN_OF(StoredAccount, serial), .kind = AS_INTEGER},
    {"name", COLUMN_OF(StoredAccount, name), .kind = AS_TEXT},
    {"password_hash", COLUMN_OF(StoredAccount, password_hash), .kind = AS_TEXT},
    {"bot", COLUMN_OF(StoredAccount, bot), .kind = AS_INTEGER},
    {"registered_ms", COLUMN_OF(StoredAccount, registered), .kind = AS_INTEGER},
};
static const Column KEYS[] = {
    {"digest", COLUMN_OF(StoredKey, digest), .kind = AS_BLOB},
    {"account", COLUMN_OF(StoredKey, account), .kind = AS_INTEGER},
    {"used_ms", COLUMN_OF(StoredKey, used), .kind = AS_INTEGER},
};
static const Column RATINGS[] = {
    {"account", COLUMN_OF(StoredRating, account), .kind = AS_INTEGER},
    RULES_COLUMNS(StoredRating),
    {"rating", COLUMN_OF(StoredRating, glicko.rating), .kind = AS_REAL},
    {"deviation", COLUMN_OF(StoredRating, glicko.deviation), .kind = AS_REAL},
    {"volatility", COLUMN_OF(StoredRating, glicko.volatility), .kind = AS_REAL},
    {"played_ms", COLUMN_OF(StoredRating, played), .kind = AS_INTEGER},
    {"wins", COLUMN_OF(StoredRating, wins), .kind = AS_INTEGER},
    {"draws", COLUMN_OF(StoredRating, draws), .kind = AS_INTEGER},
    {"losses", COLUMN_OF(StoredRating, losses), .kind = AS_INTEGER},
    {"trail", COLUMN_OF(StoredRating, trail), .kind = AS_BLOB},
};

const Table TABLES[ROW_KINDS] = {
    [ROW_SANCTION] = TABLE("sanctions", SANCTIONS, 0),
    [ROW_ACCOUNT] = TABLE("accounts", ACCOUNTS, 1),
    [ROW_KEY] = TABLE("login_keys", KEYS, 1),
    [ROW_RATING] = TABLE("ratings", RATINGS, 6),
};

void tables_read(RowKind kind, const Cursor *cursor, const IdAllocator *allocator, Rows *rows)
{
    GArray *array = g_array_set_size(rows->of[kind], rows->of[kind]->len + 1);
    void *row = array->data + (array->len - 1) * ROW_SIZES[kind];

    columns_read(&TABLES[kind], cursor, row);
    if (validate_row(kind, row, allocator))
        return;
    log_limited(LOG_LEVEL_ERROR, "a row of the table %s makes no sense, and is ignored",
                TABLES[kind].name);
    g_array_set_size(array, array->len - 1);
}
