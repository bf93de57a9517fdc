#include "server/store/sqlite/committer.h"

#include <pthread.h>

#include "server/system/mailbox.h"

struct Committer {
    CommitDone *done;
    void *context;
    Mailbox *mailbox;
    GAsyncQueue *orders; /* a Database to commit, or the Committer itself to stop */
    pthread_t thread;
    GError *error;
    bool busy;
};

static void *run(void *argument)
{
    Committer *self = argument;

    for (const void *order; (order = g_async_queue_pop(self->orders)) != self;) {
        database_commit(order, &self->error);
        mailbox_post(self->mailbox, self);
    }
    return NULL;
}

static void finish(gpointer committer, gpointer unused G_GNUC_UNUSED)
{
    Committer *self = committer;
    g_autoptr(GError) error = g_steal_pointer(&self->error);

    self->busy = false;
    self->done(self->context, error);
}

static void leave(gpointer committer G_GNUC_UNUSED)
{
}

Committer *committer_new(struct event_base *base, CommitDone *done, void *context)
{
    g_autofree Committer *self = g_new(Committer, 1);

    *self = (Committer){done, context, .mailbox = mailbox_new(base, finish, NULL, NULL)};
    if (!self->mailbox)
        return NULL;
    self->orders = g_async_queue_new();
    if (pthread_create(&self->thread, NULL, run, self) == 0)
        return g_steal_pointer(&self);
    g_async_queue_unref(self->orders);
    mailbox_free(self->mailbox, leave);
    return NULL;
}

void committer_free(Committer *self)
{
    g_async_queue_push(self->orders, self);
    pthread_join(self->thread, NULL);
    if (self->busy)
        finish(self, NULL);
    g_async_queue_unref(self->orders);
    mailbox_free(self->mailbox, leave);
    g_free(self);
}

void committer_start(Committer *self, const Database *database)
{
    self->busy = true;
    g_async_queue_push(self->orders, (gpointer)database);
}

bool committer_is_busy(const Committer *self)
{
    return self->busy;
}
