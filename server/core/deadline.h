/* Deadlines in a binary heap. Putting one off costs nothing: it keeps its earlier time, and its
 * owner looks again when that comes. So a move never touches the heap. */
#ifndef INAROW_SERVER_CORE_DEADLINE_H
#define INAROW_SERVER_CORE_DEADLINE_H

#include "common/protocol/message.h"

struct Hub;

typedef struct Deadline {
    Millis at;
    size_t slot; /* 1 + its index in the heap; 0 while it is not set */
    void (*expire)(struct Hub *hub, struct Deadline *deadline);
} Deadline;

typedef GPtrArray DeadlineHeap;

#define DEADLINE_OWNER(deadline, Type)                                                             \
    ((Type *)(void *)((char *)(deadline)-offsetof(Type, deadline)))

/* Makes it expire no later than `at`. */
void deadline_set(DeadlineHeap *heap, Deadline *deadline, Millis at);
void deadline_cancel(DeadlineHeap *heap, Deadline *deadline);
/* The earliest, or NULL. */
Deadline *deadline_first(const DeadlineHeap *heap);

#endif
