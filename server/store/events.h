/* Reads a row of live_events. */
#ifndef INAROW_SERVER_STORE_EVENTS_H
#define INAROW_SERVER_STORE_EVENTS_H

#include "server/base/event_bytes.h"
#include "server/store/columns.h"

/* As events_unpack_live(), from the cursor's first column. */
static inline bool events_read_live(const Cursor *cursor, GArray *events)
{
    const Value row = cursor->get(cursor->context, 0, VALUE_BYTES);

    return events_unpack_live(row.bytes, row.size, events);
}

#endif
