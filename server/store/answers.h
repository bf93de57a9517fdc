/* Turns the rows that a query has found into its answer. */
#ifndef INAROW_SERVER_STORE_ANSWERS_H
#define INAROW_SERVER_STORE_ANSWERS_H

#include "server/base/archive.h"
#include "server/store/columns.h"

GameAnswer answers_begin(const GameQuery *query);
void answers_add(GameAnswer *answer, const Cursor *cursor, const IdAllocator *allocator);
/* Logs the cause. */
void answers_fail(GameAnswer *answer, const char *cause);

#endif
