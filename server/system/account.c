#include "server/system/account.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <pwd.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/problem.h"

bool account_find(const char *name, Account *account, GError **error)
{
    const struct passwd *entry = name ? getpwnam(name) : NULL;

    if (name && !entry)
        return problem(error, "there is no user \"%s\"", name);
    *account = entry ? (Account){entry->pw_uid, entry->pw_gid} : (Account){geteuid(), getegid()};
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
    if (setgroups(0, NULL) != 0 || setgid(account->gid) != 0 || setuid(account->uid) != 0)
        return problem_errno(error, "cannot become the user with id %ld", (long)account->uid);
    return setuid(0) != 0 || problem(error, "root's rights could not be dropped for good");
}

bool account_make_directory(const Account *account, const char *path, GError **error)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *parent = g_path_get_dirname(whole);

    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    if (g_mkdir_with_parents(parent, is_present_user(account) ? 0700 : 0755) != 0 ||
        mkdir(whole, 0700) != 0 ||
        (!is_present_user(account) && lchown(whole, account->uid, account->gid) != 0))
        return problem_errno(error, "cannot make the data directory %s", path);
    return true;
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

int account_lock_directory(const char *path, GError **error)
{
    const int fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

    if (fd >= 0 && access(path, W_OK | X_OK) == 0 && flock(fd, LOCK_EX | LOCK_NB) == 0)
        return fd;
    if (errno == EWOULDBLOCK)
        problem(error, "the data directory %s is in use by another inarowd", path);
    else
        problem_errno(error, "cannot use the data directory %s", path);
    if (fd >= 0)
        close(fd);
    return -1;
}
