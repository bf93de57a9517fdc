/* The queries for finished games, and for a tournament's rows. */
#ifndef INAROW_SERVER_STORE_POSTGRES_QUERIES_H
#define INAROW_SERVER_STORE_POSTGRES_QUERIES_H

#include "server/base/archive.h"
#include "server/store/postgres/transaction.h"

/* A tournament takes a statement for each table from ROW_TOURNAMENT on. */
Transaction *queries_compose(const GameQuery *query);

#endif
