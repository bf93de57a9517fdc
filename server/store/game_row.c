#include "server/store/game_row.h"

#include <string.h>

#include "common/base/json.h"
#include "common/protocol/messages/game.h"
#include "server/store/events.h"
#include "server/store/validate.h"

#define AT(member) COLUMN_OF(GameRow, member)
/* clang-format off */
#define SEAT(prefix, side) \
    {prefix "name", AT(game.seats[side].name), .kind = AS_NAME}, \
    {prefix "computer", AT(game.seats[side].computer), AS_WORD_OF(LEVEL_WORDS, LEVEL_NONE)}, \
    {prefix "replaced_at", AT(game.seats[side].replaced_at), AS_INTEGER, NULL_FOR(-1)}, \
    {prefix "wish", AT(game.seats[side].wanted_opponent), AS_WORD_OF(OPPONENT_WORDS, OPPONENT_HUMAN)}, \
    {prefix "stand_in", AT(game.seats[side].fallback_level), AS_WORD_OF(LEVEL_WORDS, LEVEL_RANDOM)}, \
    {prefix "token_digest", AT(game.seats[side].digest), .kind = AS_BLOB}, \
    {prefix "nonce_digest", AT(game.seats[side].nonce), AS_BLOB, .nullable = true}, \
    {prefix "clock_ms", AT(game.seats[side].clock_ms), .kind = AS_INTEGER}, \
    {prefix "account", AT(game.seats[side].account), AS_INTEGER, NULL_FOR(0)}, \
    {prefix "rating", AT(game.seats[side].rating), AS_INTEGER, NULL_FOR(0)}, \
    {prefix "provisional", AT(game.seats[side].provisional), AS_INTEGER, NULL_FOR(0)}, \
    {prefix "opening_by_computer", AT(game.seats[side].helped), AS_INTEGER, NULL_FOR(0)}, \
    {prefix "rating_change", AT(game.seats[side].rating_change), AS_INTEGER, NULL_FOR(0)}
/* clang-format on */

static const Column COLUMNS[] = {
    {"serial", AT(game.serial), .kind = AS_INTEGER},
    {"id", AT(game.id), .kind = AS_TEXT},
    {"status", AT(game.status), AS_WORD_OF(STATUS_WORDS, STATUS_OVER)},
    {"series", AT(series), AS_INTEGER, NULL_FOR(0)},
    {"invitation", AT(game.invitation), .kind = AS_INTEGER},
    {"tournament", AT(game.tournament), AS_INTEGER, NULL_FOR(0)},
    {"rated", AT(game.rated), AS_INTEGER, NULL_FOR(0)},
    {"changed_ratings", AT(game.changed_ratings), AS_INTEGER, NULL_FOR(0)},
    {"room", AT(game.room), .kind = AS_STRING},
    RULES_COLUMNS(GameRow),
    {"base_ms", AT(game.control.base_ms), .kind = AS_INTEGER},
    {"increment_ms", AT(game.control.increment_ms), .kind = AS_INTEGER},
    {"clock_started", AT(game.clock_started), .kind = AS_INTEGER},
    SEAT("x_", SIDE_X),
    SEAT("o_", SIDE_O),
    {"winner", AT(game.winner), AS_WORD_OF(SIDE_WORDS, SIDE_NONE)},
    {"reason", AT(game.reason), AS_WORD_OF(REASON_WORDS, REASON_NONE)},
    {"forfeit", AT(game.forfeit), AS_WORD_OF(FORFEIT_WORDS, FORFEIT_NONE)},
    {"network", AT(game.network), AS_PREFIX, .nullable = true},
    {"turn_ms", AT(game.control.turn_ms), AS_INTEGER, NULL_FOR(0)},
    {"turn_began_ms", AT(turn.began), AS_INTEGER, NULL_FOR(0)},
    {"offer", AT(turn.offer), AS_WORD_OF(OFFER_WORDS, OFFER_NONE)},
    {"offer_by", AT(turn.offer_by), AS_WORD_OF(SIDE_WORDS, SIDE_NONE)},
    {"wanted_seat", AT(turn.wanted_seat), AS_WORD_OF(SIDE_WORDS, SIDE_NONE)},
    {"x_network", AT(turn.networks[SIDE_X]), AS_PREFIX, .nullable = true},
    {"o_network", AT(turn.networks[SIDE_O]), AS_PREFIX, .nullable = true},
    {"chat", AT(turn.chat), .kind = AS_STRING},
    {"worth", AT(worth), AS_INTEGER, NULL_FOR(WORTH_NONE)},
    {"ply", AT(ply), AS_INTEGER, NULL_FOR(-1)},
    {"started_ms", AT(game.started), AS_INTEGER, NULL_FOR(MILLIS_NEVER)},
    {"ended_ms", AT(game.ended), AS_INTEGER, NULL_FOR(MILLIS_NEVER)},
    {"moves", AT(moves), .kind = AS_LOAN},
    {"events", offsetof(GameRow, events), .kind = AS_BYTES},
};

