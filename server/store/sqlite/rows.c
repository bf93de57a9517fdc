#include "server/store/sqlite/rows.h"

#include <string.h>

#include "common/protocol/messages/game.h"
#include "server/store/sqlite/events.h"
#include "server/store/validate.h"

/* A game, and what its row has in another form. */
typedef struct {
    StoredGame game;
    Serial series; /* 0 for the first of one */
    Rules rules;
    const char *moves; /* these two are NULL until it is over */
    GByteArray *events;
} Row;

typedef enum {
    AS_INT64,
    AS_INT,
    AS_BOOL,
    AS_WORD,
    AS_ID,
    AS_NAME,
    AS_ROOM,
    AS_MOVES,
    AS_DIGEST,
    AS_BYTES,
} ColumnKind;

typedef struct {
    const char *name;
    size_t offset;
    ColumnKind kind;
    bool nullable;
    int64_t fallback; /* what NULL, or an unknown word, stands for */
    const char *const *words;
} Column;

#define AT(member) offsetof(Row, member)
#define NULL_FOR(value) .nullable = true, .fallback = (value)
#define WORD(list, otherwise) AS_WORD, .words = (list), .fallback = (otherwise)
#define SEAT(prefix, side)                                                                         \
    {prefix "name", AT(game.seats[side].name), .kind = AS_NAME},                                   \
        {prefix "computer", AT(game.seats[side].computer), WORD(LEVEL_WORDS, LEVEL_NONE)},         \
        {prefix "replaced_at", AT(game.seats[side].replaced_at), AS_INT, NULL_FOR(-1)},            \
        {prefix "wish", AT(game.seats[side].wanted_opponent),                                      \
         WORD(OPPONENT_WORDS, OPPONENT_HUMAN)},                                                    \
        {prefix "stand_in", AT(game.seats[side].fallback_level), WORD(LEVEL_WORDS, LEVEL_RANDOM)}, \
        {prefix "token_digest", AT(game.seats[side].digest), .kind = AS_DIGEST},                   \
        {prefix "nonce_digest", AT(game.seats[side].nonce), AS_DIGEST, .nullable = true},          \
    {                                                                                              \
        prefix "clock_ms", AT(game.seats[side].clock_ms), .kind = AS_INT64                         \
    }

static const Column COLUMNS[] = {
    {"serial", AT(game.serial), .kind = AS_INT64},
    {"id", AT(game.id), .kind = AS_ID},
    {"status", AT(game.status), WORD(STATUS_WORDS, STATUS_OVER)},
    {"series", AT(series), AS_INT64, NULL_FOR(0)},
    {"invitation", AT(game.invitation), .kind = AS_BOOL},
    {"room", AT(game.room), .kind = AS_ROOM},
    {"rows", AT(rules.rows), .kind = AS_INT},
    {"cols", AT(rules.cols), .kind = AS_INT},
    {"k", AT(rules.k), .kind = AS_INT},
    {"variant", AT(rules.variant), WORD(VARIANT_WORDS, VARIANTS)},
    {"opening", AT(rules.opening), WORD(OPENING_WORDS, OPENING_FREE)},
    {"base_ms", AT(game.control.base_ms), .kind = AS_INT},
    {"increment_ms", AT(game.control.increment_ms), .kind = AS_INT},
    {"clock_started", AT(game.clock_started), .kind = AS_BOOL},
    SEAT("x_", SIDE_X),
    SEAT("o_", SIDE_O),
    {"winner", AT(game.winner), WORD(SIDE_WORDS, SIDE_NONE)},
    {"reason", AT(game.reason), WORD(REASON_WORDS, REASON_NONE)},
    {"started_ms", AT(game.started), AS_INT64, NULL_FOR(MILLIS_NEVER)},
    {"ended_ms", AT(game.ended), AS_INT64, NULL_FOR(MILLIS_NEVER)},
    {"moves", AT(moves), .kind = AS_MOVES},
    {"events", AT(events), .kind = AS_BYTES},
};

enum { COLUMN_COUNT = G_N_ELEMENTS(COLUMNS) };

