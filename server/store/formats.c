#include "server/store/formats.h"

/* The format also stands in a table, because an SQL dump leaves out the pragmas. `games` has no
 * constraints, since with them SQLite journals each replaced row; validate.c checks what is read.
 */
static const char FORMAT_1[] =
    "CREATE TABLE inarow (format INTEGER NOT NULL, id_key BLOB NOT NULL, reserved INTEGER NOT "
    "NULL);"
    "CREATE TABLE games (\n"
    "  serial INTEGER PRIMARY KEY, id TEXT, status TEXT, series INTEGER,\n"
    "  invitation INTEGER, room TEXT,\n"
    "  rows INTEGER, cols INTEGER, k INTEGER, variant TEXT,\n"
    "  base_ms INTEGER, increment_ms INTEGER, clock_started INTEGER,\n"
    "  x_name TEXT, x_computer TEXT, x_replaced_at INTEGER, x_wish TEXT, x_stand_in TEXT,\n"
    "  x_token_digest BLOB, x_clock_ms INTEGER,\n"
    "  o_name TEXT, o_computer TEXT, o_replaced_at INTEGER, o_wish TEXT, o_stand_in TEXT,\n"
    "  o_token_digest BLOB, o_clock_ms INTEGER,\n"
    "  winner TEXT, reason TEXT, started_ms INTEGER, ended_ms INTEGER, moves TEXT);"
    "CREATE INDEX games_by_end ON games (ended_ms);"
    "CREATE INDEX rematches ON games (series) WHERE series IS NOT NULL;"
    "CREATE TABLE live_moves (seq INTEGER PRIMARY KEY, moves BLOB NOT NULL);";

/* Format 1's columns all stay as they were, so that queries against them go on working. */
static const char FORMAT_2[] =
    "ALTER TABLE games ADD COLUMN events BLOB;"
    "ALTER TABLE games ADD COLUMN opening TEXT;"
    "ALTER TABLE games ADD COLUMN x_nonce_digest BLOB;"
    "ALTER TABLE games ADD COLUMN o_nonce_digest BLOB;"
    "ALTER TABLE live_moves ADD COLUMN events BLOB;"
    "CREATE INDEX unplayed_games ON games (ended_ms) WHERE " SQL_UNPLAYED ";"
    "CREATE INDEX history ON games (room, ended_ms) WHERE " SQL_IN_HISTORY ";"
    "CREATE TABLE sanctions (kind TEXT, target TEXT, until_ms INTEGER);";

#define ADD_SEAT(side)                                                                             \
    "ALTER TABLE games ADD COLUMN " side "_account INTEGER;"                                       \
    "ALTER TABLE games ADD COLUMN " side "_rating INTEGER;"                                        \
    "ALTER TABLE games ADD COLUMN " side "_provisional INTEGER;"                                   \
    "ALTER TABLE games ADD COLUMN " side "_rating_change INTEGER;"                                 \
    "CREATE INDEX games_as_" side " ON games (" side "_account, " SQL_PRIVATE                      \
    ", ended_ms, serial) WHERE " side "_account IS NOT NULL AND ended_ms IS NOT NULL;"

static const char FORMAT_3[] =
    "ALTER TABLE games ADD COLUMN rated INTEGER;"
    "ALTER TABLE games ADD COLUMN changed_ratings INTEGER;"
    "ALTER TABLE games ADD COLUMN tournament INTEGER;"
    "CREATE INDEX games_by_tournament ON games (tournament, ended_ms, serial) WHERE tournament IS "
    "NOT NULL AND ended_ms IS NOT NULL;"
    "CREATE TABLE tournaments (\n"
    "  serial INTEGER PRIMARY KEY, system TEXT, status TEXT, title TEXT,\n"
    "  rows INTEGER, cols INTEGER, k INTEGER, variant TEXT, opening TEXT,\n"
    "  base_ms INTEGER, increment_ms INTEGER, rated INTEGER, listed INTEGER,\n"
    "  accounts_only INTEGER, games INTEGER, round INTEGER, rounds INTEGER,\n"
    "  rounds_asked INTEGER, length_ms INTEGER, break_ms INTEGER, opened_ms INTEGER,\n"
    "  starts_ms INTEGER, ended_ms INTEGER, token_digest BLOB, network TEXT, setups TEXT);"
    "CREATE INDEX tournaments_by_end ON tournaments (ended_ms);"
    "CREATE TABLE entrants (\n"
    "  tournament INTEGER, number INTEGER, name TEXT, account INTEGER, token_digest BLOB,\n"
    "  presence TEXT, missed INTEGER, network TEXT, PRIMARY KEY (tournament, number));"
    "CREATE TABLE fixtures (\n"
    "  tournament INTEGER, number INTEGER, round INTEGER, x INTEGER, o INTEGER,\n"
    "  game INTEGER, outcome TEXT, PRIMARY KEY (tournament, number));"
    "ALTER TABLE sanctions ADD COLUMN account INTEGER;"
    "CREATE TABLE accounts (\n"
    "  serial INTEGER PRIMARY KEY, name TEXT, password_hash TEXT, bot INTEGER,\n"
    "  registered_ms INTEGER);"
    "CREATE TABLE login_keys (digest BLOB PRIMARY KEY, account INTEGER, used_ms INTEGER);"
    "CREATE TABLE ratings (\n"
    "  account INTEGER, rows INTEGER, cols INTEGER, k INTEGER, variant TEXT, opening TEXT,\n"
    "  rating REAL, deviation REAL, volatility REAL, played_ms INTEGER,\n"
    "  wins INTEGER, draws INTEGER, losses INTEGER, trail BLOB,\n"
    "  PRIMARY KEY (account, rows, cols, k, variant, opening));" ADD_SEAT("x") ADD_SEAT("o");

const char *const FORMAT_STEPS[STORE_FORMAT] = {FORMAT_1, FORMAT_2, FORMAT_3};
