/* The tables of plain rows. */
#ifndef INAROW_SERVER_STORE_TABLES_H
#define INAROW_SERVER_STORE_TABLES_H

#include "server/base/stored_rows.h"
#include "server/store/columns.h"

extern const Table TABLES[ROW_KINDS];

/* Adds the cursor's row, unless it makes no sense. That is logged, and left where it is. */
void tables_read(RowKind kind, const Cursor *cursor, const IdAllocator *allocator, Rows *rows);

#endif
