#include "client/bridge/pipes.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "client/base/child.h"
#include "common/base/error.h"
#include "common/base/text.h"

enum { LINE_LENGTH_MAX = 1000, CHUNK = 16 * 1024 };

/* Its standard error goes to that descriptor, unless that is -1. */
static bool open_with_errors(Pipes *pipes, char *const *argv, int errors, GError **error)
{
    int input[2];
    int output[2];

    if (pipe2(input, O_CLOEXEC) != 0)
        return problem_errno(error, "%s", *argv);
    if (pipe2(output, O_CLOEXEC) != 0) {
        close(input[0]);
        close(input[1]);
        return problem_errno(error, "%s", *argv);
    }
    const int ends[] = {input[0], output[1], errors};
    const size_t count = ends[2] < 0 ? 2 : 3;

    *pipes = (Pipes){.to = input[1], .from = output[0]};
    pipes->child = child_start(
        argv, ends, (const int[]){STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}, count, error);
    close(input[0]);
    close(output[1]);
    fcntl(pipes->to, F_SETFL, O_NONBLOCK);
    fcntl(pipes->from, F_SETFL, O_NONBLOCK);
    if (pipes->child) {
        pipes->guard = guard_start(pipes->child);
        pipes->queued = g_string_new(NULL);
        return true;
    }
    close(pipes->to);
    close(pipes->from);
    return false;
}

bool pipes_open(Pipes *pipes, const Program *program, GError **error)
{
    const int nowhere = program->quiet ? open("/dev/null", O_WRONLY | O_CLOEXEC) : -1;
    const bool opened =
        open_with_errors(pipes, program->argv, program->quiet ? nowhere : program->log, error);

    if (nowhere >= 0)
        close(nowhere);
    return opened;
}

bool pipes_are_drained(const Pipes *pipes)
{
    int unread = 0;

    return ioctl(pipes->to, FIONREAD, &unread) == 0 && unread == 0;
}

int pipes_close(Pipes *pipes, Millis patience)
{
    if (!pipes->child)
        return 0;
    const int status = child_end(pipes->child, patience);
    guard_end(&pipes->guard);
    close(pipes->to);
    close(pipes->from);
    framer_clear(&pipes->lines);
    g_string_free(g_steal_pointer(&pipes->queued), TRUE);
    pipes->child = 0;
    return status;
}

static G_GNUC_PRINTF(2, 0) void queue(Pipes *pipes, const char *format, va_list arguments)
{
    char line[LINE_LENGTH_MAX];

    g_vsnprintf(line, sizeof line, format, arguments);
    if (pipes->child)
        g_string_append(g_string_append(pipes->queued, line), "\r\n");
}

void pipes_queue(Pipes *pipes, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    queue(pipes, format, arguments);
    va_end(arguments);
}

void pipes_send(Pipes *pipes, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    queue(pipes, format, arguments);
    va_end(arguments);
    if (!pipes->child)
        return;
    pipes_write(pipes, pipes->queued);
    g_string_truncate(pipes->queued, 0);
}

void pipes_write(const Pipes *pipes, const GString *bytes)
{
    while (write(pipes->to, bytes->str, bytes->len) < 0 && errno == EINTR)
        continue;
}

void pipes_end_input(Pipes *pipes)
{
    if (pipes->child)
        close(pipes->to);
    pipes->to = -1;
}

size_t pipes_read(Pipes *pipes)
{
    char bytes[CHUNK];
    const ssize_t count = read(pipes->from, bytes, sizeof bytes);

    if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR))
        framer_end(&pipes->lines);
    if (count <= 0)
        return 0;
    for (ssize_t i = 0; i < count; i++)
        if (bytes[i] == '\r')
            bytes[i] = '\n';
    framer_feed(&pipes->lines, bytes, (size_t)count);
    return (size_t)count;
}

char *pipes_take_line(Pipes *pipes)
{
    for (Frame frame; (frame = framer_peek(&pipes->lines, LINE_LENGTH_MAX)).kind != FRAME_NONE;) {
        g_autofree char *raw = frame.length > 0 ? g_strndup(frame.text, frame.length) : NULL;

        framer_take(&pipes->lines, &frame);
        if (raw)
            return text_safe(g_strdelimit(raw, "\t", ' '), LINE_LENGTH_MAX);
    }
    return NULL;
}
