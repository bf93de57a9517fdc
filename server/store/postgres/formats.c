#include "server/store/postgres/formats.h"

#include "server/store/store.h"

#define SEAT(side)                                                                                 \
    side "_name TEXT, " side "_computer TEXT, " side "_replaced_at BIGINT, " side                  \
         "_wish TEXT, " side "_stand_in TEXT, " side "_token_digest BYTEA, " side                  \
         "_nonce_digest BYTEA, " side "_clock_ms BIGINT, " side "_account BIGINT, " side           \
         "_rating BIGINT, " side "_provisional BIGINT, " side "_rating_change BIGINT, "
#define SEAT_INDEX(side)                                                                           \
    "CREATE INDEX games_as_" side " ON games (" side "_account, " PQ_PRIVATE                       \
    ", ended_ms, serial) WHERE " side "_account IS NOT NULL AND ended_ms IS NOT NULL;"
#define RULES "rows BIGINT, cols BIGINT, k BIGINT, variant TEXT, opening TEXT, "
#define SECRET "substr(sha256(uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid())), 1, 16)"

static const char FORMAT_3[] =
    "CREATE TABLE inarow (format BIGINT NOT NULL, id_key BYTEA NOT NULL, reserved BIGINT NOT NULL);"
    "INSERT INTO inarow VALUES (3, " SECRET ", 0);"
    "CREATE TABLE lease (epoch BIGINT NOT NULL, holder TEXT, address TEXT, expires TIMESTAMPTZ NOT "
    "NULL, secret TEXT NOT NULL);"
    "INSERT INTO lease VALUES (0, NULL, NULL, 'epoch', encode(" SECRET ", 'hex'));"
    "CREATE TABLE games (serial BIGINT PRIMARY KEY, id TEXT, status TEXT, series BIGINT, "
    "invitation BIGINT, room TEXT, " RULES
    "base_ms BIGINT, increment_ms BIGINT, clock_started BIGINT, " SEAT("x") SEAT(
        "o") "winner TEXT, reason TEXT, started_ms BIGINT, ended_ms BIGINT, moves TEXT, events "
             "BYTEA, rated BIGINT, changed_ratings BIGINT, tournament BIGINT);"
             "CREATE INDEX games_by_end ON games (ended_ms);"
             "CREATE INDEX rematches ON games (series) WHERE series IS NOT NULL;"
             "CREATE INDEX history ON games (coalesce(room, ''), ended_ms, serial) "
             "WHERE " PQ_IN_HISTORY ";"
             "CREATE INDEX games_by_tournament ON games (tournament, ended_ms, serial) WHERE "
             "tournament IS NOT NULL AND ended_ms IS NOT NULL;"
             "CREATE TABLE live_moves (seq BIGINT PRIMARY KEY, moves BYTEA NOT NULL, events BYTEA);"
             "CREATE TABLE sanctions (kind TEXT, target TEXT, until_ms BIGINT, account BIGINT);"
             "CREATE TABLE tournaments (serial BIGINT PRIMARY KEY, system TEXT, status TEXT, title "
             "TEXT, " RULES
             "base_ms BIGINT, increment_ms BIGINT, rated BIGINT, listed BIGINT, accounts_only "
             "BIGINT, games BIGINT, round BIGINT, rounds BIGINT, rounds_asked BIGINT, length_ms "
             "BIGINT, break_ms BIGINT, opened_ms BIGINT, starts_ms BIGINT, ended_ms BIGINT, "
             "token_digest BYTEA, network TEXT, setups TEXT);"
             "CREATE INDEX tournaments_by_end ON tournaments (ended_ms);"
             "CREATE TABLE entrants (tournament BIGINT, number BIGINT, name TEXT, account BIGINT, "
             "token_digest BYTEA, presence TEXT, missed BIGINT, network TEXT, PRIMARY KEY "
             "(tournament, number));"
             "CREATE TABLE fixtures (tournament BIGINT, number BIGINT, round BIGINT, x BIGINT, o "
             "BIGINT, game BIGINT, outcome TEXT, PRIMARY KEY (tournament, number));"
             "CREATE TABLE accounts (serial BIGINT PRIMARY KEY, name TEXT, password_hash TEXT, bot "
             "BIGINT, registered_ms BIGINT);"
             "CREATE TABLE login_keys (digest BYTEA PRIMARY KEY, account BIGINT, used_ms BIGINT);"
             "CREATE TABLE ratings (account BIGINT, " RULES
             "rating FLOAT8, deviation FLOAT8, volatility FLOAT8, played_ms BIGINT, wins BIGINT, "
             "draws BIGINT, losses BIGINT, trail BYTEA, PRIMARY KEY (account, rows, cols, k, "
             "variant, opening));" SEAT_INDEX("x") SEAT_INDEX("o");

