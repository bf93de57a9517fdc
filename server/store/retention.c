#include "server/store/retention.h"

#include "server/system/log.h"

enum { REPORT_EVERY_MS = 3600 * 1000 };

bool retention_is_over_size(const Retention *retention, int64_t bytes)
{
    return retention->bytes_max > 0 && bytes > retention->bytes_max;
}

void retention_report(const Retention *retention, int64_t bytes, Millis wall, Millis *reported_at)
{
    if (!retention_is_over_size(retention, bytes) || wall < *reported_at + REPORT_EVERY_MS)
        return;
    *reported_at = wall;
    log_line(LOG_LEVEL_INFO, "the store has reached max-store, so finished games are deleted");
}
