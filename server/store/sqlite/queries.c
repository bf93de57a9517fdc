#include "server/store/sqlite/queries.h"

#include "server/store/sqlite/formats.h"

#define BEFORE "ended_ms <= ?2 AND (ended_ms < ?2 OR serial < ?1)"
#define WINDOW                                                                                     \
    "SELECT serial FROM games WHERE serial > ?1 AND +ended_ms <= ?2 ORDER BY serial LIMIT ?3"
#define NEXT_TOURNAMENT "(SELECT min(serial) FROM tournaments WHERE serial > ?1)"
#define NEWEST_FIRST " ORDER BY ended_ms DESC, serial DESC LIMIT ?3"

/* Each part reads at most a page from its own index, however many games the account has. */
static char *player_query(bool with_invitations)
{
    GString *sql = g_string_new("WHERE serial IN (SELECT serial FROM (");

    for (int part = 0; part < (with_invitations ? 4 : 2); part++)
        g_string_append_printf(sql,
                               "%sSELECT * FROM (SELECT serial, ended_ms FROM games WHERE "
                               "%s_account = ?4 AND " SQL_PRIVATE " = %d AND " BEFORE NEWEST_FIRST
                               ") AS part",
                               part > 0 ? " UNION " : "", SIDE_WORDS[part % 2], part / 2);
    return g_string_free(
        g_string_append(sql, ") AS parts" NEWEST_FIRST ") ORDER BY ended_ms + 0 DESC, serial DESC"),
        FALSE);
}

char *queries_text(QueryKind kind)
{
    switch (kind) {
    case QUERY_GAME:
        return g_strdup("WHERE serial = ?1");
    case QUERY_LATEST:
        return g_strdup(
            "WHERE serial = coalesce((SELECT max(serial) FROM games WHERE series = ?1), ?1)");
    case QUERY_ROOM:
        return g_strdup("INDEXED BY history WHERE " SQL_IN_HISTORY
                        " AND room IS ?4 AND " BEFORE NEWEST_FIRST);
    case QUERY_FIXTURES:
        return g_strdup("WHERE tournament = ?4 AND " BEFORE NEWEST_FIRST);
    case QUERY_GUEST:
        return g_strdup(
            "WHERE serial IN (" WINDOW
            ") AND (?4 IN (x_name, o_name) OR serial = (SELECT max(serial) FROM (" WINDOW
            "))) ORDER BY serial");
    default:
        return player_query(kind == QUERY_OWN);
    }
}

const char *queries_of_tournament(QueryKind query, RowKind kind)
{
    if (query == QUERY_NEXT_TOURNAMENT)
        return kind == ROW_TOURNAMENT ? "WHERE serial = " NEXT_TOURNAMENT
               : kind == ROW_ENTRANT  ? "WHERE tournament = " NEXT_TOURNAMENT
                                      : "WHERE ?1 IS NULL";
    return kind == ROW_TOURNAMENT ? "WHERE serial = ?1" : "WHERE tournament = ?1 ORDER BY number";
}
