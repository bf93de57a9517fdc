#include "server/store/sqlite/formats.h"

#include "server/store/sqlite/old_moves.h"
#include "server/store/sqlite/sql.h"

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

#define PLY "(length(moves) - length(replace(moves, '[', '')) - 1)"

static const char FORMAT_4[] =
    "ALTER TABLE inarow ADD COLUMN pruned_ms INTEGER;"
    "ALTER TABLE games ADD COLUMN forfeit TEXT;"
    "ALTER TABLE games ADD COLUMN network TEXT;"
    "ALTER TABLE games ADD COLUMN x_opening_by_computer INTEGER;"
    "ALTER TABLE games ADD COLUMN o_opening_by_computer INTEGER;"
    "ALTER TABLE games ADD COLUMN ply INTEGER;"
    "ALTER TABLE games ADD COLUMN worth INTEGER;"
    "ALTER TABLE games ADD COLUMN turn_ms INTEGER;"
    "ALTER TABLE games ADD COLUMN turn_began_ms INTEGER;"
    "ALTER TABLE games ADD COLUMN offer TEXT;"
    "ALTER TABLE games ADD COLUMN offer_by TEXT;"
    "ALTER TABLE games ADD COLUMN wanted_seat TEXT;"
    "ALTER TABLE games ADD COLUMN x_network TEXT;"
    "ALTER TABLE games ADD COLUMN o_network TEXT;"
    "ALTER TABLE games ADD COLUMN chat TEXT;"
    "CREATE TABLE uptime (serial INTEGER PRIMARY KEY, served_ms INTEGER);"
    "CREATE TABLE reports (\n"
    "  serial INTEGER PRIMARY KEY, made_ms INTEGER, reporter TEXT, network TEXT, game TEXT,\n"
    "  name TEXT, reason TEXT, chat TEXT);"
    "DROP INDEX IF EXISTS unplayed_games;"
    "UPDATE games SET ply = " PLY ", events = coalesce(events, log_of_moves(moves, cols)),"
    "  worth = CASE WHEN tournament IS NOT NULL THEN NULL WHEN " PLY
    " <= CASE WHEN reason IN ('resign', 'aborted') AND coalesce(x_computer, o_computer) IS NOT "
    "NULL THEN 4 ELSE 1 END THEN 0 ELSE 1 + coalesce(rated, 0) END"
    "  WHERE ended_ms IS NOT NULL;"
    "CREATE INDEX games_by_worth ON games (worth, ended_ms) WHERE worth IS NOT NULL;"
    "CREATE TABLE live_events (seq INTEGER PRIMARY KEY, events BLOB NOT NULL);"
    "INSERT INTO live_events SELECT seq, live_events_of(moves, events) FROM live_moves;"
    "DELETE FROM live_events WHERE events = x'';"
    "DROP TABLE live_moves;"
    "ALTER TABLE tournaments ADD COLUMN pruning INTEGER;"
    "CREATE INDEX tournaments_by_worth ON tournaments (rated, ended_ms) WHERE ended_ms IS NOT NULL;"
    "CREATE INDEX tournaments_pruning ON tournaments (serial) WHERE pruning = 1;"
    "ALTER TABLE fixtures ADD COLUMN slot INTEGER;"
    "ALTER TABLE fixtures ADD COLUMN no_show INTEGER;"
    "UPDATE fixtures SET slot = number;"
    "ALTER TABLE entrants ADD COLUMN arrival INTEGER;"
    "ALTER TABLE entrants ADD COLUMN stalled_ms INTEGER;"
    "ALTER TABLE entrants ADD COLUMN renamed INTEGER;"
    "ALTER TABLE entrants ADD COLUMN points REAL;"
    "ALTER TABLE entrants ADD COLUMN tiebreak REAL;"
    "UPDATE entrants SET arrival = max(number, 0);"
    /* Standings are stored as format 3 counted them. */
    "WITH sides AS ("
    "  SELECT tournament, number, x AS own, o AS other, outcome = 'x' AS won, outcome FROM "
    "fixtures UNION ALL"
    "  SELECT tournament, number, o, x, outcome = 'o', outcome FROM fixtures WHERE o IS NOT NULL),"
    "scored AS MATERIALIZED (SELECT *, won + (outcome = 'draw') / 2.0 AS score FROM sides WHERE "
    "outcome <> 'void'),"
    "totals AS MATERIALIZED (SELECT tournament, own, sum(score) AS points FROM scored GROUP BY 1, "
    "2)"
    "UPDATE entrants SET points = final.points, tiebreak = final.tiebreak FROM ("
    "  SELECT scored.tournament, scored.own, sum(score) AS points, total(totals.points * CASE "
    "system WHEN 'round_robin' THEN score ELSE number % games = 0 END) AS tiebreak"
    "  FROM scored JOIN tournaments ON serial = scored.tournament"
    "  LEFT JOIN totals ON totals.tournament = scored.tournament AND totals.own = other GROUP BY "
    "1, 2) AS final"
    "  WHERE entrants.tournament = final.tournament AND number = final.own;";

bool formats_step(sqlite3 *db, int from)
{
    static const char *const steps[STORE_FORMAT] = {FORMAT_1, FORMAT_2, FORMAT_3, FORMAT_4};

    return old_moves_add_functions(db) && sql_execute(db, steps[from]);
}
