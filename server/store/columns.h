/* How the members of a struct become the values in a row of any database, and back. */
#ifndef INAROW_SERVER_STORE_COLUMNS_H
#define INAROW_SERVER_STORE_COLUMNS_H

#include "server/base/stored_game.h"

typedef enum { VALUE_NULL, VALUE_INTEGER, VALUE_REAL, VALUE_TEXT, VALUE_BYTES } ValueKind;

typedef struct {
    ValueKind kind;
    int64_t integer;
    double real;
    const void *bytes; /* a text also ends in NUL */
    size_t size;
    EndpointText scratch; /* `bytes` may point here */
} Value;

typedef enum {
    AS_INTEGER, /* of any size; of size 1, a bool */
    AS_REAL,
    AS_WORD,
    AS_TEXT,   /* in an array */
    AS_NAME,   /* a GRefString */
    AS_STRING, /* one that the struct owns */
    AS_LOAN,   /* one that lasts only as long as its value */
    AS_PREFIX,
    AS_BLOB,  /* in an array */
    AS_BYTES, /* a GByteArray */
} ColumnKind;

typedef struct {
    const char *name;
    size_t offset;
    size_t size;
    ColumnKind kind;
    bool nullable;
    int64_t fallback; /* what NULL, or an unknown word, stands for */
    const char *const *words;
} Column;

typedef struct {
    const char *name;
    const Column *columns;
    int count;
    int keys;              /* so many of the first columns */
    const char *in_memory; /* what follows its name, to select the rows that a server starts with */
} Table;

#define COLUMN_OF(Type, member) offsetof(Type, member), sizeof(((Type *)NULL)->member)
#define NULL_FOR(value) .nullable = true, .fallback = (value)
#define AS_WORD_OF(list, otherwise) AS_WORD, .words = (list), .fallback = (otherwise)
/* clang-format off */
#define RULES_COLUMNS(Type) \
    {"rows", COLUMN_OF(Type, rules.rows), .kind = AS_INTEGER}, \
    {"cols", COLUMN_OF(Type, rules.cols), .kind = AS_INTEGER}, \
    {"k", COLUMN_OF(Type, rules.k), .kind = AS_INTEGER}, \
    {"variant", COLUMN_OF(Type, rules.variant), AS_WORD_OF(VARIANT_WORDS, VARIANT_UNKNOWN)}, \
    {"opening", COLUMN_OF(Type, rules.opening), AS_WORD_OF(OPENING_WORDS, OPENING_FREE)}
/* clang-format on */

/* The present row of a query. */
typedef struct {
    void *context;
    /* As that kind, or as NULL. */
    Value (*get)(void *context, int index, ValueKind kind);
} Cursor;

ValueKind columns_kind(const Column *column);
void columns_get(const Column *column, const void *row, Value *value);
/* Into a struct that starts out zeroed. */
void columns_read(const Table *table, const Cursor *cursor, void *row);
/* Appends the names of the first so many, with commas. */
void columns_put_names(GString *sql, const Table *table, int count);

#endif
