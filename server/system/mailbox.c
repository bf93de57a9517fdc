#include "server/system/mailbox.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/base/error.h"

struct Mailbox {
    GFunc take;
    void *context;
    struct event *woken;
    int pipe[2];
    pthread_mutex_t lock;
    GQueue jobs;
};

static void on_woken(evutil_socket_t fd, short what G_GNUC_UNUSED, void *argument)
{
    Mailbox *self = argument;
    char signals[256];

    if (read(fd, signals, sizeof signals) < 0)
        return;
    pthread_mutex_lock(&self->lock);
    GQueue jobs = self->jobs;
    g_queue_init(&self->jobs);
    pthread_mutex_unlock(&self->lock);
    g_queue_foreach(&jobs, self->take, self->context);
    g_queue_clear(&jobs);
}

Mailbox *mailbox_new(struct event_base *base, GFunc take, void *context, GError **error)
{
    int ends[2];

    if (pipe2(ends, O_CLOEXEC | O_NONBLOCK) != 0) {
        problem_errno(error, "cannot make a pipe");
        return NULL;
    }
    Mailbox *self = g_new(Mailbox, 1);
    *self = (Mailbox){take,
                      context,
                      event_new(base, ends[0], EV_READ | EV_PERSIST, on_woken, self),
                      {ends[0], ends[1]},
                      PTHREAD_MUTEX_INITIALIZER,
                      G_QUEUE_INIT};
    event_add(self->woken, NULL);
    return self;
}

void mailbox_free(Mailbox *mailbox, GDestroyNotify drop)
{
    g_queue_clear_full(&mailbox->jobs, drop);
    event_free(mailbox->woken);
    close(mailbox->pipe[0]);
    close(mailbox->pipe[1]);
    g_free(mailbox);
}

void mailbox_post(Mailbox *mailbox, void *job)
{
    pthread_mutex_lock(&mailbox->lock);
    g_queue_push_tail(&mailbox->jobs, job);
    pthread_mutex_unlock(&mailbox->lock);
    /* A full pipe will wake the loop just as well. */
    while (write(mailbox->pipe[1], "", 1) < 0 && errno == EINTR)
        continue;
}

void mailbox_lower_priority(int niceness)
{
#ifdef __linux__
    /* Only there does this leave the other threads alone. It counts from the main thread's, so a
     * second call changes nothing. */
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, (id_t)getpid()) + niceness);
#endif
}
