#include "server/core/lobby/lobby.h"

#include <string.h>

#include "server/base/deadline.h"

struct Lobby {
    GHashTable *rooms;   /* from a name to the tree of its games, by serial */
    GHashTable *waiting; /* the same, with only those that wait */
    GHashTable *queues;
};

/* It has no padding, so it is hashed and compared as bytes. */
typedef struct {
    Rules rules;
    TimeControl control;
    bool rated;
    char room[ROOM_MAX + 3];
} QueueKey;

G_STATIC_ASSERT(sizeof(QueueKey) == 8 * sizeof(int) + ROOM_MAX + 4);

typedef struct Queue {
    QueueKey key;
    GQueue
        games; /* without the trees, all want the same seat: any other two would have been paired */
    GTree *by_rating[SIDE_NONE + 1]; /* for a Seek, by the seat that they want; otherwise NULL */
} Queue;

static const char *room_key(const char *room)
{
    return room ? room : "";
}

static QueueKey queue_key(const char *room, const Rules *rules, const TimeControl *control,
                          bool rated)
{
    QueueKey key = {.rules = *rules, .control = *control, .rated = rated};

    g_strlcpy(key.room, room_key(room), sizeof key.room);
    return key;
}

static guint hash_queue(gconstpointer key)
{
    guint hash = 2166136261U;

    for (size_t i = 0; i < sizeof(QueueKey); i++)
        hash = (hash ^ ((const uint8_t *)key)[i]) * 16777619U;
    return hash;
}

static gboolean same_queue(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(QueueKey)) == 0;
}

static void free_queue(gpointer queue)
{
    for (Side seat = SIDE_X; seat <= SIDE_NONE; seat++)
        g_clear_pointer(&((Queue *)queue)->by_rating[seat], g_tree_unref);
    g_free(queue);
}

static const Seat *host_of(const StoredGame *game)
{
    return &game->seats[game->seats[SIDE_X].name ? SIDE_X : SIDE_O];
}

static gint compare_ratings(gconstpointer a, gconstpointer b)
{
    const int difference = host_of(a)->rating - host_of(b)->rating;

    return difference ? difference : serial_compare(a, b);
}

Lobby *lobby_new(void)
{
    Lobby *lobby = g_new(Lobby, 1);

    lobby->rooms =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_tree_unref);
    lobby->waiting =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_tree_unref);
    lobby->queues = g_hash_table_new_full(hash_queue, same_queue, free_queue, NULL);
    return lobby;
}

void lobby_free(Lobby *lobby)
{
    g_hash_table_unref(lobby->rooms);
    g_hash_table_unref(lobby->waiting);
    g_hash_table_unref(lobby->queues);
    g_free(lobby);
}

static void add_to(GHashTable *rooms, StoredGame *game)
{
    GTree *room = g_hash_table_lookup(rooms, room_key(game->room));

    if (!room) {
        room = g_tree_new(serial_compare);
        g_hash_table_insert(rooms, g_strdup(room_key(game->room)), room);
    }
    g_tree_insert(room, &game->serial, game);
}

static void remove_from(GHashTable *rooms, const StoredGame *game)
{
    GTree *room = game->invitation ? NULL : g_hash_table_lookup(rooms, room_key(game->room));

    if (room && g_tree_remove(room, &game->serial) && g_tree_nnodes(room) == 0)
        g_hash_table_remove(rooms, room_key(game->room));
}

void lobby_list(Lobby *lobby, StoredGame *game)
{
    if (!game->invitation)
        add_to(lobby->rooms, game);
}

void lobby_unlist(Lobby *lobby, const StoredGame *game)
{
    remove_from(lobby->rooms, game);
}

int lobby_page(const Lobby *lobby, const char *name, Serial after, bool only_waiting,
               StoredGame **games, int max)
{
    GTree *room = g_hash_table_lookup(only_waiting ? lobby->waiting : lobby->rooms, room_key(name));
    int count = 0;

    for (GTreeNode *node = room ? g_tree_upper_bound(room, &after) : NULL; node && count < max;
         node = g_tree_node_next(node))
        games[count++] = g_tree_node_value(node);
    return count;
}

