/* Anyone can edit a database, and the core trusts what it is given. So a game that is read must be
 * one that a server could have written. */
#ifndef INAROW_SERVER_STORE_VALIDATE_H
#define INAROW_SERVER_STORE_VALIDATE_H

#include "server/base/stored_game.h"
#include "server/base/stored_rows.h"

bool validate_game(const StoredGame *stored, const IdAllocator *allocator);

bool validate_row(RowKind kind, const void *row, const IdAllocator *allocator);

#endif
