#include "client/base/seats.h"

#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "client/base/locale.h"
#include "common/base/error.h"
#include "common/base/paths.h"
#include "common/base/text.h"

void seats_open(Seats *seats, const Address *server)
{
    g_autofree char *state = paths_state_directory();

    *seats =
        (Seats){g_strdup_printf("%s/seats/%s_%u", state, server->host, server->port), NULL, -1};
}

void seats_let_go(Seats *seats)
{
    if (seats->path)
        close(seats->fd);
    g_clear_pointer(&seats->path, g_free);
}

void seats_close(Seats *seats)
{
    seats_let_go(seats);
    g_clear_pointer(&seats->directory, g_free);
}

void seats_forget(Seats *seats)
{
    if (seats->path)
        unlink(seats->path);
    seats_let_go(seats);
}

static bool hold(Seats *seats, const char *path)
{
    seats_let_go(seats);
    seats->fd = open(path, O_RDONLY | O_CLOEXEC);
    if (seats->fd < 0)
        return false;
    flock(seats->fd, LOCK_SH | LOCK_NB);
    seats->path = g_strdup(path);
    return true;
}

bool seats_keep(Seats *seats, const char *game, const char *token, GError **error)
{
    if (!seats->directory)
        return true;
    /* Both players of a game may share an account. */
    g_autofree char *seat = g_compute_checksum_for_string(G_CHECKSUM_SHA256, token, -1);
    g_autofree char *path = g_strdup_printf("%s/%s-%.8s", seats->directory, game, seat);
    if (g_strcmp0(path, seats->path) == 0)
        return true;
    seats_forget(seats);
    if (g_mkdir_with_parents(seats->directory, 0700) == 0 &&
        g_file_set_contents_full(path, token, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL) &&
        hold(seats, path))
        return true;
    problem_errno(error, tr("--resume will not work, since nothing can be saved in %s"),
                  seats->directory);
    seats_close(seats);
    return false;
}

/* Higher for a better choice; 0 for no choice at all. */
static int64_t rank(const char *path, bool *is_free)
{
    const int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;

    if (fd < 0)
        return 0;
    const bool usable = fstat(fd, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
    *is_free = flock(fd, LOCK_EX | LOCK_NB) == 0;
    close(fd);
    return usable ? ((int64_t)*is_free << 62) + status.st_mtim.tv_sec * 1000 +
                        status.st_mtim.tv_nsec / 1000000
                  : 0;
}

static char *find_best(const Seats *seats, bool *best_is_free)
{
    g_autoptr(GDir) directory = seats->directory ? g_dir_open(seats->directory, 0, NULL) : NULL;
    char *best = NULL;
    int64_t best_rank = 0;

    *best_is_free = false;
    for (const char *name; directory && (name = g_dir_read_name(directory));) {
        g_autofree char *path = g_build_filename(seats->directory, name, NULL);
        bool is_free = false;
        const int64_t found = rank(path, &is_free);
        if (found <= best_rank)
            continue;
        g_free(best);
        best = g_steal_pointer(&path);
        best_rank = found;
        *best_is_free = is_free;
    }
    return best;
}

bool seats_any_free(const Seats *seats)
{
    bool is_free = false;

    g_free(find_best(seats, &is_free));
    return is_free;
}

bool seats_take_newest(Seats *seats, char token[TOKEN_SIZE])
{
    bool is_free = false;
    g_autofree char *path = find_best(seats, &is_free);
    char saved[TOKEN_SIZE] = "";

    if (!path || !hold(seats, path) || read(seats->fd, saved, sizeof saved - 1) <= 0)
        return false;
    text_copy_safe(token, TOKEN_SIZE, g_strstrip(saved));
    return true;
}
