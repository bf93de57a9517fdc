#include "server/store/tables.h"

#include "server/store/validate.h"
#include "server/system/log.h"

#define TABLE(name, columns, keys, in_memory)                                                      \
    {                                                                                              \
        name, columns, G_N_ELEMENTS(columns), keys, in_memory                                      \
    }

static const Column SANCTIONS[] = {
    {"kind", COLUMN_OF(Sanction, kind), AS_WORD_OF(SANCTION_WORDS, -1)},
    {"target", COLUMN_OF(Sanction, target), .kind = AS_PREFIX},
    {"account", COLUMN_OF(Sanction, account), AS_INTEGER, NULL_FOR(0)},
    {"until_ms", COLUMN_OF(Sanction, until), AS_INTEGER, NULL_FOR(MILLIS_NEVER)},
};
static const Column ACCOUNTS[] = {
    {"serial", COLUMN_OF(StoredAccount, serial), .kind = AS_INTEGER},
    {"name", COLUMN_OF(StoredAccount, name), .kind = AS_TEXT},
    {"password_hash", COLUMN_OF(StoredAccount, password_hash), .kind = AS_TEXT},
    {"bot", COLUMN_OF(StoredAccount, bot), .kind = AS_INTEGER},
    {"registered_ms", COLUMN_OF(StoredAccount, registered), .kind = AS_INTEGER},
};
static const Column KEYS[] = {
    {"digest", COLUMN_OF(StoredKey, digest), .kind = AS_BLOB},
    {"account", COLUMN_OF(StoredKey, account), .kind = AS_INTEGER},
    {"used_ms", COLUMN_OF(StoredKey, used), .kind = AS_INTEGER},
};
static const Column RATINGS[] = {
    {"account", COLUMN_OF(StoredRating, account), .kind = AS_INTEGER},
    RULES_COLUMNS(StoredRating),
    {"rating", COLUMN_OF(StoredRating, glicko.rating), .kind = AS_REAL},
    {"deviation", COLUMN_OF(StoredRating, glicko.deviation), .kind = AS_REAL},
    {"volatility", COLUMN_OF(StoredRating, glicko.volatility), .kind = AS_REAL},
    {"played_ms", COLUMN_OF(StoredRating, played), .kind = AS_INTEGER},
    {"wins", COLUMN_OF(StoredRating, wins), .kind = AS_INTEGER},
    {"draws", COLUMN_OF(StoredRating, draws), .kind = AS_INTEGER},
    {"losses", COLUMN_OF(StoredRating, losses), .kind = AS_INTEGER},
    {"trail", COLUMN_OF(StoredRating, trail), .kind = AS_BLOB},
};

static const Column UPTIME[] = {
    {"serial", COLUMN_OF(StoredUptime, row), .kind = AS_INTEGER},
    {"served_ms", COLUMN_OF(StoredUptime, served), .kind = AS_INTEGER},
};

static const Column REPORTS[] = {
    {"serial", COLUMN_OF(StoredReport, serial), .kind = AS_INTEGER},
    {"made_ms", COLUMN_OF(StoredReport, made), .kind = AS_INTEGER},
    {"reporter", COLUMN_OF(StoredReport, reporter), .kind = AS_TEXT},
    {"network", COLUMN_OF(StoredReport, network), AS_PREFIX, .nullable = true},
    {"game", COLUMN_OF(StoredReport, game), AS_TEXT, .nullable = true},
    {"name", COLUMN_OF(StoredReport, name), AS_TEXT, .nullable = true},
    {"reason", COLUMN_OF(StoredReport, reason), AS_TEXT, .nullable = true},
    {"chat", COLUMN_OF(StoredReport, chat), AS_TEXT, .nullable = true},
};

