#include "common/render/standings.h"

#include "common/render/phrase.h"

static const char *system_name(const TextWriter *writer, System system)
{
    static const char *const names[] = {N_("round robin"), N_("Swiss"), N_("arena"), "?"};

    return i18n(writer->lang, names[system]);
}

static void put_stage(const TextWriter *writer, const TournamentView *view)
{
    if (view->stage == STAGE_OPEN && view->start_ms != MILLIS_NEVER)
        write_line(writer, "It is open for entries, and begins in %s.",
                   phrase_time(view->start_ms).text);
    else if (view->stage == STAGE_OPEN)
        write_line(writer, "It is open for entries, until the organiser begins it.");
    else if (view->stage == STAGE_RUNNING && view->end_ms != MILLIS_NEVER)
        write_line(writer, "It runs for another %s.", phrase_time(view->end_ms).text);
    else if (view->stage == STAGE_RUNNING && view->games_total > 0)
        write_line(writer, "Games played: %d of %d.", view->games_done, view->games_total);
    else if (view->stage == STAGE_RUNNING)
        write_line(writer, "Round %d of %d is being played.", view->round, view->rounds);
    else
        write_line(writer, view->stage == STAGE_OVER ? N_("It is over.") : N_("It was cancelled."));
    if (view->rounds_asked > 0)
        write_line(writer, "%d rounds were too many for so few entrants, so the tournament has %d.",
                   view->rounds_asked, view->rounds);
}

void narrate_tournament(const TextWriter *writer, const TournamentView *view)
{
    static const char *const headings[] = {
        "", N_("Name"), N_("Points"), N_("Won"), N_("Drawn"), N_("Lost"), N_("Tiebreak"), "", NULL};

    write_line(writer, "Tournament %s%s%s: %s, %s.", view->id, *view->title ? " " : "",
               *view->title ? phrase_title(view->title).text : "",
               system_name(writer, view->system),
               phrase_terms(&view->rules, &view->control, view->rated).text);
    put_stage(writer, view);
    if (view->count == 0)
        return;
    const TextTable table = write_table_begin(writer, headings);
    for (const Standing *row = view->standings; row < view->standings + view->count; row++) {
        write_cell(&table, "%2d", row->rank);
        write_cell(&table, "%s", phrase_person(writer, row->name, row->identity).text);
        write_cell(&table, "%.10g", row->points);
        write_cell(&table, "%d", row->wins);
        write_cell(&table, "%d", row->draws);
        write_cell(&table, "%d", row->losses);
        write_cell(&table, "%.10g", row->tiebreak);
        write_cell(&table, "%s",
                   row->withdrawn ? i18n(writer->lang, "withdrawn")
                   : !row->connected && view->stage <= STAGE_RUNNING ? i18n(writer->lang, "away")
                                                                     : "");
    }
    write_table_end(writer, &table);
    if (view->count < view->entrants)
        write_line(writer, "These are the first %d of %d.", view->count, view->entrants);
}

void narrate_tournaments(const TextWriter *writer, const TournamentList *list)
{
    static const char *const headings[] = {
        N_("Tournament"), N_("Status"), N_("System"), N_("Rules"),
        N_("Entrants"),   N_("Title"),  NULL};

    if (list->count == 0) {
        write_line(writer, "No tournament is listed now.");
        return;
    }
    const TextTable table = write_table_begin(writer, headings);
    for (const TournamentView *row = list->rows; row < list->rows + list->count; row++) {
        write_cell(&table, "%s", row->id);
        write_cell(&table, "%s",
                   i18n(writer->lang, row->stage == STAGE_OPEN ? N_("open") : N_("playing")));
        write_cell(&table, "%s", system_name(writer, row->system));
        write_cell(&table, "%s", phrase_terms(&row->rules, &row->control, row->rated).text);
        write_cell(&table, "%d", row->entrants);
        write_cell(&table, "%s", *row->title ? phrase_title(row->title).text : "");
    }
    write_table_end(writer, &table);
}

void narrate_tournament_words(const TextWriter *writer)
{
    static const char *const rows[][2] = {
        {"round-robin, swiss, arena", N_("the system")},
        {"gomoku 3+2 rated", N_("the board and the clock, as for play")},
        {"games=2 rounds=5 minutes=30", N_("games a pairing, Swiss rounds, an arena's length")},
        {"break=5 start=10", N_("seconds between games, minutes until it begins")},
        {"listed, accounts-only", N_("anyone can find it; no guests")},
        {"from h8 i9; h8 h9", N_("openings, each played with both colours")},
        {"title TEXT", N_("last of all")},
    };
    const TextTable table = {g_ptr_array_new_with_free_func(g_free), 2};

    write_line(writer, "Words for organize:");
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        write_cell(&table, "  %s", rows[i][0]);
        write_cell(&table, "%s", i18n(writer->lang, rows[i][1]));
    }
    write_table_end(writer, &table);
}
