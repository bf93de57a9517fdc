/* What both stores decide alike about max-store. */
#ifndef INAROW_SERVER_STORE_RETENTION_H
#define INAROW_SERVER_STORE_RETENTION_H

#include "server/store/store.h"

bool retention_is_over_size(const Retention *retention, int64_t bytes);
/* Logs that games are deleted for room, at most once an hour. */
void retention_report(const Retention *retention, int64_t bytes, Millis wall, Millis *reported_at);

#endif