static void put_columns(GString *sql, bool as_parameters)
{
    for (int i = 0; i < COLUMN_COUNT; i++)
        g_string_append_printf(sql, "%s%s", i > 0 ? ", " : "",
                               as_parameters ? "?" : COLUMNS[i].name);
}

sqlite3_stmt *rows_prepare_write(sqlite3 *db)
{
    g_autoptr(GString) sql = g_string_new("INSERT OR REPLACE INTO games (");

    put_columns(sql, false);
    put_columns(g_string_append(sql, ") VALUES ("), true);
    return sql_prepare(db, g_string_append_c(sql, ')')->str);
}

sqlite3_stmt *rows_prepare_select(sqlite3 *db, const char *rest)
{
    g_autoptr(GString) sql = g_string_new("SELECT ");

    put_columns(sql, false);
    g_string_append_printf(sql, " FROM games %s", rest);
    return sql_prepare(db, sql->str);
}

static int bind_number(sqlite3_stmt *write, int at, const Column *column, int64_t number)
{
    return column->nullable && number == column->fallback ? sqlite3_bind_null(write, at)
                                                          : sqlite3_bind_int64(write, at, number);
}

static int bind_column(sqlite3_stmt *write, int at, const Column *column, const void *value)
{
    switch (column->kind) {
    case AS_INT64:
        return bind_number(write, at, column, *(const int64_t *)value);
    case AS_INT:
        return bind_number(write, at, column, *(const int *)value);
    case AS_BOOL:
        return bind_number(write, at, column, *(const bool *)value);
    case AS_WORD:
        return sqlite3_bind_text(write, at, column->words[*(const int *)value], -1, SQLITE_STATIC);
    case AS_ID:
        return sqlite3_bind_text(write, at, value, -1, SQLITE_STATIC);
    case AS_DIGEST:
        return sqlite3_bind_blob(write, at,
                                 column->nullable && !digest_is_set(value) ? NULL : value,
                                 DIGEST_SIZE, SQLITE_STATIC);
    case AS_BYTES: {
        const GByteArray *bytes = *(GByteArray *const *)value;
        return sqlite3_bind_blob(write, at, bytes ? bytes->data : NULL, bytes ? (int)bytes->len : 0,
                                 SQLITE_STATIC);
    }
    default:
        return sqlite3_bind_text(write, at, *(const char *const *)value, -1, SQLITE_STATIC);
    }
}

bool rows_write_game(sqlite3_stmt *write, const StoredGame *stored)
{
    const Board *board = stored->board;
    const bool over = stored->status == STATUS_OVER;
    g_autoptr(GString) moves = over ? g_string_new(NULL) : NULL;
    g_autoptr(GByteArray) events = over ? events_pack_log(&stored->log) : NULL;

    if (over)
        encode_cells(moves, &board->rules, board->moves, board->ply);
    const Row row = {*stored, stored->series == stored->serial ? 0 : stored->series, board->rules,
                     over ? moves->str : NULL, events};
    for (int i = 0; i < COLUMN_COUNT; i++)
        bind_column(write, i + 1, &COLUMNS[i], (const char *)&row + COLUMNS[i].offset);
    return sql_run(write);
}

static void read_number(sqlite3_stmt *select, int at, const Column *column, void *value)
{
    const bool given = sqlite3_column_type(select, at) != SQLITE_NULL;
    /* Only NULL means "never": the queries tell live games from finished ones by it. */
    const int64_t number =
        given ? MIN(sqlite3_column_int64(select, at), MILLIS_NEVER - 1) : column->fallback;

    if (column->kind == AS_INT64)
        *(int64_t *)value = number;
    else if (column->kind == AS_INT)
        *(int *)value = (int)CLAMP(number, -1, INT32_MAX);
    else
        *(bool *)value = number != 0;
}

static void read_text(const char *text, const Column *column, void *value)
{
    if (column->kind == AS_WORD)
        *(int *)value = vocabulary_find(column->words, text, (int)column->fallback);
    else if (column->kind == AS_ID)
        g_strlcpy(value, text && strlen(text) == ID_LENGTH ? text : "", ID_LENGTH + 1);
    else if (column->kind == AS_NAME)
        *(char **)value = text ? g_ref_string_new(text) : NULL;
    else if (column->kind == AS_ROOM)
        *(char **)value = g_strdup(text);
    else
        *(const char **)value = text;
}

