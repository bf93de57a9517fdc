/* Hands finished jobs from any thread to the loop. */
#ifndef INAROW_SERVER_SYSTEM_MAILBOX_H
#define INAROW_SERVER_SYSTEM_MAILBOX_H

#include <event2/event.h>
#include <glib.h>

typedef struct Mailbox Mailbox;

Mailbox *mailbox_new(struct event_base *base, GFunc take, void *context, GError **error);
/* What is still in it is dropped. */
void mailbox_free(Mailbox *mailbox, GDestroyNotify drop);
void mailbox_post(Mailbox *mailbox, void *job);
/* For the calling thread, so that the loop stays first in line. */
void mailbox_lower_priority(int niceness);

#endif