const Table GAMES_TABLE = {"games", COLUMNS, G_N_ELEMENTS(COLUMNS), 1, NULL};

/* A game is unplayed with one move at most, or if it was given up against the computer within a
 * few. */
static Worth worth_of(const StoredGame *stored)
{
    enum { FEW_MOVES = 4 };
    const int moves = stored->board->ply - board_setup_length(stored->board);
    const bool given_up =
        (stored->reason == REASON_RESIGN || stored->reason == REASON_ABORTED) &&
        MIN(stored->seats[SIDE_X].computer, stored->seats[SIDE_O].computer) != LEVEL_NONE;

    if (stored->tournament)
        return WORTH_NONE;
    if (moves <= (given_up ? FEW_MOVES : 1))
        return WORTH_UNPLAYED;
    return stored->rated ? WORTH_RATED : WORTH_UNRATED;
}

GameRow game_row_make(const StoredGame *stored)
{
    const Board *board = stored->board;
    GameRow row = {*stored, stored->series == stored->serial ? 0 : stored->series, board->rules,
                   WORTH_NONE, .ply = -1};

    row.turn = stored->turn && stored->status != STATUS_OVER ? *stored->turn : NO_TURN;
    if (stored->status != STATUS_OVER)
        return row;
    GString *moves = g_string_new(NULL);
    encode_cells(moves, &board->rules, board->moves, board->ply);
    row.worth = worth_of(stored);
    row.ply = board->ply;
    row.events = events_pack_log(&stored->log);
    row.moves = g_string_free(moves, FALSE);
    return row;
}

void game_row_clear(GameRow *row)
{
    g_free(row->moves);
    g_clear_pointer(&row->events, g_byte_array_unref);
}

/* The log must lead to the row's number of moves. */
static bool replay(GameRow *row, bool on_trust)
{
    StoredGame *game = &row->game;

    if (row->events && !events_unpack_log(row->events, &game->log))
        return false;
    game->board->trusts_moves = on_trust;
    for (int i = 0; i < game->log.count; i++)
        if (!game_event_apply(&game->log.events[i], game->board))
            return false;
    return game->board->ply == row->ply;
}

static bool read_game(const Cursor *cursor, const IdAllocator *allocator, bool on_trust,
                      StoredGame *stored)
{
    GameRow row = {0};

    columns_read(&GAMES_TABLE, cursor, &row);
    row.game.series = row.series ? row.series : row.game.serial;
    if (row.game.control.turn_ms && row.game.status != STATUS_OVER)
        row.game.turn = g_memdup2(&row.turn, sizeof row.turn);
    else
        g_free(row.turn.chat);
    row.game.board = rules_valid(&row.rules) ? board_new(&row.rules) : NULL;

    const bool sound = row.game.board &&
                       (row.game.status != STATUS_OVER || replay(&row, on_trust)) &&
                       validate_game(&row.game, allocator);
    g_clear_pointer(&row.events, g_byte_array_unref);
    *stored = row.game;
    if (!sound)
        stored_game_clear(stored);
    return sound;
}

bool game_row_read(const Cursor *cursor, const IdAllocator *allocator, StoredGame *stored)
{
    return read_game(cursor, allocator, false, stored);
}

bool game_row_skim(const Cursor *cursor, const IdAllocator *allocator, StoredGame *stored)
{
    return read_game(cursor, allocator, true, stored);
}
