#include "client/contest/build.h"

#include <sys/mman.h>
#include <unistd.h>

#include "client/base/child.h"
#include "client/base/locale.h"
#include "client/base/signals.h"
#include "client/bridge/meter.h"
#include "client/bridge/program.h"
#include "client/contest/recipe.h"
#include "client/contest/sandbox.h"
#include "common/base/error.h"

enum { BUILD_SECONDS = 60, LOOK_EVERY_MS = 10, OUTPUT_BYTES = 6000 };

typedef struct {
    Entrant *entrant;
    pid_t child;
    Guard guard;
    int log;
    Meter meter;
} Build;

/* One's own engine stays where it is, since it may read the files beside it. */
static void leave_in_place(Entrant *entrant, const GPtrArray *files)
{
    g_autofree char *whole = g_canonicalize_filename(entrant->path, NULL);

    if (files->len != 1 || entrant->build || entrant->run[1] ||
        g_file_test(whole, G_FILE_TEST_IS_DIR) || !g_file_test(whole, G_FILE_TEST_IS_EXECUTABLE))
        return;
    g_free(entrant->directory);
    entrant->directory = g_path_get_dirname(whole);
}

void build_copy_all(const GArray *entrants, const Workspace *workspace,
                    const ContestOptions *options)
{
    for (int i = 0; i < (int)entrants->len && !signals_ask_to_end(); i++) {
        Entrant *entrant = entrant_at(entrants, i);
        g_autoptr(GPtrArray) files =
            entrant->level == LEVEL_NONE
                ? workspace_copy(workspace, entrant, i, options->no_sandbox)
                : NULL;

        if (files)
            recipe_choose(entrant, files);
        if (files && entrant->run && options->no_sandbox)
            leave_in_place(entrant, files);
    }
}

static bool has_tool(char *const *command, const Entrant *entrant, bool in_sandbox, GError **error)
{
    static const char *const places[] = {"/usr/local/bin", "/usr/bin", "/bin"};
    g_autofree char *found = command && !in_sandbox ? g_find_program_in_path(*command) : NULL;
    bool exists = !command || strchr(*command, '/') || found;

    for (size_t i = 0; i < G_N_ELEMENTS(places) && !exists; i++) {
        g_autofree char *path = g_build_filename(places[i], *command, NULL);

        exists = g_file_test(path, G_FILE_TEST_IS_EXECUTABLE);
    }
    return exists ||
           problem(error, tr("%s needs the program %s, which is not installed under /usr"),
                   entrant->name, *command);
}

static bool start(Build *build, const ContestOptions *options, GError **error)
{
    const Entrant *entrant = build->entrant;
    g_auto(GStrv) command = sandbox_command(options->no_sandbox ? SANDBOX_NONE : SANDBOX_BUILDING,
                                            entrant->directory, entrant->build);
    const int log = build->log = memfd_create("build", MFD_CLOEXEC);

    if (log < 0)
        return problem_errno(error, "%s", entrant->name);
    build->child = child_start(command, (const int[]){log, log},
                               (const int[]){STDOUT_FILENO, STDERR_FILENO}, 2, error);
    if (!build->child) {
        close(log);
        return false;
    }
    build->guard = guard_start(build->child);
    build->meter = meter_start(build->child);
    return true;
}

static void finish(Build *build)
{
    const bool has_ended = child_has_exited(build->child);
    const int status = child_end(build->child, 0);

    guard_end(&build->guard);
    /* The first complaint is the one that matters. */
    if (lseek(build->log, 0, SEEK_END) <= OUTPUT_BYTES || ftruncate(build->log, OUTPUT_BYTES) == 0)
        build->entrant->build_output = program_log_tail(build->log, OUTPUT_BYTES);
    close(build->log);
    if (status != 0)
        build->entrant->fault =
            has_ended ? g_strdup(tr("it does not build"))
                      : g_strdup_printf(tr("its build took more than %d s"), BUILD_SECONDS);
}

static void reap(GArray *builds, bool all)
{
    for (guint i = builds->len; i-- > 0;) {
        Build *build = &g_array_index(builds, Build, i);

        if (!all && !child_has_exited(build->child) &&
            meter_read(&build->meter) < (Millis)BUILD_SECONDS * 1000)
            continue;
        finish(build);
        g_array_remove_index(builds, i);
    }
}

bool build_all(const GArray *entrants, const ContestOptions *options, GError **error)
{
    g_autoptr(GArray) builds = g_array_new(FALSE, FALSE, sizeof(Build));
    bool sound = true;

    for (int next = 0;
         sound && (next < (int)entrants->len || builds->len > 0) && !signals_ask_to_end();) {
        if (next == (int)entrants->len || (int)builds->len == options->jobs) {
            signals_poll(NULL, 0, millis_steady() + LOOK_EVERY_MS);
            reap(builds, false);
            continue;
        }
        Build build = {.entrant = entrant_at(entrants, next++)};
        sound = has_tool(build.entrant->build, build.entrant, !options->no_sandbox, error) &&
                has_tool(build.entrant->run, build.entrant, !options->no_sandbox, error);
        if (sound && build.entrant->build && (sound = start(&build, options, error)))
            g_array_append_val(builds, build);
    }
    reap(builds, true);
    return sound;
}
