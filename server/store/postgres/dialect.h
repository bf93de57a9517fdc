/* The store's SQL, as PostgreSQL reads it. A commit is one message of many statements, so values go
 * into its text. */
#ifndef INAROW_SERVER_STORE_POSTGRES_DIALECT_H
#define INAROW_SERVER_STORE_POSTGRES_DIALECT_H

#include "server/core/base/archive.h"
#include "server/store/columns.h"

void dialect_put_value(GString *sql, const Value *value);
/* SELECT, the table's columns, and the rest, which is in SQLite's dialect. A query gives its
 * parameters. */
void dialect_put_select(GString *sql, const Table *table, const char *rest, const GameQuery *query);
/* Makes or migrates the tables, whoever else does at the same time. It raises an error if they are
 * not for this release. */
void dialect_put_schema(GString *sql);

#endif
