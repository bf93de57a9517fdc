#include "server/store/rows.h"

#include <string.h>

#include "common/protocol/decode.h"
#include "common/protocol/encode.h"
#include "server/store/validate.h"

/* Walks along a statement's parameters or columns. */
typedef struct {
    sqlite3_stmt *statement;
    int at;
} Cursor;

static void put_number(Cursor *row, int64_t number)
{
    sqlite3_bind_int64(row->statement, ++row->at, number);
}

static void put_text(Cursor *row, const char *text)
{
    sqlite3_bind_text(row->statement, ++row->at, text, -1, SQLITE_STATIC);
}

static void put_optional(Cursor *row, int64_t number, int64_t none)
{
    if (number == none)
        put_text(row, NULL);
    else
        put_number(row, number);
}

static void put_seat(Cursor *row, const Seat *seat)
{
    put_text(row, seat->name);
    put_text(row, LEVEL_WORDS[seat->computer]);
    put_optional(row, seat->replaced_at, -1);
    put_text(row, OPPONENT_WORDS[seat->wanted_opponent]);
    put_text(row, LEVEL_WORDS[seat->fallback_level]);
    sqlite3_bind_blob(row->statement, ++row->at, seat->digest.bytes, DIGEST_SIZE, SQLITE_STATIC);
    put_number(row, seat->clock_ms);
}

static void put_setup(Cursor *row, const StoredGame *stored)
{
    const Rules *rules = &stored->board->rules;

    put_number(row, stored->invitation);
    put_text(row, stored->room);
    put_number(row, rules->rows);
    put_number(row, rules->cols);
    put_number(row, rules->k);
    put_text(row, VARIANT_WORDS[rules->variant]);
    put_number(row, stored->control.base_ms);
    put_number(row, stored->control.increment_ms);
    put_number(row, stored->clock_started);
}

bool rows_write_game(sqlite3_stmt *insert, const StoredGame *stored)
{
    Cursor row = {insert, 0};
    g_autoptr(GString) moves = stored->status == STATUS_OVER ? g_string_new(NULL) : NULL;

    if (moves)
        encode_cells(moves, &stored->board->rules, stored->board->moves, stored->board->ply);
    put_number(&row, stored->serial);
    put_text(&row, stored->id);
    put_text(&row, STATUS_WORDS[stored->status]);
    put_optional(&row, stored->series, stored->serial);
    put_setup(&row, stored);
    put_seat(&row, &stored->seats[SIDE_X]);
    put_seat(&row, &stored->seats[SIDE_O]);
    put_text(&row, SIDE_WORDS[stored->winner]);
    put_text(&row, REASON_WORDS[stored->reason]);
    put_optional(&row, stored->started, MILLIS_NEVER);
    put_optional(&row, stored->ended, MILLIS_NEVER);
    put_text(&row, moves ? moves->str : NULL);
    return sql_run(insert);
}

static int64_t get_number(Cursor *row, int64_t none)
{
    const int at = row->at++;

    return sqlite3_column_type(row->statement, at) == SQLITE_NULL
               ? none
               : sqlite3_column_int64(row->statement, at);
}

static int get_int(Cursor *row, int none)
{
    const int64_t number = get_number(row, none);

    return (int)CLAMP(number, -1, INT32_MAX);
}

/* Only NULL means "never": the queries tell live games from finished ones by it. */
static Millis get_moment(Cursor *row)
{
    const bool given = sqlite3_column_type(row->statement, row->at) != SQLITE_NULL;
    const Millis moment = get_number(row, MILLIS_NEVER);

    return given ? MIN(moment, MILLIS_NEVER - 1) : moment;
}

static const char *get_text(Cursor *row)
{
    return (const char *)sqlite3_column_text(row->statement, row->at++);
}

static int get_word(Cursor *row, const char *const *words, int none)
{
    return vocabulary_find(words, get_text(row), none);
}

static void get_seat(Cursor *row, Seat *seat)
{
    const char *name = get_text(row);

    seat->name = name ? g_ref_string_new(name) : NULL;
    seat->computer = (Level)get_word(row, LEVEL_WORDS, LEVEL_NONE);
    seat->replaced_at = get_int(row, -1);
    seat->wanted_opponent = (Opponent)get_word(row, OPPONENT_WORDS, OPPONENT_HUMAN);
    seat->fallback_level = (Level)get_word(row, LEVEL_WORDS, LEVEL_RANDOM);
    if (sqlite3_column_bytes(row->statement, row->at) == DIGEST_SIZE)
        memcpy(seat->digest.bytes, sqlite3_column_blob(row->statement, row->at), DIGEST_SIZE);
    row->at++;
    seat->clock_ms = get_number(row, 0);
}

static bool get_setup(Cursor *row, StoredGame *stored)
{
    Rules rules;

    stored->invitation = get_number(row, 0) != 0;
    stored->room = g_strdup(get_text(row));
    rules.rows = get_int(row, 0);
    rules.cols = get_int(row, 0);
    rules.k = get_int(row, 0);
    rules.variant = (Variant)get_word(row, VARIANT_WORDS, VARIANT_MISERE + 1);
    stored->control.base_ms = get_int(row, 0);
    stored->control.increment_ms = get_int(row, 0);
    stored->clock_started = get_number(row, 0) != 0;
    stored->board = rules_valid(&rules) ? board_new(&rules) : NULL;
    return stored->board != NULL;
}

static bool replay(const char *moves, Board *board)
{
    Failure ignored = {.lang = LANG_ENGLISH};
    g_autoptr(cJSON) list = moves ? json_parse(moves, strlen(moves), &ignored) : NULL;

    return decode_moves(list, board);
}

static bool get_ending(Cursor *row, StoredGame *stored)
{
    stored->winner = (Side)get_word(row, SIDE_WORDS, SIDE_NONE);
    stored->reason = (Reason)get_word(row, REASON_WORDS, REASON_NONE);
    stored->started = get_moment(row);
    stored->ended = get_moment(row);
    return stored->status != STATUS_OVER || replay(get_text(row), stored->board);
}

static bool get_game(Cursor *row, StoredGame *stored)
{
    *stored = (StoredGame){.serial = get_number(row, 0)};
    const char *id = get_text(row);

    stored->status = (Status)get_word(row, STATUS_WORDS, STATUS_OVER);
    stored->series = get_number(row, stored->serial);
    if (!id || g_strlcpy(stored->id, id, sizeof stored->id) != ID_LENGTH || !get_setup(row, stored))
        return false;
    get_seat(row, &stored->seats[SIDE_X]);
    get_seat(row, &stored->seats[SIDE_O]);
    return get_ending(row, stored);
}

bool rows_read_game(sqlite3_stmt *select, const IdAllocator *allocator, StoredGame *stored)
{
    if (get_game(&(Cursor){select, 0}, stored) && validate_game(stored, allocator))
        return true;
    stored_game_clear(stored);
    return false;
}