static void read_column(sqlite3_stmt *select, int at, const Column *column, void *value)
{
    if (column->kind <= AS_BOOL) {
        read_number(select, at, column, value);
    } else if (column->kind <= AS_MOVES) {
        read_text((const char *)sqlite3_column_text(select, at), column, value);
    } else {
        const uint8_t *bytes = sqlite3_column_blob(select, at);
        const guint size = (guint)sqlite3_column_bytes(select, at);

        if (bytes && column->kind == AS_BYTES)
            *(GByteArray **)value = g_byte_array_append(g_byte_array_new(), bytes, size);
        else if (bytes && size == DIGEST_SIZE)
            memcpy(value, bytes, size);
    }
}

/* The log must lead to the moves. A game of format 1 has only those. */
static bool replay(Row *row)
{
    StoredGame *game = &row->game;
    g_autoptr(cJSON) list =
        row->moves ? json_parse(row->moves, strlen(row->moves), &(JsonFault){0}) : NULL;
    g_autoptr(Board) listed = board_new_free(&row->rules);

    if (!decode_moves(list, listed) ||
        (row->events && !events_unpack_log(row->events->data, row->events->len, &game->log)))
        return false;
    for (int ply = 0; !row->events && ply < listed->ply; ply++)
        game_log_append(&game->log,
                        &(GameEvent){SPENT_UNKNOWN, 0, listed->moves[ply], GAME_EVENT_STONE});
    for (int i = 0; i < game->log.count; i++)
        if (!game_event_apply(&game->log.events[i], game->board))
            return false;
    return game->board->ply == listed->ply &&
           memcmp(game->board->moves, listed->moves, (size_t)listed->ply * sizeof(Cell)) == 0;
}

static bool skim(Row *row)
{
    StoredGame *game = &row->game;
    Board *board = game->board;

    for (const char *at = row->moves ? row->moves : ""; *(at += strcspn(at, G_CSET_DIGITS));) {
        int numbers[2] = {0};
        for (int i = 0; i < 2; i++)
            for (at += strspn(at, ", "); g_ascii_isdigit(*at); at++)
                numbers[i] = MIN(numbers[i] * 10 + *at - '0', CELLS_MAX);
        const Cell cell = rules_cell(&board->rules, numbers[0], numbers[1]);
        if (cell == CELL_NONE || board->marks[cell] != SIDE_NONE)
            return false;
        board->marks[cell] = (uint8_t)stone_at_ply(board->ply);
        board->moves[board->ply++] = cell;
    }
    if (board->ply > 0 && board_makes_line(board, board_last(board), stone_at_ply(board->ply - 1)))
        board->outcome = BOARD_LINE;
    else if (game->reason == REASON_FULL)
        board->outcome = BOARD_FULL;
    return !row->events || events_unpack_log(row->events->data, row->events->len, &game->log);
}

static bool read_game(sqlite3_stmt *select, const IdAllocator *allocator, bool (*fill_board)(Row *),
                      StoredGame *stored)
{
    Row row = {0};

    for (int i = 0; i < COLUMN_COUNT; i++)
        read_column(select, i, &COLUMNS[i], (char *)&row + COLUMNS[i].offset);
    row.game.series = row.series ? row.series : row.game.serial;
    row.game.board = rules_valid(&row.rules) ? board_new(&row.rules) : NULL;

    const bool sound = row.game.board && (row.game.status != STATUS_OVER || fill_board(&row)) &&
                       validate_game(&row.game, allocator);
    g_clear_pointer(&row.events, g_byte_array_unref);
    *stored = row.game;
    if (!sound)
        stored_game_clear(stored);
    return sound;
}

bool rows_read_game(sqlite3_stmt *select, const IdAllocator *allocator, StoredGame *stored)
{
    return read_game(select, allocator, replay, stored);
}

bool rows_skim_game(sqlite3_stmt *select, const IdAllocator *allocator, StoredGame *stored)
{
    return read_game(select, allocator, skim, stored);
}
