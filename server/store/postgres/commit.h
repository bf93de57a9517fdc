/* A batch as statements. */
#ifndef INAROW_SERVER_STORE_POSTGRES_COMMIT_H
#define INAROW_SERVER_STORE_POSTGRES_COMMIT_H

#include "server/core/base/archive.h"

/* Its events become the row of live_moves with this number. */
void commit_put_batch(GString *sql, const Batch *batch, int64_t seq);
void commit_put_events(GString *sql, const StoredEvent *events, size_t count, int64_t seq);

#endif
