/* Statements that PostgreSQL is to carry out together. Values go as parameters, never in the text,
 * so none can reach its log. */
#ifndef INAROW_SERVER_STORE_POSTGRES_TRANSACTION_H
#define INAROW_SERVER_STORE_POSTGRES_TRANSACTION_H

#include "server/store/columns.h"

typedef struct {
    char *sql;
    GPtrArray *parameters; /* a GByteArray for each, in PostgreSQL's binary form; or NULL */
    bool recurs;           /* so it is worth preparing */
} PqStatement;

/* Of PqStatement. */
typedef GPtrArray Transaction;

Transaction *transaction_new(void);
/* The text casts each parameter, as in $1::bigint. */
PqStatement *transaction_add(Transaction *transaction, const char *sql);
/* SELECT, the table's columns, its name, and the rest. */
void transaction_add_select(Transaction *transaction, const Table *table, const char *rest);
/* These give the last statement its next parameter. */
void transaction_bind(Transaction *transaction, const Value *value);
void transaction_bind_integer(Transaction *transaction, int64_t number);
void transaction_bind_text(Transaction *transaction, const char *text);

/* Rows of one table, as an array for each of its first so many columns. So one statement serves any
 * number of them. */
typedef struct {
    const Table *table;
    int count;
    guint rows;
    GPtrArray *arrays;
} Bulk;

Bulk bulk_new(const Table *table, int count);
void bulk_add(Bulk *bulk, const void *row);
void bulk_add_read(Bulk *bulk, const Cursor *cursor);
/* These two add a statement unless there are no rows, and free the bulk. A row that is written
 * takes the place of the one with its key. */
void bulk_write(Bulk *bulk, Transaction *transaction);
void bulk_delete(Bulk *bulk, Transaction *transaction);

#endif
