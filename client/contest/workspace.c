#include "client/contest/workspace.h"

#include <errno.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "client/base/locale.h"
#include "client/contest/sandbox.h"
#include "common/base/error.h"

enum { BYTES_MAX = 512 << 20, FILES_MAX = 20000, DEPTH_MAX = 32 };

typedef struct {
    const char *to;
    GPtrArray *files;
    GChecksum *digest;
    int64_t bytes;
} Copy;

static void leave_group(gpointer unused G_GNUC_UNUSED)
{
    setsid();
}

bool workspace_open(Workspace *workspace, GError **error)
{
    g_autoptr(GError) cause = NULL;

    workspace->path = g_dir_make_tmp("inarow-contest-XXXXXX", &cause);
    const char *const argv[] = {"/bin/sh", "-c",
                                "read -r line; chmod -R u+rwx \"$0\"; rm -rf \"$0\"",
                                workspace->path, NULL};
    if (!workspace->path ||
        !g_spawn_async_with_pipes(
            NULL, (char **)argv, NULL,
            G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL,
            leave_group, NULL, &workspace->remover, &workspace->lifeline, NULL, NULL, &cause))
        return problem(error, "%s", cause->message);
    sandbox_give(workspace->path);
    return true;
}

void workspace_close(Workspace *workspace)
{
    if (workspace->remover) {
        close(workspace->lifeline);
        waitpid(workspace->remover, NULL, 0);
    }
    g_free(workspace->path);
}

/* A shell or a compiler would stumble over the line ends and the byte-order mark of Windows. */
static void make_plain(GString *text, const char *name)
{
    if (!g_regex_match_simple("(^|/)run$|\\.(sh|py|java|[cm]?js)$", name,
                              G_REGEX_CASELESS | G_REGEX_RAW, 0) &&
        !g_str_has_prefix(text->str, "#!") && !g_str_has_prefix(text->str, "\ufeff#!"))
        return;
    if (strlen(text->str) < text->len)
        return;
    if (g_str_has_prefix(text->str, "\ufeff"))
        g_string_erase(text, 0, (gssize)strlen("\ufeff"));
    g_auto(GStrv) lines = g_strsplit(text->str, "\r\n", -1);
    g_autofree char *plain = g_strjoinv("\n", lines);
    g_string_assign(text, plain);
}

static bool copy_file(Copy *copy, const char *from, const char *name, GError **error)
{
    g_autofree char *to = g_build_filename(copy->to, name, NULL);
    g_autofree char *bytes = NULL;
    gsize size = 0;

    if (copy->bytes > BYTES_MAX || copy->files->len >= FILES_MAX)
        return problem(error, tr("it has more than %d MB or %d files"), BYTES_MAX >> 20, FILES_MAX);
    if (!g_file_get_contents(from, &bytes, &size, error))
        return false;

    g_autoptr(GString) text = g_string_new_len(bytes, (gssize)size);
    g_checksum_update(copy->digest, (const guchar *)name, (gssize)strlen(name) + 1);
    g_checksum_update(copy->digest, (const guchar *)bytes, (gssize)size);
    make_plain(text, name);
    g_ptr_array_add(copy->files, g_strdup(name));
    if (!g_file_set_contents_full(to, text->str, (gssize)text->len, G_FILE_SET_CONTENTS_NONE, 0700,
                                  error))
        return false;
    sandbox_give(to);
    return true;
}

static int by_name(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static GPtrArray *list_directory(const char *path, GError **error)
{
    g_autoptr(GDir) directory = g_dir_open(path, 0, error);
    GPtrArray *names = directory ? g_ptr_array_new_with_free_func(g_free) : NULL;

    for (const char *name; directory && (name = g_dir_read_name(directory));)
        if (*name != '.' && strcmp(name, "__MACOSX") != 0 && strcmp(name, "__pycache__") != 0)
            g_ptr_array_add(names, g_strdup(name));
    if (names)
        g_ptr_array_sort(names, by_name);
    return names;
}

static bool copy_tree(Copy *copy, const char *from, const char *name, int depth, GError **error)
{
    g_autofree char *to = g_build_filename(copy->to, name, NULL);
    g_autoptr(GPtrArray) names = list_directory(from, error);
    bool whole =
        names && (mkdir(to, 0700) == 0 || errno == EEXIST || problem_errno(error, "%s", to));

    sandbox_give(to);
    for (guint i = 0; whole && i < names->len; i++) {
        g_autofree char *path = g_build_filename(from, names->pdata[i], NULL);
        struct stat status = {0};

        lstat(path, &status);
        /* An archive often unpacks into one folder, which then is the submission. */
        const bool is_wrapper = !*name && names->len == 1 && S_ISDIR(status.st_mode);
        g_autofree char *inner =
            is_wrapper ? g_strdup("") : g_build_filename(name, names->pdata[i], NULL);
        copy->bytes += S_ISREG(status.st_mode) ? status.st_size : 0;
        if (S_ISDIR(status.st_mode) && depth < DEPTH_MAX)
            whole = copy_tree(copy, path, inner, depth + 1, error);
        else if (S_ISREG(status.st_mode))
            whole = copy_file(copy, path, inner, error);
    }
    return whole;
}

static bool copy_submission(Copy *copy, const char *path, bool follows_link, GError **error)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *name = g_path_get_basename(whole);
    struct stat status;

    if ((follows_link ? stat : lstat)(whole, &status) != 0 || mkdir(copy->to, 0700) != 0)
        return problem_errno(error, "%s", name);
    sandbox_give(copy->to);
    if (S_ISDIR(status.st_mode))
        return copy_tree(copy, whole, "", 0, error);
    copy->bytes = status.st_size;
    return S_ISREG(status.st_mode) ? copy_file(copy, whole, name, error)
                                   : problem(error, "%s",
                                             tr("it is a link or a device, which could lead to "
                                                "files that are not its own"));
}

GPtrArray *workspace_copy(const Workspace *workspace, Entrant *entrant, int number,
                          bool follows_link)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    g_autoptr(GError) error = NULL;

    entrant->directory = g_strdup_printf("%s/%d", workspace->path, number);
    copy_submission(&(Copy){entrant->directory, files, .digest = digest}, entrant->path,
                    follows_link, &error);
    entrant->digest = g_strdup(g_checksum_get_string(digest));
    entrant->fault = error ? g_strdup(error->message) : NULL;
    return error ? NULL : g_steal_pointer(&files);
}
