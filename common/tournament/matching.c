#include "common/tournament/matching.h"

#include <glib.h>
#include <stdbool.h>

typedef struct {
    int parent;
    int base; /* of the blossom that it is in */
    bool queued;
    bool in_blossom;
    bool on_path;
} Vertex;

typedef struct {
    const uint8_t *barred;
    int count;
    int *mates;
    Vertex *vertices;
    int *queue;
    int queued;
} Search;

static void enqueue(Search *search, int vertex)
{
    if (!search->vertices[vertex].queued)
        search->queue[search->queued++] = vertex;
    search->vertices[vertex].queued = true;
}

static int common_ancestor(const Search *search, int a, int b)
{
    Vertex *vertices = search->vertices;

    for (int i = 0; i < search->count; i++)
        vertices[i].on_path = vertices[i].in_blossom = false;
    for (;; a = vertices[search->mates[a]].parent) {
        a = vertices[a].base;
        vertices[a].on_path = true;
        if (search->mates[a] == UNMATCHED)
            break;
    }
    for (b = vertices[b].base; !vertices[b].on_path;)
        b = vertices[vertices[search->mates[b]].parent].base;
    return b;
}

static void mark_path(const Search *search, int vertex, int base, int child)
{
    Vertex *vertices = search->vertices;

    while (vertices[vertex].base != base) {
        const int mate = search->mates[vertex];

        vertices[vertices[vertex].base].in_blossom = vertices[vertices[mate].base].in_blossom =
            true;
        vertices[vertex].parent = child;
        child = mate;
        vertex = vertices[mate].parent;
    }
}

static void contract(Search *search, int a, int b)
{
    const int base = common_ancestor(search, a, b);

    mark_path(search, a, base, b);
    mark_path(search, b, base, a);
    for (int i = 0; i < search->count; i++) {
        if (!search->vertices[search->vertices[i].base].in_blossom)
            continue;
        search->vertices[i].base = base;
        enqueue(search, i);
    }
}

/* True if the edge ends a path to an unmatched vertex. */
static bool follow_edge(Search *search, int root, int from, int to)
{
    Vertex *vertices = search->vertices;
    const int mate = search->mates[to];

    if (search->barred[from * search->count + to] || vertices[from].base == vertices[to].base ||
        mate == from)
        return false;
    if (to == root || (mate != UNMATCHED && vertices[mate].parent != UNMATCHED)) {
        contract(search, from, to);
    } else if (vertices[to].parent == UNMATCHED) {
        vertices[to].parent = from;
        if (mate == UNMATCHED)
            return true;
        enqueue(search, mate);
    }
    return false;
}

/* Near vertices are tried first, so that a path stays among neighbours. Returns its end. */
static int find_path(Search *search, int root)
{
    for (int i = 0; i < search->count; i++)
        search->vertices[i] = (Vertex){UNMATCHED, .base = i};
    search->queued = 0;
    enqueue(search, root);
    for (int next = 0; next < search->queued; next++) {
        const int from = search->queue[next];

        for (int step = 2; step < 2 * search->count; step++) {
            const int to = from + (step % 2 ? -step : step) / 2;
            if (to >= 0 && to < search->count && follow_edge(search, root, from, to))
                return to;
        }
    }
    return UNMATCHED;
}

int matching_complete(const uint8_t *barred, int count, int *mates)
{
    g_autofree Vertex *vertices = g_new0(Vertex, count);
    g_autofree int *queue = g_new(int, count);
    Search search = {barred, count, mates, vertices, queue, 0};
    int unmatched = 0;

    for (int root = 0; root < count; root++) {
        for (int end = mates[root] == UNMATCHED ? find_path(&search, root) : UNMATCHED;
             end != UNMATCHED;) {
            const int parent = vertices[end].parent;
            const int next = mates[parent];

            mates[end] = parent;
            mates[parent] = end;
            end = next;
        }
        unmatched += mates[root] == UNMATCHED;
    }
    return unmatched;
}
