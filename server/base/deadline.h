/* Deadlines in a binary heap. Putting one off costs nothing: it keeps its earlier time, and its
 * owner looks again when that comes. So a move never touches the heap. */
#ifndef INAROW_SERVER_BASE_DEADLINE_H
#define INAROW_SERVER_BASE_DEADLINE_H

#include <glib.h>
#include <stdbool.h>

#include "common/base/millis.h"

typedef struct Deadline {
    Millis at;
    size_t slot; /* 1 + its index in the heap; 0 while it is not set */
    void (*expire)(void *context, struct Deadline *deadline);
} Deadline;

typedef GPtrArray DeadlineHeap;

/* The struct that has this member. */
#define OWNER_OF(pointer, Type, member) ((Type *)(void *)((char *)(pointer)-offsetof(Type, member)))

/* Makes it expire no later than `at`. */
void deadline_set(DeadlineHeap *heap, Deadline *deadline, Millis at);
void deadline_cancel(DeadlineHeap *heap, Deadline *deadline);
/* The earliest, or NULL. */
Deadline *deadline_first(const DeadlineHeap *heap);
/* Lets the earliest expire if it is due. False if none is. */
bool deadline_run_first(DeadlineHeap *heap, Millis now, void *context);

#endif
