/* The store, as the server sees it: the core's archive, and its own opening and cleanup. */
#ifndef INAROW_SERVER_STORE_STORE_H
#define INAROW_SERVER_STORE_STORE_H

#include "server/base/archive.h"
#include "server/base/ports.h"

struct event_base;
typedef struct Store Store;

enum { STORE_FORMAT = 4 };

typedef enum { SYNC_NORMAL, SYNC_FULL } SyncMode;

typedef struct {
    Millis age_max; /* 0 for no limit, like the next */
    int64_t bytes_max;
} Retention;

typedef struct {
    int64_t commits;
    int64_t commit_micros;
    int64_t failures;
    int64_t deleted; /* finished games */
    StoreUsage usage;
    int64_t repairs;
} StoreStats;

typedef struct {
    const char *path;         /* NULL keeps everything in memory */
    uint8_t key[ID_KEY_SIZE]; /* for a new store's ids */
    uint32_t random;
    Millis wall;
    Retention retention;
} StoreSetup;

#define STORE_ERROR g_quark_from_static_string("inarow-store")

typedef enum {
    STORE_ERROR_OTHER,
    STORE_ERROR_NOT_NOW, /* a full disk or another program's lock, which may pass */
    STORE_ERROR_DAMAGED,
} StoreError;

/* Migrates an older format, and repairs what it can. A file that is refused keeps all that it had.
 */
Store *store_open(const StoreSetup *setup, Recovered *recovered, GError **error);
void store_close(Store *store);
void store_set_sync(Store *store, SyncMode mode);
/* From now on, a commit that waits for the disk runs beside this loop. With NULL it no longer does,
 * and one that is under way is over on return. */
void store_commit_beside(Store *store, struct event_base *base);
/* Meanwhile, store_maintain() must not be called. */
bool store_is_committing(const Store *store);
Archive store_archive(Store *store);
const StoreStats *store_stats(const Store *store);

typedef enum {
    MAINTENANCE_DONE,
    MAINTENANCE_MORE,
    MAINTENANCE_REPAIRED, /* live games may be missing from it now, and must be stored again */
} Maintenance;

/* So much has happened since store_maintain() that it should not wait. */
bool store_needs_maintenance(const Store *store);
/* A few milliseconds of deleting or repairing. */
Maintenance store_maintain(Store *store, const Retention *retention, Millis wall);

/* A consistent copy of a store that may be in use, in a new file that only its owner can read. */
bool store_back_up(const char *path, const char *target, GError **error);

/* Checks the backup, and puts a copy of it into the data directory, whose lock the caller must
 * hold. The old files go into a new folder there, whose path is returned. */
char *store_restore(const char *backup, const char *directory, GError **error);

#endif
