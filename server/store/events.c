#include "server/store/events.h"

#include <string.h>

/* The two halves of an event in live_moves, with their numbers little-endian. A row of format 1
 * has only the first: its events are stones, numbered by their ply. */
typedef struct {
    int64_t game;
    uint16_t ply;
    uint8_t row;
    uint8_t col;
    uint32_t clock_ms;
} PackedMove;

typedef struct {
    uint32_t number;
    int32_t spent_ms;
    uint32_t kind;
} PackedEvent;

G_STATIC_ASSERT(sizeof(PackedMove) == 16 && sizeof(PackedEvent) == 12);

PackedEvents events_pack(const StoredEvent *events, size_t count)
{
    PackedMove *moves = g_new(PackedMove, count);
    PackedEvent *rest = g_new(PackedEvent, count);

    for (size_t i = 0; i < count; i++) {
        const StoredEvent *stored = &events[i];
        moves[i] = (PackedMove){GINT64_TO_LE(stored->game), GUINT16_TO_LE(stored->ply),
                                (uint8_t)stored->spot.row, (uint8_t)stored->spot.col,
                                GUINT32_TO_LE(stored->event.clock_ms)};
        rest[i] = (PackedEvent){GUINT32_TO_LE(stored->number), GINT32_TO_LE(stored->event.spent_ms),
                                GUINT32_TO_LE(stored->event.kind)};
    }
    return (PackedEvents){g_bytes_new_take(moves, count * sizeof *moves),
                          g_bytes_new_take(rest, count * sizeof *rest)};
}

void events_clear(PackedEvents *packed)
{
    g_bytes_unref(packed->moves);
    g_bytes_unref(packed->events);
}

static StoredEvent unpack(const uint8_t *move_bytes, const uint8_t *event_bytes)
{
    PackedMove move;
    PackedEvent rest;

    memcpy(&move, move_bytes, sizeof move);
    StoredEvent stored = {
        GINT64_FROM_LE(move.game),
        GUINT16_FROM_LE(move.ply),
        GUINT16_FROM_LE(move.ply),
        {move.row, move.col},
        {SPENT_UNKNOWN, GUINT32_FROM_LE(move.clock_ms), CELL_NONE, GAME_EVENT_STONE}};
    if (event_bytes) {
        memcpy(&rest, event_bytes, sizeof rest);
        stored.number = (int)MIN(GUINT32_FROM_LE(rest.number), INT32_MAX - 1);
        stored.event.spent_ms = MAX(GINT32_FROM_LE(rest.spent_ms), SPENT_UNKNOWN);
        stored.event.kind = (uint8_t)MIN(GUINT32_FROM_LE(rest.kind), GAME_EVENT_KINDS);
    }
    return stored;
}

bool events_read(const Cursor *cursor, GArray *events)
{
    const Value first = cursor->get(cursor->context, 0, VALUE_BYTES);
    const Value second = cursor->get(cursor->context, 1, VALUE_BYTES);
    const uint8_t *moves = first.bytes;
    const uint8_t *rest = second.bytes;
    const size_t size = first.size;
    const size_t count = size / sizeof(PackedMove);

    if (count == 0 || size % sizeof(PackedMove) != 0 ||
        (rest && second.size != count * sizeof(PackedEvent)))
        return false;
    for (size_t i = 0; i < count; i++) {
        const StoredEvent event =
            unpack(moves + i * sizeof(PackedMove), rest ? rest + i * sizeof(PackedEvent) : NULL);
        g_array_append_val(events, event);
    }
    return true;
}

/* In a log, each number has seven bits a byte, lowest first, and the eighth says that more follow.
 */
enum { NUMBERS_AN_EVENT = 4, NUMBER_BYTES_MAX = 5, MORE = 0x80 };

GByteArray *events_pack_log(const GameLog *log)
{
    uint8_t *bytes = g_malloc((size_t)log->count * NUMBERS_AN_EVENT * NUMBER_BYTES_MAX + 1);
    size_t size = 0;

    for (int i = 0; i < log->count; i++) {
        const GameEvent *event = &log->events[i];
        uint32_t numbers[NUMBERS_AN_EVENT] = {event->kind, (uint32_t)(event->value + 1),
                                              (uint32_t)event->spent_ms + 1, event->clock_ms};

        for (uint32_t *number = numbers; number < numbers + NUMBERS_AN_EVENT; number++) {
            for (; *number >= MORE; *number >>= 7)
                bytes[size++] = (uint8_t)(*number | MORE);
            bytes[size++] = (uint8_t)*number;
        }
    }
    return g_byte_array_new_take(bytes, size);
}

static bool unpack_number(const uint8_t **at, const uint8_t *end, uint64_t *number)
{
    *number = 0;
    for (int i = 0; i < NUMBER_BYTES_MAX && *at < end; i++) {
        *number |= (uint64_t)(**at & ~MORE) << 7 * i;
        if (!(*(*at)++ & MORE))
            return *number <= UINT32_MAX;
    }
    return false;
}

bool events_unpack_log(const uint8_t *bytes, size_t size, GameLog *log)
{
    for (const uint8_t *end = bytes + size; bytes < end;) {
        uint64_t numbers[NUMBERS_AN_EVENT];

        for (int i = 0; i < NUMBERS_AN_EVENT; i++)
            if (!unpack_number(&bytes, end, &numbers[i]))
                return false;
        if (numbers[0] >= GAME_EVENT_KINDS || numbers[1] > CELLS_MAX ||
            numbers[2] > (uint64_t)INT32_MAX + 1)
            return false;
        game_log_append(log, &(GameEvent){(int32_t)((int64_t)numbers[2] - 1), (uint32_t)numbers[3],
                                          (Cell)((int)numbers[1] - 1), (uint8_t)numbers[0]});
    }
    return true;
}
