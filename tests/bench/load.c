/* The load generator: starts a server on loopback, plays against it for a while, and prints one
 * row of figures. With --finished, it first plays that many games and tells how memory fares. */
#include <glib/gstdio.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "server/system/daemon.h"
#include "tests/bench/subject.h"
#include "tests/bench/tables.h"

enum { SLICE_MICROS = 250 * 1000, WARM_UP_SECONDS = 1, MEMORY_REPORTS = 4 };

static Scenario scenario = {.games = 200, .size = 3};
static int seconds = 4;
static int finished = 0;
static const char *label = "load";

static const GOptionEntry FLAGS[] = {
    {"label", 0, 0, G_OPTION_ARG_STRING, &label, "The row's first column", "TEXT"},
    {"games", 0, 0, G_OPTION_ARG_INT, &scenario.games, "Live games (200)", "N"},
    {"size", 0, 0, G_OPTION_ARG_INT, &scenario.size, "Rows and columns (3)", "N"},
    {"watchers", 0, 0, G_OPTION_ARG_INT, &scenario.watchers, "For each game (0)", "N"},
    {"computer", 0, 0, G_OPTION_ARG_NONE, &scenario.computer, "Play the random computer", NULL},
    {"websocket", 0, 0, G_OPTION_ARG_NONE, &scenario.websocket, "As a browser does", NULL},
    {"think", 0, 0, G_OPTION_ARG_INT, &scenario.think_ms, "Before each move (0)", "MS"},
    {"seconds", 0, 0, G_OPTION_ARG_INT, &seconds, "To measure for (4)", "N"},
    {"finished", 0, 0, G_OPTION_ARG_INT, &finished, "Games to play before measuring (0)", "N"},
    {0},
};

static void play_for(Tables *tables, const Subject *subject, int64_t micros, Counts *counts)
{
    for (; micros > 0; micros -= SLICE_MICROS) {
        tables_play(tables, g_get_monotonic_time() + SLICE_MICROS, counts);
        subject_drain_log(subject);
    }
}

static void fill_store(Tables *tables, const Subject *subject)
{
    Counts counts = {0};

    for (int report = 1; finished > 0 && report <= MEMORY_REPORTS; report++) {
        while (counts.games < (int64_t)finished * report / MEMORY_REPORTS)
            play_for(tables, subject, SLICE_MICROS, &counts);
        printf("  after %" G_GINT64_FORMAT " games: %.1f MB resident\n", counts.games,
               (double)subject_resident_bytes(subject) / 1e6);
    }
}

static gint compare_latencies(gconstpointer a, gconstpointer b)
{
    return *(const int32_t *)a - *(const int32_t *)b;
}

static double percentile_ms(const GArray *sorted, int percent)
{
    const size_t index = (size_t)sorted->len * (size_t)percent / 100;

    return g_array_index(sorted, int32_t, index) / 1000.0;
}

static void measure(Tables *tables, const Subject *subject)
{
    g_autoptr(GArray) latencies = g_array_new(FALSE, FALSE, sizeof(int32_t));
    Counts counts = {.latencies = latencies};
    const double cpu_before = subject_cpu_seconds(subject);
    const int64_t began = g_get_monotonic_time();

    play_for(tables, subject, (int64_t)seconds * G_USEC_PER_SEC, &counts);
    const double elapsed = (double)(g_get_monotonic_time() - began) / 1e6;
    const double cpu = subject_cpu_seconds(subject) - cpu_before;
    tables_settle(tables);
    if (latencies->len == 0)
        bench_fail("no move was made");
    g_array_sort(latencies, compare_latencies);
    printf("%-34s %8.0f %8.1f %8.2f %8.2f", label, (double)counts.moves / elapsed,
           cpu * 1e6 / (double)counts.moves, percentile_ms(latencies, 50),
           percentile_ms(latencies, 99));
}

static double restart_ms(Tables *tables, char *const *command, const char *directory,
                         const Subject *subject)
{
    subject_stop(subject, SIGKILL);
    const int64_t began = g_get_monotonic_time();
    const Subject again = subject_start(command, directory, scenario.websocket);
    const int64_t taken = g_get_monotonic_time() - began;

    if (!g_strv_contains((const char *const *)command, "--no-store"))
        tables_find_again(tables, again.port);
    subject_stop(&again, SIGTERM);
    return (double)taken / 1000;
}

static void remove_directory(const char *directory)
{
    g_autoptr(GDir) files = g_dir_open(directory, 0, NULL);

    for (const char *name; files && (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(directory, name, NULL);
        g_remove(path);
    }
    g_rmdir(directory);
}

int main(int argc, char **argv)
{
    g_autoptr(GOptionContext) context = g_option_context_new("INAROWD [FLAG...]");
    g_autoptr(GError) error = NULL;

    g_option_context_set_strict_posix(context, TRUE);
    g_option_context_add_main_entries(context, FLAGS, NULL);
    if (!g_option_context_parse(context, &argc, &argv, &error) || argc < 2)
        bench_fail("%s", error ? error->message : "name the server; see --help");
    if (scenario.games < 1 || scenario.size < BOARD_SIZE_MIN || scenario.size > BOARD_SIZE_MAX ||
        scenario.watchers < 0 || (scenario.computer && scenario.watchers > 0))
        bench_fail("no such scenario");
    daemon_raise_descriptor_limit();

    g_autofree char *directory = g_dir_make_tmp("inarow-bench-XXXXXX", NULL);
    const Subject subject = subject_start(argv + 1, directory, scenario.websocket);
    const int64_t empty = subject_resident_bytes(&subject);
    Tables *tables = tables_open(&scenario, subject.port);
    const int connections = scenario.games * ((scenario.computer ? 1 : 2) + scenario.watchers);
    const int64_t each = (subject_resident_bytes(&subject) - empty) / connections;

    fill_store(tables, &subject);
    play_for(tables, &subject, (int64_t)WARM_UP_SECONDS * G_USEC_PER_SEC, &(Counts){0});
    measure(tables, &subject);
    const double resident = (double)subject_resident_bytes(&subject) / 1e6;
    printf(" %8" G_GINT64_FORMAT " %8.1f %8.0f\n", each, resident,
           restart_ms(tables, argv + 1, directory, &subject));
    remove_directory(directory);
    return EXIT_SUCCESS;
}
