#include "client/contest/page.h"

#include "client/base/locale.h"
#include "client/contest/report.h"
#include "common/render/phrase.h"

enum { CROSS_TABLE_MAX = 150, GAMES_SHOWN = 5000 };

#define HEAD                                                                                       \
    "<meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width\">\n"            \
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "        \
    "'unsafe-inline'\">\n"                                                                         \
    "<style>:root{color-scheme:light dark}body{font:16px/1.4 system-ui,sans-serif;margin:1.5em}"   \
    "table{border-collapse:collapse}td,th{border:1px solid #8886;padding:.2em "                    \
    ".55em;text-align:right;white-space:nowrap}"                                                   \
    "td:nth-child(2),th:nth-child(2){text-align:left}tr:nth-child(even){background:#8881}div,pre{" \
    "overflow-x:auto}"                                                                             \
    "summary{cursor:pointer}:target{background:#fc04}</style>\n"

typedef struct {
    GString *out;
    const Ranking *ranking;
    GHashTable *rows; /* by name, each 1 more than it is */
    int *against;     /* half points plus 1 by row and row, or 0 where they have not met */
    GString *games;
    int game_count;
    int last_pairing;
} Page;

#define put(out, ...)                                                                              \
    do {                                                                                           \
        g_autofree char *escaped = g_markup_printf_escaped(__VA_ARGS__);                           \
        g_string_append(out, escaped);                                                             \
    } while (0)

static int row_of(const Page *page, const GameLine *game, Side side)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(page->rows, game->record.game.players[side].name)) -
           1;
}

static int pairing_of(const Page *page, int row, int other)
{
    return MIN(row, other) * page->ranking->view.count + MAX(row, other);
}

static void put_game(Page *page, const GameLine *game, int pairing)
{
    const Summary *summary = &game->record.game;
    const Result *result = &game->record.result;
    g_autoptr(GString) text = g_string_new(NULL);

    report_put_game((TextWriter[]){report_writer(text)}, game);
    if (pairing != page->last_pairing)
        put(page->games, "<h3 id=\"p%d\"><bdi>%s</bdi> – <bdi>%s</bdi></h3>\n", pairing,
            summary->players[SIDE_X].name, summary->players[SIDE_O].name);
    page->last_pairing = pairing;
    put(page->games,
        "<details><summary>%s: <bdi>%s</bdi> (x) – <bdi>%s</bdi> (o), %s "
        "%s</summary><pre>%s</pre></details>\n",
        summary->id, summary->players[SIDE_X].name, summary->players[SIDE_O].name,
        result->winner == SIDE_X   ? "1–0"
        : result->winner == SIDE_O ? "0–1"
        : game->cause              ? "0–0"
                                   : "½–½",
        game->cause ? tr("by forfeit") : "", text->str);
}

static void visit(void *context, const GameLine *game)
{
    Page *page = context;
    const Side winner = game->record.result.winner;

    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        int *cell = &page->against[row_of(page, game, side) * page->ranking->view.count +
                                   row_of(page, game, side_other(side))];

        *cell = MAX(*cell, 1) + (winner == side ? 2 : winner == SIDE_NONE && !game->cause);
    }
    if (page->game_count++ < GAMES_SHOWN)
        put_game(page, game,
                 pairing_of(page, row_of(page, game, SIDE_X), row_of(page, game, SIDE_O)));
}

static void put_standings(const Page *page)
{
    const TextTable table = ranking_table(page->ranking, (TextWriter[]){report_writer(NULL)});

    g_string_append(page->out, "<div><table>");
    for (int i = 0; i < (int)table.cells->len; i++) {
        const char *cell = table.cells->pdata[i];
        g_autofree char *file = g_uri_escape_string(cell, NULL, FALSE);

        g_string_append(page->out, i % table.columns == 0 ? "\n<tr>" : "");
        if (i < table.columns)
            put(page->out, "<th>%s</th>", cell);
        else if (i % table.columns == 1)
            put(page->out, "<td><a href=\"reports/%s.txt\"><bdi>%s</bdi></a></td>", file, cell);
        else
            put(page->out, "<td>%s</td>", cell);
    }
    g_string_append(page->out, "\n</table></div>\n");
    g_ptr_array_unref(table.cells);
}

static void put_cross_table(const Page *page)
{
    const TournamentView *view = &page->ranking->view;

    put(page->out, "<h2>%s</h2>\n<div><table><tr><th></th><th>%s</th>", tr("Cross table"),
        tr("Name"));
    for (int col = 0; col < view->count; col++)
        put(page->out, "<th title=\"%s\">%d</th>", view->standings[col].name, col + 1);
    for (int row = 0; row < view->count; row++) {
        put(page->out, "\n<tr><th>%d</th><td><bdi>%s</bdi></td>", row + 1,
            view->standings[row].name);
        for (int col = 0; col < view->count; col++) {
            const int halves = page->against[row * view->count + col] - 1;

            if (halves < 0)
                g_string_append(page->out, "<td></td>");
            else
                put(page->out, "<td><a href=\"#p%d\">%.12g</a></td>", pairing_of(page, row, col),
                    halves / 2.0);
        }
    }
    g_string_append(page->out, "\n</table></div>\n");
}

void page_write(GString *out, const Results *results, const Ranking *ranking)
{
    const int count = ranking->view.count;
    g_autoptr(GHashTable) rows = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree int *against = g_new0(int, (size_t)count *(size_t)count);
    g_autoptr(GString) games = g_string_new(NULL);
    g_autoptr(GString) verdict = g_string_new(NULL);
    g_autofree char *title = ranking_title(ranking);
    g_autofree char *lang = g_strdelimit(g_strdup(LANG_WORDS[locale_lang()]), "_", '-');
    Page page = {out, ranking, rows, against, games, .last_pairing = -1};

    for (int row = 0; row < count; row++)
        g_hash_table_insert(rows, ranking->view.standings[row].name, GINT_TO_POINTER(row + 1));
    results_each_game(results, visit, &page);
    ranking_put_verdict(ranking, results->entrants, (TextWriter[]){report_writer(verdict)});
    put(out,
        "<!doctype html>\n<html lang=\"%s\">" HEAD "<title>%s</title>\n<h1>%s</h1>\n<p>%s</p>\n",
        lang, title, title, verdict->str);
    put_standings(&page);
    if (count <= CROSS_TABLE_MAX)
        put_cross_table(&page);
    put(out, "<h2>%s</h2>\n", tr("All games"));
    g_string_append(out, games->str);
    if (page.game_count > GAMES_SHOWN)
        put(out, tr("The other %d are in games.jsonl."), page.game_count - GAMES_SHOWN);
}
