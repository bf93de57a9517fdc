#include "client/contest/contest.h"

#include "client/base/locale.h"
#include "client/base/signals.h"
#include "client/contest/build.h"
#include "client/contest/crew.h"
#include "client/contest/page.h"
#include "client/contest/report.h"
#include "client/contest/sandbox.h"
#include "common/base/text.h"

/* Those that cannot play, and those whose name does not say which path they are. */
static void tell_of_entrants(const GArray *entrants)
{
    for (int i = 0; i < (int)entrants->len; i++) {
        const Entrant *entrant = entrant_at(entrants, i);
        g_autofree char *path = text_safe(entrant->path, G_MAXINT);
        g_autofree char *fault = entrant->fault ? text_safe(entrant->fault, G_MAXINT) : NULL;

        if (!strstr(path, entrant->name))
            locale_print(stderr, tr("%s plays as %s."), path, entrant->name);
        if (fault)
            locale_print(stderr, tr("%s forfeits its games: %s."), entrant->name, fault);
    }
}

static bool publish(const Results *results, const Schedule *schedule, GError **error)
{
    g_autoptr(Ranking) ranking = ranking_new(schedule, results->entrants);
    g_autoptr(GString) csv = g_string_new(NULL);
    g_autoptr(GString) page = g_string_new(NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    const TextWriter writer = report_writer(text);

    ranking_write_csv(ranking, csv);
    page_write(page, results, ranking);
    /* A teacher may have added marks and notes to them since. */
    if (!results_are_published(results) && (!results_write(results, "standings.csv", csv, error) ||
                                            !report_write_all(results, ranking, error) ||
                                            !results_write(results, "index.html", page, error)))
        return false;
    write_table_end(&writer, (TextTable[]){ranking_table(ranking, &writer)});
    ranking_put_verdict(ranking, results->entrants, &writer);
    locale_print(stdout, "%s", g_strchomp(text->str));
    locale_print(stderr, tr("The results are in %s/index.html, with a report for each entrant."),
                 results->directory);
    return true;
}

static bool play(const Terms *terms, const GArray *entrants, GError **error)
{
    g_autoptr(Schedule) schedule = schedule_new(terms, (int)entrants->len);
    g_auto(Results) results = {0};

    if (!results_open(&results, terms, entrants, error) ||
        !results_restore(&results, schedule, error) ||
        !build_all(entrants, &terms->options->contest, error) || signals_ask_to_end())
        return !*error;
    tell_of_entrants(entrants);
    if (schedule->done > 0 && results.has_unplayed)
        locale_print(stderr, tr("Going on after game %d."), (int)schedule->done);
    if (!crew_play(schedule, entrants, &results, error))
        return false;
    if (signals_ask_to_end())
        locale_print(stderr, tr("Stopped after %d games. The same command goes on from there."),
                     (int)schedule->done);
    return signals_ask_to_end() || publish(&results, schedule, error);
}

bool contest_run(const Options *options, GError **error)
{
    g_auto(Terms) terms = {0};
    g_auto(Workspace) workspace = {0};
    g_autoptr(GArray) entrants =
        terms_read(&terms, options, error) ? entrants_new(options->contest.paths, error) : NULL;

    if (!entrants || !workspace_open(&workspace, error) ||
        (!options->contest.no_sandbox && !sandbox_check(workspace.path, error)))
        return false;
    build_copy_all(entrants, &workspace, &options->contest);
    return signals_ask_to_end() || play(&terms, entrants, error);
}