static const Column TOURNAMENTS[] = {
    {"serial", COLUMN_OF(StoredTournament, serial), .kind = AS_INTEGER},
    {"system", COLUMN_OF(StoredTournament, system), AS_WORD_OF(SYSTEM_WORDS, SYSTEM_UNKNOWN)},
    {"status", COLUMN_OF(StoredTournament, stage), AS_WORD_OF(STAGE_WORDS, STAGE_CANCELLED)},
    {"title", COLUMN_OF(StoredTournament, title), .kind = AS_TEXT},
    RULES_COLUMNS(StoredTournament),
    {"base_ms", COLUMN_OF(StoredTournament, control.base_ms), .kind = AS_INTEGER},
    {"increment_ms", COLUMN_OF(StoredTournament, control.increment_ms), .kind = AS_INTEGER},
    {"rated", COLUMN_OF(StoredTournament, rated), .kind = AS_INTEGER},
    {"listed", COLUMN_OF(StoredTournament, listed), .kind = AS_INTEGER},
    {"accounts_only", COLUMN_OF(StoredTournament, accounts_only), .kind = AS_INTEGER},
    {"games", COLUMN_OF(StoredTournament, games), .kind = AS_INTEGER},
    {"round", COLUMN_OF(StoredTournament, round), .kind = AS_INTEGER},
    {"rounds", COLUMN_OF(StoredTournament, rounds), .kind = AS_INTEGER},
    {"rounds_asked", COLUMN_OF(StoredTournament, rounds_asked), .kind = AS_INTEGER},
    {"length_ms", COLUMN_OF(StoredTournament, length_ms), .kind = AS_INTEGER},
    {"break_ms", COLUMN_OF(StoredTournament, break_ms), .kind = AS_INTEGER},
    {"opened_ms", COLUMN_OF(StoredTournament, opened), .kind = AS_INTEGER},
    {"starts_ms", COLUMN_OF(StoredTournament, starts), AS_INTEGER, NULL_FOR(MILLIS_NEVER)},
    {"ended_ms", COLUMN_OF(StoredTournament, ended), AS_INTEGER, NULL_FOR(MILLIS_NEVER)},
    {"token_digest", COLUMN_OF(StoredTournament, digest), .kind = AS_BLOB},
    {"network", COLUMN_OF(StoredTournament, network), AS_PREFIX, .nullable = true},
    {"setups", COLUMN_OF(StoredTournament, setups), AS_TEXT, .nullable = true},
};
static const Column ENTRANTS[] = {
    {"tournament", COLUMN_OF(StoredEntrant, tournament), .kind = AS_INTEGER},
    {"number", COLUMN_OF(StoredEntrant, number), .kind = AS_INTEGER},
    {"name", COLUMN_OF(StoredEntrant, name), .kind = AS_TEXT},
    {"account", COLUMN_OF(StoredEntrant, account), AS_INTEGER, NULL_FOR(0)},
    {"token_digest", COLUMN_OF(StoredEntrant, digest), .kind = AS_BLOB},
    {"presence", COLUMN_OF(StoredEntrant, presence), AS_WORD_OF(PRESENCE_WORDS, PRESENCE_OUT)},
    {"arrival", COLUMN_OF(StoredEntrant, arrival), .kind = AS_INTEGER},
    {"stalled_ms", COLUMN_OF(StoredEntrant, stalled_ms), .kind = AS_INTEGER},
    {"renamed", COLUMN_OF(StoredEntrant, renamed), .kind = AS_INTEGER},
    {"points", COLUMN_OF(StoredEntrant, points), .kind = AS_REAL},
    {"tiebreak", COLUMN_OF(StoredEntrant, tiebreak), .kind = AS_REAL},
    {"missed", COLUMN_OF(StoredEntrant, missed), .kind = AS_INTEGER},
    {"network", COLUMN_OF(StoredEntrant, network), AS_PREFIX, .nullable = true},
};
static const Column FIXTURES[] = {
    {"tournament", COLUMN_OF(Fixture, tournament), .kind = AS_INTEGER},
    {"number", COLUMN_OF(Fixture, number), .kind = AS_INTEGER},
    {"slot", COLUMN_OF(Fixture, slot), .kind = AS_INTEGER},
    {"no_show", COLUMN_OF(Fixture, no_show), .kind = AS_INTEGER},
    {"round", COLUMN_OF(Fixture, round), .kind = AS_INTEGER},
    {"x", COLUMN_OF(Fixture, entrants[SIDE_X]), .kind = AS_INTEGER},
    {"o", COLUMN_OF(Fixture, entrants[SIDE_O]), AS_INTEGER, NULL_FOR(BYE)},
    {"game", COLUMN_OF(Fixture, game), AS_INTEGER, NULL_FOR(0)},
    {"outcome", COLUMN_OF(Fixture, outcome), AS_WORD_OF(OUTCOME_WORDS, OUTCOME_NONE)},
};

#define OF_LIVE_TOURNAMENTS                                                                        \
    "WHERE tournament IN (SELECT serial FROM tournaments WHERE ended_ms IS NULL) ORDER BY "        \
    "tournament, number"

const Table TABLES[ROW_KINDS] = {
    [ROW_SANCTION] = TABLE("sanctions", SANCTIONS, 0, ""),
    [ROW_ACCOUNT] = TABLE("accounts", ACCOUNTS, 1, ""),
    [ROW_KEY] = TABLE("login_keys", KEYS, 1, ""),
    [ROW_RATING] = TABLE("ratings", RATINGS, 6, ""),
    [ROW_UPTIME] = TABLE("uptime", UPTIME, 1, ""),
    [ROW_REPORT] = TABLE("reports", REPORTS, 1, "ORDER BY serial"),
    [ROW_TOURNAMENT] =
        TABLE("tournaments", TOURNAMENTS, 1, "WHERE ended_ms IS NULL ORDER BY serial"),
    [ROW_ENTRANT] = TABLE("entrants", ENTRANTS, 2, OF_LIVE_TOURNAMENTS),
    [ROW_FIXTURE] = TABLE("fixtures", FIXTURES, 2, OF_LIVE_TOURNAMENTS),
};

void tables_read(RowKind kind, const Cursor *cursor, const IdAllocator *allocator, Rows *rows)
{
    GArray *array = g_array_set_size(rows->of[kind], rows->of[kind]->len + 1);
    void *row = array->data + (array->len - 1) * ROW_SIZES[kind];

    columns_read(&TABLES[kind], cursor, row);
    if (validate_row(kind, row, allocator))
        return;
    log_limited(LOG_LEVEL_ERROR, "a row of the table %s makes no sense, and is ignored",
                TABLES[kind].name);
    g_array_set_size(array, array->len - 1);
}
