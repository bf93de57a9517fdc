#include "common/formats/csv.h"

#include "common/base/text.h"

/* Without it, Excel takes the file for the system's code page. */
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Such as "May 4" or "sept-12". */
static bool is_date(const char *plain)
{
    static const char *const months[] = {"jan", "feb", "mar", "apr", "may", "jun",
                                         "jul", "aug", "sep", "oct", "nov", "dec"};
    const char *rest = plain + strspn(plain, G_CSET_a_2_z);

    for (size_t i = 0; i < G_N_ELEMENTS(months); i++)
        if (g_str_has_prefix(plain, months[i]))
            return g_ascii_isdigit(rest[strspn(rest, " ./-")]);
    return false;
}

/* A spreadsheet would run such a name as a formula, or turn it into a number or a date. */
static bool needs_guard(const char *name)
{
    g_autofree char *plain = text_fold(name);

    return !g_unichar_isalpha(g_utf8_get_char(plain)) || strcmp(plain, "true") == 0 ||
           strcmp(plain, "false") == 0 || is_date(plain);
}

void csv_write_standings(GString *out, const TournamentView *view)
{
    csv_write_standings_and(out, view, "", NULL);
}

void csv_write_standings_and(GString *out, const TournamentView *view, const char *headings,
                             char *const *cells)
{
    g_string_append_printf(
        out, BYTE_ORDER_MARK "rank,name,account,points,wins,draws,losses,tiebreak,withdrawn%s\r\n",
        headings);
    for (const Standing *row = view->standings; row < view->standings + view->count; row++) {
        g_autoptr(GString) name = g_string_new(row->name);
        char points[G_ASCII_DTOSTR_BUF_SIZE];
        char tiebreak[G_ASCII_DTOSTR_BUF_SIZE];

        g_string_replace(name, "\"", "\"\"", 0);
        g_string_append_printf(
            out, "%d,\"%s%s\",%d,%s,%d,%d,%d,%s,%d%s\r\n", row->rank,
            needs_guard(row->name) ? "'" : "", name->str, row->identity != IDENTITY_GUEST,
            g_ascii_dtostr(points, sizeof points, row->points), row->wins, row->draws, row->losses,
            g_ascii_dtostr(tiebreak, sizeof tiebreak, row->tiebreak), row->withdrawn,
            cells ? cells[row - view->standings] : "");
    }
}
