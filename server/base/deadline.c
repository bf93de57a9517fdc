#include "server/base/deadline.h"

#include <stdbool.h>

static Deadline *at_slot(const DeadlineHeap *heap, size_t slot)
{
    return heap->pdata[slot - 1];
}

static void place(DeadlineHeap *heap, Deadline *deadline, size_t slot)
{
    heap->pdata[slot - 1] = deadline;
    deadline->slot = slot;
}

static void settle(DeadlineHeap *heap, Deadline *deadline, size_t slot)
{
    for (; slot > 1 && at_slot(heap, slot / 2)->at > deadline->at; slot /= 2)
        place(heap, at_slot(heap, slot / 2), slot);
    for (size_t child; (child = slot * 2) <= heap->len; slot = child) {
        if (child < heap->len && at_slot(heap, child + 1)->at < at_slot(heap, child)->at)
            child++;
        if (at_slot(heap, child)->at >= deadline->at)
            break;
        place(heap, at_slot(heap, child), slot);
    }
    place(heap, deadline, slot);
}

void deadline_set(DeadlineHeap *heap, Deadline *deadline, Millis at)
{
    if (at == MILLIS_NEVER || (deadline->slot > 0 && deadline->at <= at))
        return;
    if (deadline->slot == 0) {
        g_ptr_array_add(heap, deadline);
        deadline->slot = heap->len;
    }
    deadline->at = at;
    settle(heap, deadline, deadline->slot);
}

void deadline_cancel(DeadlineHeap *heap, Deadline *deadline)
{
    if (deadline->slot == 0)
        return;
    Deadline *last = g_ptr_array_steal_index(heap, heap->len - 1);
    if (last != deadline)
        settle(heap, last, deadline->slot);
    deadline->slot = 0;
}

Deadline *deadline_first(const DeadlineHeap *heap)
{
    return heap->len > 0 ? at_slot(heap, 1) : NULL;
}

bool deadline_run_first(DeadlineHeap *heap, Millis now, void *context)
{
    Deadline *first = deadline_first(heap);

    if (!first || first->at > now)
        return false;
    deadline_cancel(heap, first);
    first->expire(context, first);
    return true;
}
