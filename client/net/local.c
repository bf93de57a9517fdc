#include "client/net/local.h"

#include <sys/socket.h>
#include <unistd.h>

#include "client/base/child.h"
#include "common/base/error.h"

enum { EXIT_PATIENCE_MS = 2000 };

/* The server that was built or installed with this client comes before any other. */
static char *find_server(void)
{
    static const char *const beside[] = {"inarowd", "../server/inarowd"};
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *directory = self ? g_path_get_dirname(self) : g_strdup(BINDIR);

    for (size_t i = 0; i < G_N_ELEMENTS(beside); i++) {
        g_autofree char *path = g_build_filename(directory, beside[i], NULL);
        if (g_file_test(path, G_FILE_TEST_IS_EXECUTABLE))
            return g_steal_pointer(&path);
    }
    return g_strdup("inarowd");
}

static pid_t spawn(const int ends[2], GError **error)
{
    g_autofree char *program = find_server();
    const char *const argv[] = {
        program,
        "--config=/dev/null",
        "--no-store",
        "--log-level=error",
        "--fill-after=0",
        "--idle-timeout=0",
        "--turn-timeout=0",
        "--serve-fd=3",
        "--serve-fd=4",
        NULL,
    };

    return child_start((char *const *)argv, ends, (const int[]){3, 4}, 2, error);
}

pid_t local_start(int connections[2], GError **error)
{
    int pairs[2][2] = {{-1, -1}, {-1, -1}};
    pid_t server = 0;

    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, pairs[0]) == 0 &&
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, pairs[1]) == 0)
        server = spawn((const int[]){pairs[0][1], pairs[1][1]}, error);
    else
        problem_errno(error, "socketpair");
    for (int i = 0; i < 2 && pairs[i][0] >= 0; i++) {
        connections[i] = pairs[i][0];
        close(pairs[i][1]);
        if (!server)
            close(pairs[i][0]);
    }
    return server;
}

void local_stop(pid_t server)
{
    child_end(server, EXIT_PATIENCE_MS);
}
