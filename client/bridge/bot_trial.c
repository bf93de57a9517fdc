#include "client/bridge/bot_trial.h"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "client/base/locale.h"
#include "client/base/signals.h"
#include "client/bridge/pipes.h"
#include "common/base/error.h"
#include "common/base/text.h"

enum { LOOK_EVERY_MS = 5, QUOTED_BYTES = 2000, QUOTED_MAX = 300, TALKATIVE_BYTES = 64 * 1024 };

/* It is sent one space, which asks for no move. False if it exits without reading that. */
static bool await_reading(Pipes *pipes, Millis patience, size_t *printed)
{
    const bool sent = write(pipes->to, " ", 1) == 1;
    const Millis until = millis_steady() + patience;

    for (bool exited = false; !sent || !pipes_are_drained(pipes);
         exited = child_has_exited(pipes->child)) {
        *printed += pipes_read(pipes);
        if (exited)
            return false;
        if (millis_steady() >= until || *printed > TALKATIVE_BYTES || signals_ask_to_end())
            break;
        signals_poll(NULL, 0, millis_steady() + LOOK_EVERY_MS);
    }
    return true;
}

/* The last line in the file, as a new string. */
static char *last_words(int file)
{
    g_autofree char *tail = program_log_tail(file, QUOTED_BYTES);
    const char *line = strrchr(tail, '\n');

    return text_safe(line ? line + 1 : tail, QUOTED_MAX);
}

static bool explain_exit(int status, bool has_printed, int errors, GError **error)
{
    g_autofree char *words = last_words(errors);

    if (WIFEXITED(status) && WEXITSTATUS(status) == 0)
        return has_printed ||
               problem(error, "%s", tr("the bot exits without reading a state or printing a move"));
    if (*words)
        return problem(error, tr("the bot does not start: %s"), words);
    if (WIFSIGNALED(status))
        return problem(error, tr("the bot does not start: %s"), g_strsignal(WTERMSIG(status)));
    return problem(error, tr("the bot does not start: it exits with status %d"),
                   WEXITSTATUS(status));
}

bool bot_trial_run(const Program *program, Millis patience, GError **error)
{
    const int errors = memfd_create("errors", MFD_CLOEXEC);
    Pipes pipes = {0};
    size_t printed = 0;

    if (errors < 0)
        return problem_errno(error, "%s", *program->argv);
    bool starts = pipes_open(&pipes, &(Program){program->argv, .log = errors}, error);
    if (starts && !await_reading(&pipes, patience, &printed))
        starts = explain_exit(pipes_close(&pipes, 0), printed > 0, errors, error);
    pipes_end_input(&pipes);
    pipes_close(&pipes, 0);
    close(errors);
    return starts;
}
