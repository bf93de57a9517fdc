#include "server/store/postgres/queries.h"

#include "server/store/game_row.h"
#include "server/store/postgres/formats.h"
#include "server/store/tables.h"

/* $1 is the serial, $2 the end, $3 the limit, and $4 the room or the owner. */
#define PAGE " AND (ended_ms, serial) < ($2::bigint, $1::bigint)" NEWEST_FIRST
#define NEWEST_FIRST " ORDER BY ended_ms DESC, serial DESC LIMIT $3::bigint"
/* Each part reads at most a page from its own index, however many games the account has. */
#define PART(side, private)                                                                        \
    "(SELECT serial FROM games WHERE " side "_account = $4::bigint AND " PQ_PRIVATE                \
    " = " private " AND ended_ms IS NOT NULL" PAGE ")"
#define PUBLIC_PARTS PART("x", "0") " UNION " PART("o", "0")
#define OF_PARTS(parts)                                                                            \
    "WHERE serial = ANY (ARRAY(" parts ")) ORDER BY ended_ms + 0 DESC, serial DESC LIMIT "         \
    "$3::bigint"

#define WINDOW                                                                                     \
    "SELECT serial FROM games WHERE serial > $1::bigint AND ended_ms + 0 <= $2::bigint ORDER BY "  \
    "serial LIMIT $3::bigint"
#define NEXT_TOURNAMENT "(SELECT min(serial) FROM tournaments WHERE serial > $1::bigint)"

static const char *const OF_GAMES[] = {
    [QUERY_GUEST] =
        "WHERE serial = ANY (ARRAY(" WINDOW
        ")) AND ($4::text IN (x_name, o_name) OR serial = (SELECT max(serial) FROM (" WINDOW
        ") AS seen)) ORDER BY serial",
    [QUERY_GAME] = "WHERE serial = $1::bigint",
    [QUERY_LATEST] = "WHERE serial = coalesce((SELECT max(serial) FROM games WHERE series = "
                     "$1::bigint), $1::bigint)",
    [QUERY_ROOM] = "WHERE " PQ_IN_HISTORY " AND coalesce(room, '') = $4::text" PAGE,
    [QUERY_PLAYER] = OF_PARTS(PUBLIC_PARTS),
    [QUERY_OWN] = OF_PARTS(PUBLIC_PARTS " UNION " PART("x", "1") " UNION " PART("o", "1")),
    [QUERY_FIXTURES] = "WHERE tournament = $4::bigint AND ended_ms IS NOT NULL" PAGE,
};

static const char *of_tournament(QueryKind query, RowKind kind)
{
    if (query == QUERY_NEXT_TOURNAMENT)
        return kind == ROW_TOURNAMENT ? "WHERE serial = " NEXT_TOURNAMENT
               : kind == ROW_ENTRANT  ? "WHERE tournament = " NEXT_TOURNAMENT
                                      : "WHERE $1::bigint IS NULL";
    return kind == ROW_TOURNAMENT ? "WHERE serial = $1::bigint"
                                  : "WHERE tournament = $1::bigint ORDER BY number";
}

static void add_tournament(Transaction *transaction, const GameQuery *query)
{
    for (RowKind kind = ROW_TOURNAMENT; kind < ROW_KINDS; kind++) {
        transaction_add_select(transaction, &TABLES[kind], of_tournament(query->kind, kind));
        transaction_bind_integer(transaction, query->serial);
    }
}

static void add_games(Transaction *transaction, const GameQuery *query)
{
    transaction_add_select(transaction, &GAMES_TABLE, OF_GAMES[query->kind]);
    transaction_bind_integer(transaction, query->serial);
    if (query->kind <= QUERY_LATEST)
        return;
    transaction_bind_integer(transaction, query->ended);
    transaction_bind_integer(transaction, query->limit);
    if (query_has_text(query->kind))
        transaction_bind_text(transaction, query->text);
    else
        transaction_bind_integer(transaction, query->owner);
}

Transaction *queries_compose(const GameQuery *query)
{
    Transaction *transaction = transaction_new();

    if (query->kind >= QUERY_TOURNAMENT)
        add_tournament(transaction, query);
    else
        add_games(transaction, query);
    return transaction;
}
