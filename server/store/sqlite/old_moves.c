#include "server/store/sqlite/old_moves.h"

#include <string.h>

#include "common/protocol/messages/game.h"
#include "server/store/events.h"
#include "server/store/sqlite/sql.h"

/* The two halves of an event in live_moves, little-endian. A row of format 1 has only the first:
 * its events are stones, numbered by their ply. */
typedef struct {
    int64_t game;
    uint16_t ply;
    uint8_t row;
    uint8_t col;
    uint32_t clock_ms;
} OldMove;

typedef struct {
    uint32_t number;
    int32_t spent_ms;
    uint32_t kind;
} OldEvent;

G_STATIC_ASSERT(sizeof(OldMove) == 16 && sizeof(OldEvent) == 12);

static void give_bytes(sqlite3_context *call, GByteArray *bytes)
{
    sqlite3_result_blob(call, bytes->data, (int)bytes->len, SQLITE_TRANSIENT);
    g_byte_array_unref(bytes);
}

static void log_of_moves(sqlite3_context *call, int count G_GNUC_UNUSED, sqlite3_value **values)
{
    g_autoptr(cJSON) moves = cJSON_Parse((const char *)sqlite3_value_text(values[0]));
    const int cols = sqlite3_value_int(values[1]);
    const Rules rules = {.rows = BOARD_SIZE_MAX, .cols = CLAMP(cols, 0, BOARD_SIZE_MAX)};
    GameLog log = {0};

    for (const cJSON *pair = moves ? moves->child : NULL; pair; pair = pair->next)
        game_log_append(
            &log, &(GameEvent){SPENT_UNKNOWN, 0, decode_cell(pair, &rules), GAME_EVENT_STONE});
    give_bytes(call, events_pack_log(&log));
    game_log_clear(&log);
}

/* 0 unless the game is live. */
static int columns_of(sqlite3 *db, Serial game)
{
    g_autoptr(sqlite3_stmt) select = sql_prepare_with(
        db, "SELECT cols FROM games WHERE serial = ? AND ended_ms IS NULL", game, 0);
    int64_t cols = 0;

    return select && sql_number(select, &cols) ? (int)CLAMP(cols, 0, BOARD_SIZE_MAX) : 0;
}

/* False for the event of a game that has ended. */
static bool convert(sqlite3 *db, const uint8_t *move_bytes, const uint8_t *event_bytes,
                    StoredEvent *stored)
{
    OldMove move;

    memcpy(&move, move_bytes, sizeof move);
    OldEvent rest = {GUINT32_TO_LE(GUINT16_FROM_LE(move.ply)), GINT32_TO_LE(SPENT_UNKNOWN), 0};
    if (event_bytes)
        memcpy(&rest, event_bytes, sizeof rest);
    const int cols = columns_of(db, GINT64_FROM_LE(move.game));
    *stored = (StoredEvent){
        GINT64_FROM_LE(move.game),
        (int)MIN(GUINT32_FROM_LE(rest.number), GAME_LOG_MAX),
        {MAX(GINT32_FROM_LE(rest.spent_ms), SPENT_UNKNOWN), GUINT32_FROM_LE(move.clock_ms),
         .kind = (uint8_t)MIN(GUINT32_FROM_LE(rest.kind), GAME_EVENT_TAKEBACK)}};
    const int value =
        stored->event.kind <= GAME_EVENT_SETUP
            ? rules_cell(&(Rules){.rows = BOARD_SIZE_MAX, .cols = cols}, move.row, move.col)
            : move.row << 8 | move.col;
    stored->event.value = (int16_t)MIN(value, CELLS_MAX - 1);
    return cols > 0;
}

/* A damaged row stays one, so that the start names it. */
static void live_events_of(sqlite3_context *call, int count G_GNUC_UNUSED, sqlite3_value **values)
{
    const uint8_t *moves = sqlite3_value_blob(values[0]);
    const uint8_t *rest = sqlite3_value_blob(values[1]);
    const size_t size = (size_t)sqlite3_value_bytes(values[0]);
    const size_t length = size / sizeof(OldMove);
    g_autofree StoredEvent *events = g_new(StoredEvent, length + 1);
    size_t kept = 0;

    if (size % sizeof(OldMove) != 0 ||
        (rest && (size_t)sqlite3_value_bytes(values[1]) != length * sizeof(OldEvent))) {
        sqlite3_result_blob(call, "\xff", 1, SQLITE_STATIC);
        return;
    }
    for (size_t i = 0; i < length; i++)
        kept += convert(sqlite3_context_db_handle(call), moves + i * sizeof(OldMove),
                        rest ? rest + i * sizeof(OldEvent) : NULL, &events[kept]);
    give_bytes(call, events_pack_live(events, kept));
}

bool old_moves_add_functions(sqlite3 *db)
{
    return sqlite3_create_function(db, "log_of_moves", 2, SQLITE_UTF8, NULL, log_of_moves, NULL,
                                   NULL) == SQLITE_OK &&
           sqlite3_create_function(db, "live_events_of", 2, SQLITE_UTF8, NULL, live_events_of, NULL,
                                   NULL) == SQLITE_OK;
}
