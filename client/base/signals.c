#include "client/base/signals.h"

#include <signal.h>

static const int ENDING[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

static volatile sig_atomic_t caught;
static sigset_t usual_mask;

static void on_signal(int number)
{
    caught = number;
}

void signals_init(void)
{
    sigset_t held;

    sigemptyset(&held);
    sigaddset(&held, SIGWINCH);
    for (size_t i = 0; i < G_N_ELEMENTS(ENDING); i++) {
        /* One that was ignored, as under nohup, stays so. */
        if (signal(ENDING[i], on_signal) == SIG_IGN)
            signal(ENDING[i], SIG_IGN);
        sigaddset(&held, ENDING[i]);
    }
    signal(SIGPIPE, SIG_IGN);
    sigprocmask(SIG_BLOCK, &held, &usual_mask);
}

bool signals_poll(struct pollfd *fds, nfds_t count, Millis until)
{
    static Millis let_in_at;
    const Millis now = millis_steady();
    const Millis wait = MAX(until - now, 0);
    const struct timespec span = {(time_t)(wait / 1000), (long)(wait % 1000 * 1000000)};
    const int ready = ppoll(fds, count, until == MILLIS_NEVER ? NULL : &span, &usual_mask);
    sigset_t held;

    /* ppoll() lets no signal in when a descriptor is ready at once, as it is under a flood. */
    if (now != let_in_at) {
        sigprocmask(SIG_SETMASK, &usual_mask, &held);
        sigprocmask(SIG_SETMASK, &held, NULL);
        let_in_at = now;
    }
    return ready >= 0;
}

bool signals_ask_to_end(void)
{
    return caught != 0;
}

void signals_restore(void)
{
    signal(SIGPIPE, SIG_DFL);
    sigprocmask(SIG_SETMASK, &usual_mask, NULL);
}

void signals_pass_on(void)
{
    if (!caught)
        return;
    signal(caught, SIG_DFL);
    signals_restore();
    raise(caught);
}
