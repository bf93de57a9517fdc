/* A batch as statements. */
#ifndef INAROW_SERVER_STORE_POSTGRES_COMMIT_H
#define INAROW_SERVER_STORE_POSTGRES_COMMIT_H

#include "server/base/archive.h"
#include "server/store/postgres/transaction.h"

/* Its events become the row of live_events with this number. */
void commit_put_batch(Transaction *transaction, const Batch *batch, int64_t seq);
void commit_put_events(Transaction *transaction, const StoredEvent *events, size_t count,
                       int64_t seq);

#endif
