/* The archive, in SQLite. A game is a row that is rewritten when its seats or status change. Its
 * moves are appended to a second table while it runs, and go into its row when it ends. */
#ifndef INAROW_SERVER_STORE_STORE_H
#define INAROW_SERVER_STORE_STORE_H

#include "server/core/archive.h"
#include "server/store/upkeep.h"

typedef struct Store Store;

typedef enum { SYNC_NORMAL, SYNC_FULL } SyncMode;

typedef struct {
    int64_t commits;
    int64_t commit_micros;
    int64_t failures;
    int64_t deleted; /* finished games */
} StoreStats;

/* A NULL path keeps everything in memory. A new database starts with the `fresh` ledger. A file
 * that is refused is left as it was. */
Store *store_open(const char *path, const IdAllocator *fresh, GError **error);
void store_close(Store *store);
void store_set_sync(Store *store, SyncMode mode);

Archive store_archive(Store *store);
IdAllocator store_allocator(const Store *store);
/* The live games, as StoredGame, oldest first. The caller owns each, and frees the array. */
StoredGame *store_take_live_games(Store *store, size_t *count);

/* So much has been stored since store_maintain() that it should not wait. */
bool store_needs_maintenance(const Store *store);
/* True if there is more to do. */
bool store_maintain(Store *store, const Retention *retention, Millis wall);
const StoreStats *store_stats(const Store *store);

#endif