void lobby_enqueue(Lobby *lobby, StoredGame *game, LobbyWait *wait, Side wanted_seat)
{
    const QueueKey key = queue_key(game->room, &game->board->rules, &game->control, game->rated);
    Queue *queue = g_hash_table_lookup(lobby->queues, &key);

    if (!queue) {
        queue = g_new0(Queue, 1);
        queue->key = key;
        for (Side seat = SIDE_X; seat <= SIDE_NONE && (game->rated || game->turn); seat++)
            queue->by_rating[seat] = g_tree_new(compare_ratings);
        g_hash_table_add(lobby->queues, queue);
    }
    *wait = (LobbyWait){queue, wanted_seat, {.data = game}};
    g_queue_push_tail_link(&queue->games, &wait->link);
    add_to(lobby->waiting, game);
    if (queue->by_rating[wanted_seat])
        g_tree_insert(queue->by_rating[wanted_seat], game, NULL);
}

void lobby_dequeue(Lobby *lobby, LobbyWait *wait)
{
    Queue *queue = g_steal_pointer(&wait->queue);

    if (!queue)
        return;
    g_queue_unlink(&queue->games, &wait->link);
    remove_from(lobby->waiting, wait->link.data);
    if (queue->by_rating[wait->wanted_seat])
        g_tree_remove(queue->by_rating[wait->wanted_seat], wait->link.data);
    if (queue->games.length == 0)
        g_hash_table_remove(lobby->queues, queue);
}

StoredGame *lobby_match(const Lobby *lobby, const char *room, const Rules *rules,
                        const TimeControl *control, Side wanted_seat)
{
    const QueueKey key = queue_key(room, rules, control, false);
    Queue *queue = g_hash_table_lookup(lobby->queues, &key);
    const LobbyWait *oldest = queue ? OWNER_OF(queue->games.head, LobbyWait, link) : NULL;

    return oldest && (wanted_seat == SIDE_NONE || oldest->wanted_seat != wanted_seat)
               ? oldest->link.data
               : NULL;
}

static StoredGame *first_other(GTreeNode *node, GTreeNode *(*step)(GTreeNode *), Serial account)
{
    while (node && host_of(g_tree_node_key(node))->account == account)
        node = step(node);
    return node ? g_tree_node_key(node) : NULL;
}

StoredGame *lobby_nearest(const Lobby *lobby, const Seek *seek, int *gap)
{
    const QueueKey key = queue_key(seek->room, seek->rules, seek->control, seek->rated);
    const Queue *queue = g_hash_table_lookup(lobby->queues, &key);
    /* It sorts before all of its rating, so that of equals the oldest is found. */
    const StoredGame probe = {.seats[SIDE_O].rating = (int16_t)seek->rating};
    StoredGame *nearest = NULL;

    for (Side seat = SIDE_X; queue && seat <= SIDE_NONE; seat++) {
        if (seat == seek->wanted_seat && seat != SIDE_NONE)
            continue;
        GTreeNode *above = g_tree_lower_bound(queue->by_rating[seat], &probe);
        GTreeNode *below =
            above ? g_tree_node_previous(above) : g_tree_node_last(queue->by_rating[seat]);
        StoredGame *const found[] = {first_other(above, g_tree_node_next, seek->account),
                                     first_other(below, g_tree_node_previous, seek->account)};

        for (size_t i = 0; i < G_N_ELEMENTS(found); i++) {
            if (!found[i] || (nearest && ABS(host_of(found[i])->rating - seek->rating) >= *gap))
                continue;
            nearest = found[i];
            *gap = ABS(host_of(nearest)->rating - seek->rating);
        }
    }
    return nearest;
}

LobbySize lobby_size(const Lobby *lobby)
{
    return (LobbySize){g_hash_table_size(lobby->rooms), g_hash_table_size(lobby->queues)};
}
