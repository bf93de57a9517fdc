#include "server/base/event_bytes.h"

#include "server/base/ids.h"

/* Numbers are in LEB128: seven bits a byte, lowest first, and the eighth says that more follow. */
enum { MORE = 0x80, NUMBER_BYTES_MAX = 6, EVENT_BYTES_MAX = 6 * NUMBER_BYTES_MAX };

typedef struct {
    const uint8_t *at;
    const uint8_t *end;
    bool damaged;
} Reader;

static uint8_t *put_number(uint8_t *at, uint64_t number)
{
    for (; number >= MORE; number >>= 7)
        *at++ = (uint8_t)(number | MORE);
    *at = (uint8_t)number;
    return at + 1;
}

static uint8_t *put_event(uint8_t *at, const GameEvent *event)
{
    at = put_number(at, event->kind);
    at = put_number(at, (uint32_t)(event->value + 1));
    at = put_number(at, (uint32_t)event->spent_ms + 1);
    return put_number(at, event->clock_ms);
}

static int64_t take_number(Reader *reader, int64_t max)
{
    int64_t number = 0;

    for (int i = 0; i < NUMBER_BYTES_MAX && reader->at < reader->end; i++) {
        number |= (int64_t)(*reader->at & ~MORE) << 7 * i;
        if (!(*reader->at++ & MORE)) {
            reader->damaged |= number > max;
            return MIN(number, max);
        }
    }
    reader->damaged = true;
    return 0;
}

static GameEvent take_event(Reader *reader)
{
    GameEvent event = {.kind = (uint8_t)take_number(reader, GAME_EVENT_KINDS - 1)};

    event.value = (int16_t)(take_number(reader, CELLS_MAX) - 1);
    event.spent_ms = (int32_t)(take_number(reader, (int64_t)INT32_MAX + 1) - 1);
    event.clock_ms = (uint32_t)take_number(reader, UINT32_MAX);
    return event;
}

GByteArray *events_pack_log(const GameLog *log)
{
    uint8_t *bytes = g_malloc((size_t)log->count * EVENT_BYTES_MAX + 1);
    uint8_t *at = bytes;

    for (int i = 0; i < log->count; i++)
        at = put_event(at, &log->events[i]);
    return g_byte_array_new_take(bytes, (size_t)(at - bytes));
}

bool events_unpack_log(const GByteArray *bytes, GameLog *log)
{
    Reader reader = {bytes->data, bytes->data + bytes->len, false};

    while (reader.at < reader.end && !reader.damaged)
        game_log_append(log, (GameEvent[]){take_event(&reader)});
    return !reader.damaged;
}

GByteArray *events_pack_live(const StoredEvent *events, size_t count)
{
    uint8_t *bytes = g_malloc(count * EVENT_BYTES_MAX + 1);
    uint8_t *at = bytes;

    for (size_t i = 0; i < count; i++) {
        at = put_number(at, (uint64_t)events[i].game);
        at = put_event(put_number(at, (uint64_t)events[i].number), &events[i].event);
    }
    return g_byte_array_new_take(bytes, (size_t)(at - bytes));
}

bool events_unpack_live(const uint8_t *bytes, size_t size, GArray *events)
{
    const guint before = events->len;

    if (size == 0)
        return false;
    Reader reader = {bytes, bytes + size, false};
    while (reader.at < reader.end && !reader.damaged) {
        StoredEvent stored = {.game = take_number(&reader, SERIALS_MAX)};

        stored.number = (int)take_number(&reader, GAME_LOG_MAX);
        stored.event = take_event(&reader);
        g_array_append_val(events, stored);
    }
    if (reader.damaged)
        g_array_set_size(events, before);
    return !reader.damaged;
}
