#include "server/system/privileges.h"

#include <fcntl.h>
#include <grp.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/error.h"

bool privileges_find_user(const char *name, SystemUser *user, GError **error)
{
    const struct passwd *entry = name ? getpwnam(name) : NULL;

    if (name && !entry)
        return problem_of_kind(error, PROBLEM_CONFIGURATION, "there is no user \"%s\"", name);
    *user = entry ? (SystemUser){entry->pw_uid, entry->pw_gid, name}
                  : (SystemUser){geteuid(), getegid(), NULL};
    return true;
}

static bool is_present_user(const SystemUser *user)
{
    return user->uid == geteuid();
}

bool privileges_drop(const SystemUser *user, GError **error)
{
    if (is_present_user(user))
        return true;
    if (initgroups(user->name, user->gid) != 0 || setgid(user->gid) != 0 || setuid(user->uid) != 0)
        return problem_errno(error, "cannot become the user with id %ld", (long)user->uid);
    return setuid(0) != 0 || problem(error, "root's rights could not be dropped for good");
}

bool privileges_make_directory(const SystemUser *user, const char *path, GError **error)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *parent = g_path_get_dirname(whole);

    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    /* The user must be able to pass through parents that are root's. */
    const mode_t mask = umask(is_present_user(user) ? 077 : 022);
    const bool made = g_mkdir_with_parents(parent, 0755) == 0 && mkdir(whole, 0700) == 0 &&
                      (is_present_user(user) || lchown(whole, user->uid, user->gid) == 0);
    umask(mask);
    return made || problem_errno(error, "cannot make the data directory %s", path);
}

void privileges_make_file(const SystemUser *user, const char *path)
{
    const int fd =
        is_present_user(user) ? -1 : open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0640);

    if (fd < 0)
        return;
    if (fchown(fd, user->uid, user->gid) != 0)
        unlink(path);
    close(fd);
}
