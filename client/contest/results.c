#include "client/contest/results.h"

#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "client/base/locale.h"
#include "common/base/error.h"

#define GAMES "games.jsonl"
#define DESCRIPTION "contest.txt"

static char *path_of(const Results *results, const char *name)
{
    return g_build_filename(results->directory, name, NULL);
}

bool results_write(const Results *results, const char *name, const GString *text, GError **error)
{
    g_autofree char *path = path_of(results, name);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GError) cause = NULL;

    if (g_mkdir_with_parents(folder, 0777) != 0)
        return problem_errno(error, "%s", folder);
    return g_file_set_contents_full(
               path, text->str, (gssize)text->len,
               G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0666, &cause) ||
           problem(error, "%s", cause->message);
}

static bool is_unused(const Results *results, GError **error)
{
    static const char *const names[] = {GAMES, "standings.csv", "index.html", "reports"};

    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = path_of(results, names[i]);

        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return problem(error,
                           tr("%s is there already, and is not from a contest; give another --out"),
                           path);
    }
    return true;
}

static bool is_same_contest(const Results *results, const char *kept, const char *description,
                            GError **error)
{
    g_auto(GStrv) before = g_strsplit(kept, "\n", -1);
    g_auto(GStrv) lines = g_strsplit(description, "\n", -1);

    for (int i = 0; lines[i]; i++) {
        if (g_strcmp0(before[i], lines[i]) == 0)
            continue;
        g_autofree char *what = g_strndup(
            lines[i], strrchr(lines[i], ':') ? (gsize)(strrchr(lines[i], ':') - lines[i]) : 0);
        return problem(error,
                       tr("%s has the results of another contest (this one differs in: %s); give "
                          "another --out"),
                       results->directory, what);
    }
    return true;
}

bool results_open(Results *results, const Terms *terms, const GArray *entrants, GError **error)
{
    *results = (Results){terms->options->contest.out, .entrants = entrants};

    g_autofree char *text = terms_describe(terms, entrants);
    g_autoptr(GString) description = g_string_new(text);
    g_autofree char *kept_at = path_of(results, DESCRIPTION);
    g_autofree char *games = path_of(results, GAMES);
    g_autofree char *kept = NULL;
    if (g_file_get_contents(kept_at, &kept, NULL, NULL)
            ? !is_same_contest(results, kept, text, error)
            : !is_unused(results, error) ||
                  !results_write(results, DESCRIPTION, description, error))
        return false;
    if (!(results->games = fopen(games, "a+e")))
        return problem_errno(error, "%s", games);
    return flock(fileno(results->games), LOCK_EX | LOCK_NB) == 0 ||
           problem(error, tr("another contest is writing to %s"), results->directory);
}

bool results_are_published(const Results *results)
{
    g_autofree char *path = path_of(results, "index.html");

    return g_file_test(path, G_FILE_TEST_EXISTS);
}

void results_close(Results *results)
{
    g_clear_pointer(&results->games, fclose);
}

/* False, with nothing counted, unless they are that bout's lines. */
static bool count(const Results *results, Schedule *schedule, const Bout *bout, const char *lines)
{
    GameOutcome outcomes[BOUT_GAMES];

    for (int index = 0; index < bout->count; index++) {
        const char *end = strchr(lines, '\n');
        g_auto(GameLine) game = {0};

        if (!end || !game_line_read(&game, lines, (size_t)(end - lines)) ||
            !game_line_outcome(&game, results->entrants, bout, index, &outcomes[index]))
            return false;
        lines = end + 1;
    }
    schedule_count(schedule, bout, outcomes);
    return true;
}

static void read_lines(FILE *file, int wanted, GString *lines)
{
    g_autofree char *line = NULL;
    size_t room = 0;

    g_string_truncate(lines, 0);
    while (wanted-- > 0 && getline(&line, &room, file) > 0)
        g_string_append(lines, line);
}

bool results_restore(Results *results, Schedule *schedule, GError **error)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    off_t whole = 0;

    rewind(results->games);
    while ((results->has_unplayed = schedule_next(schedule, &results->unplayed))) {
        read_lines(results->games, results->unplayed.count, lines);
        if (!count(results, schedule, &results->unplayed, lines->str))
            break;
        whole = ftello(results->games);
    }
    if (getc(results->games) != EOF)
        return problem(error,
                       tr("%s/%s has been changed after game %d, so the contest cannot go on; give "
                          "another --out"),
                       results->directory, GAMES, (int)schedule->done);
    return ftruncate(fileno(results->games), whole) == 0 || problem_errno(error, GAMES);
}

bool results_next_bout(Results *results, Schedule *schedule, Bout *bout)
{
    if (!results->has_unplayed)
        return schedule_next(schedule, bout);
    *bout = results->unplayed;
    results->has_unplayed = false;
    return true;
}

bool results_add(const Results *results, Schedule *schedule, const Bout *bout, const GString *lines,
                 GError **error)
{
    if (fwrite(lines->str, 1, lines->len, results->games) != lines->len ||
        fflush(results->games) != 0)
        return problem_errno(error, "%s/%s", results->directory, GAMES);
    return count(results, schedule, bout, lines->str) ||
           problem(error, tr("the record of game %d cannot be read"), (int)bout->first + 1);
}

void results_each_game(const Results *results, GameVisitor *visit, void *context)
{
    g_autofree char *line = NULL;
    size_t room = 0;

    rewind(results->games);
    for (ssize_t length; (length = getline(&line, &room, results->games)) > 0;) {
        g_auto(GameLine) game = {0};

        if (game_line_read(&game, line, (size_t)length - 1))
            visit(context, &game);
    }
}