#define PLY "(length(moves) - length(replace(moves, '[', '')) - 1)"

/* The old blobs are described in sqlite/old_moves.c. */
static const char FORMAT_4_GAMES[] =
    "CREATE FUNCTION leb128(VARIADIC numbers BIGINT[]) RETURNS BYTEA LANGUAGE sql AS $f$"
    "  SELECT string_agg(set_byte('0', 0, (n >> shift & 127)::int + 128 * (n >> shift > "
    "127)::int), '' ORDER BY place, shift)"
    "  FROM unnest(numbers) WITH ORDINALITY AS u (n, place), generate_series(0, 42, 7) AS shift "
    "WHERE shift = 0 OR n >> shift > 0 $f$;"
    "CREATE FUNCTION little(bytes BYTEA, start INT, size INT) RETURNS BIGINT LANGUAGE sql AS $f$"
    "  SELECT sum(get_byte(bytes, start + i)::bigint << 8 * i)::bigint FROM generate_series(0, "
    "size - 1) AS i $f$;"
    "ALTER TABLE games ADD forfeit TEXT, ADD network TEXT, ADD ply BIGINT, ADD worth BIGINT,"
    "  ADD x_opening_by_computer BIGINT, ADD o_opening_by_computer BIGINT;"
    "DROP INDEX IF EXISTS unplayed_games;"
    "UPDATE games SET ply = " PLY
    ", events = coalesce(events, (SELECT string_agg(leb128(0, (m[1]::int - 1) * cols + m[2]::int, "
    "0, 0), '' ORDER BY place) FROM regexp_matches(moves, '([0-9]{1,2}), *([0-9]{1,2})', 'g') WITH "
    "ORDINALITY AS u (m, place))),"
    "  worth = CASE WHEN tournament IS NOT NULL THEN NULL WHEN " PLY
    " <= CASE WHEN reason IN ('resign', 'aborted') AND coalesce(x_computer, o_computer) IS NOT "
    "NULL THEN 4 ELSE 1 END THEN 0 ELSE 1 + coalesce(rated, 0) END"
    "  WHERE ended_ms IS NOT NULL;"
    "CREATE INDEX games_by_worth ON games (worth, ended_ms) WHERE worth IS NOT NULL;"
    "CREATE TABLE live_events (seq BIGINT PRIMARY KEY, events BYTEA NOT NULL);"
    "INSERT INTO live_events SELECT seq, string_agg(leb128(game, number, kind, CASE WHEN kind < 2 "
    "THEN (r - 1) * cols + c ELSE r * 256 + c + 1 END, spent, clock), '' ORDER BY i) FROM ("
    "  SELECT seq, i, little(moves, 16 * i, 8) AS game, get_byte(moves, 16 * i + 10) AS r, "
    "get_byte(moves, 16 * i + 11) AS c, little(moves, 16 * i + 12, 4) AS clock,"
    "    coalesce(little(events, 12 * i, 4), little(moves, 16 * i + 8, 2)) AS number, "
    "coalesce((little(events, 12 * i + 4, 4) + 1) % 4294967296, 0) AS spent, "
    "coalesce(little(events, 12 * i + 8, 4), 0) AS kind"
    "  FROM live_moves, generate_series(0, length(moves) / 16 - 1) AS i WHERE "
    "coalesce(length(events) / 12, length(moves) / 16) = length(moves) / 16) AS old"
    "  JOIN games ON serial = game AND ended_ms IS NULL GROUP BY seq;"
    "DROP TABLE live_moves; DROP FUNCTION leb128, little;"
    "CREATE TABLE reports (serial BIGINT PRIMARY KEY, made_ms BIGINT, reporter TEXT, network TEXT,"
    "  game TEXT, name TEXT, reason TEXT, chat TEXT);"
    "ALTER TABLE inarow ADD pruned_ms BIGINT;";

