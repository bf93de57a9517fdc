#include "client/contest/sandbox.h"

#include <glob.h>
#include <string.h>
#include <unistd.h>

#include "client/base/locale.h"
#include "common/base/error.h"

/* No limit on processes holds for root, so root's sandboxes run as this user. */
#define NOBODY 65534

enum { PROCESSES_MAX = 128, OPEN_FILES_MAX = 256 };

void sandbox_give(const char *path)
{
    /* A failure shows when the sandbox is checked. */
    if (geteuid() == 0 && lchown(path, NOBODY, NOBODY) != 0)
        return;
}

static void add_words(GStrvBuilder *command, const char *words)
{
    g_auto(GStrv) list = g_strsplit(words, " ", -1);

    g_strv_builder_addv(command, (const char **)list);
}

/* Of /etc, only what programs need in order to start. */
static void add_system(GStrvBuilder *command)
{
    glob_t found = {0};

    glob("{/usr,/bin,/sbin,/lib*,/etc/alternatives,/etc/ld.so.cache,/etc/java*}", GLOB_BRACE, NULL,
         &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        g_strv_builder_add_many(command, "--ro-bind-try", found.gl_pathv[i], found.gl_pathv[i],
                                NULL);
    globfree(&found);
}

static void add_sandbox(GStrvBuilder *command, Confinement confinement, const char *directory)
{
    g_autofree char *scratch =
        g_strdup_printf("--proc /proc --dev /dev --size %d --tmpfs /dev/shm --size %d --tmpfs /tmp",
                        SANDBOX_FILE_BYTES, SANDBOX_FILE_BYTES);
    g_autofree char *limits =
        g_strdup_printf("prlimit --data=%d --fsize=%d --nproc=%d --nofile=%d --core=0",
                        SANDBOX_MEMORY_BYTES, SANDBOX_FILE_BYTES, PROCESSES_MAX, OPEN_FILES_MAX);

    if (geteuid() == 0)
        add_words(command, "setpriv --clear-groups --reuid=" G_STRINGIFY(
                               NOBODY) " --regid=" G_STRINGIFY(NOBODY) " --pdeathsig=KILL");
    add_words(command, "bwrap --unshare-all --unshare-user --disable-userns --die-with-parent "
                       "--new-session --hostname contest --clearenv");
    add_words(command, "--setenv PATH /usr/local/bin:/usr/bin:/bin --setenv HOME /tmp --setenv "
                       "LANG C.UTF-8 --setenv PYTHONUNBUFFERED 1 --setenv PYTHONHASHSEED 0");
    add_system(command);
    add_words(command, scratch);
    g_strv_builder_add_many(command, confinement == SANDBOX_BUILDING ? "--bind" : "--ro-bind",
                            directory, "/bot", NULL);
    add_words(command, "--chdir /bot --remount-ro /dev --remount-ro /");
    add_words(command, limits);
}

char **sandbox_command(Confinement confinement, const char *directory, char *const *command)
{
    g_autoptr(GStrvBuilder) whole = g_strv_builder_new();

    if (confinement == SANDBOX_NONE)
        g_strv_builder_add_many(whole, "sh", "-c",
                                "cd \"$0\" && PYTHONUNBUFFERED=1 PYTHONHASHSEED=0 exec \"$@\"",
                                directory, NULL);
    else
        add_sandbox(whole, confinement, directory);
    g_strv_builder_addv(whole, (const char **)command);
    return g_strv_builder_end(whole);
}

bool sandbox_check(const char *directory, GError **error)
{
    g_auto(GStrv) command =
        sandbox_command(SANDBOX_RUNNING, directory, (char *[]){(char *)"true", NULL});
    g_autofree char *complaint = NULL;
    g_autoptr(GError) cause = NULL;
    int status = 0;

    if (g_spawn_sync(NULL, command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, &complaint,
                     &status, &cause) &&
        status == 0)
        return true;
    return problem(error,
                   tr("no sandbox can be made here (%s). It needs bubblewrap 0.8 or later, and "
                      "user namespaces. For programs that you trust, there is --no-sandbox"),
                   cause ? cause->message : g_strchomp(complaint));
}
