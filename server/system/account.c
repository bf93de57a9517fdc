#include "server/system/account.h"

#include <fcntl.h>
#include <grp.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/error.h"

bool account_find(const char *name, Account *account, GError **error)
{
    const struct passwd *entry = name ? getpwnam(name) : NULL;

    if (name && !entry)
        return problem_of_kind(error, PROBLEM_CONFIGURATION, "there is no user \"%s\"", name);
    *account = entry ? (Account){entry->pw_uid, entry->pw_gid, name}
                     : (Account){geteuid(), getegid(), NULL};
    return true;
}

static bool is_present_user(const Account *account)
{
    return account->uid == geteuid();
}

bool account_become(const Account *account, GError **error)
{
    if (is_present_user(account))
        return true;
    if (initgroups(account->name, account->gid) != 0 || setgid(account->gid) != 0 ||
        setuid(account->uid) != 0)
        return problem_errno(error, "cannot become the user with id %ld", (long)account->uid);
    return setuid(0) != 0 || problem(error, "root's rights could not be dropped for good");
}

bool account_make_directory(const Account *account, const char *path, GError **error)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *parent = g_path_get_dirname(whole);

    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    /* The user must be able to pass through parents that are root's. */
    const mode_t mask = umask(is_present_user(account) ? 077 : 022);
    const bool made = g_mkdir_with_parents(parent, 0755) == 0 && mkdir(whole, 0700) == 0 &&
                      (is_present_user(account) || lchown(whole, account->uid, account->gid) == 0);
    umask(mask);
    return made || problem_errno(error, "cannot make the data directory %s", path);
}

void account_make_file(const Account *account, const char *path)
{
    const int fd =
        is_present_user(account) ? -1 : open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0640);

    if (fd < 0)
        return;
    if (fchown(fd, account->uid, account->gid) != 0)
        unlink(path);
    close(fd);
}