/* Standings are stored as format 3 counted them. */
static const char FORMAT_4_TOURNAMENTS[] =
    "ALTER TABLE tournaments ADD pruning BIGINT;"
    "CREATE INDEX tournaments_by_worth ON tournaments (rated, ended_ms) WHERE ended_ms IS NOT NULL;"
    "CREATE INDEX tournaments_pruning ON tournaments (serial) WHERE pruning = 1;"
    "ALTER TABLE fixtures ADD slot BIGINT, ADD no_show BIGINT;"
    "UPDATE fixtures SET slot = number;"
    "ALTER TABLE entrants ADD arrival BIGINT, ADD stalled_ms BIGINT, ADD renamed BIGINT, ADD "
    "points FLOAT8, ADD tiebreak FLOAT8;"
    "UPDATE entrants SET arrival = greatest(number, 0);"
    "WITH sides AS ("
    "  SELECT tournament, number, x AS own, o AS other, outcome = 'x' AS won, outcome FROM "
    "fixtures UNION ALL"
    "  SELECT tournament, number, o, x, outcome = 'o', outcome FROM fixtures WHERE o IS NOT NULL),"
    "scored AS (SELECT *, won::int + (outcome = 'draw')::int / 2.0 AS score FROM sides WHERE "
    "outcome <> 'void'),"
    "totals AS (SELECT tournament, own, sum(score) AS points FROM scored GROUP BY 1, 2)"
    "UPDATE entrants SET points = final.points, tiebreak = final.tiebreak FROM ("
    "  SELECT scored.tournament, scored.own, sum(score) AS points, sum(totals.points * CASE system "
    "WHEN 'round_robin' THEN score ELSE (number % games = 0)::int END) AS tiebreak"
    "  FROM scored JOIN tournaments ON serial = scored.tournament"
    "  LEFT JOIN totals ON totals.tournament = scored.tournament AND totals.own = other GROUP BY "
    "1, 2) AS final"
    "  WHERE entrants.tournament = final.tournament AND number = final.own;";

static const char FORMAT_4_CORRESPONDENCE[] =
    "ALTER TABLE games ADD turn_ms BIGINT, ADD turn_began_ms BIGINT, ADD offer TEXT,"
    "  ADD offer_by TEXT, ADD wanted_seat TEXT, ADD x_network TEXT, ADD o_network TEXT,"
    "  ADD chat TEXT;"
    "CREATE TABLE uptime (serial BIGINT PRIMARY KEY, served_ms BIGINT);";

/* An owner of the earlier format must write no more. Tables without a key can be published only
 * with a full identity. */
static const char FORMAT_4_FIRST[] =
    "ALTER TABLE lease REPLICA IDENTITY FULL;"
    "UPDATE lease SET epoch = epoch + 1, holder = NULL, address = NULL, expires = 'epoch' WHERE "
    "holder IS NOT NULL;"
    "ALTER TABLE inarow REPLICA IDENTITY FULL; ALTER TABLE sanctions REPLICA IDENTITY FULL;";

Transaction *formats_upgrade(void)
{
    Transaction *transaction = transaction_new();
    g_autofree char *sql = g_strdup_printf(
        "DO $$ DECLARE have BIGINT := 0; BEGIN PERFORM pg_advisory_xact_lock(hashtext('inarow'));"
        "IF current_setting('server_encoding') NOT IN ('UTF8', 'SQL_ASCII') THEN RAISE 'its "
        "encoding must be UTF8'; END IF;"
        "IF EXISTS (SELECT FROM pg_tables WHERE tablename = 'inarow' AND schemaname = "
        "current_schema()) THEN SELECT format INTO have FROM inarow; END IF;"
        "IF have > %d THEN RAISE 'it is in format %%, which needs a newer inarowd', have; END IF;"
        "IF have < 3 THEN %s END IF;"
        "IF have < 4 THEN %s%s%s%s UPDATE inarow SET format = 4; END IF; END $$",
        STORE_FORMAT, FORMAT_3, FORMAT_4_FIRST, FORMAT_4_GAMES, FORMAT_4_TOURNAMENTS,
        FORMAT_4_CORRESPONDENCE);

    transaction_add(transaction, sql);
    return transaction;
}
