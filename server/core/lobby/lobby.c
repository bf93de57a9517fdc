#include "server/core/lobby/lobby.h"

#include <string.h>

#include "server/core/base/deadline.h"

struct Lobby {
    GHashTable *rooms; /* from name to a tree of games by serial */
    GHashTable *queues;
};

/* It has no padding, so it is hashed and compared as bytes. */
typedef struct {
    Rules rules;
    TimeControl control;
    char room[ROOM_MAX + 4];
} QueueKey;

G_STATIC_ASSERT(sizeof(QueueKey) == 6 * sizeof(int) + ROOM_MAX + 4);

/* All who wait in one want the same seat, since any other two would have been paired. */
typedef struct Queue {
    QueueKey key;
    GQueue games;
} Queue;

static const char *room_key(const char *room)
{
    return room ? room : "";
}

static QueueKey queue_key(const char *room, const Rules *rules, const TimeControl *control)
{
    QueueKey key = {.rules = *rules, .control = *control};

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

Lobby *lobby_new(void)
{
    Lobby *lobby = g_new(Lobby, 1);

    lobby->rooms =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_tree_unref);
    lobby->queues = g_hash_table_new_full(hash_queue, same_queue, g_free, NULL);
    return lobby;
}

void lobby_free(Lobby *lobby)
{
    g_hash_table_unref(lobby->rooms);
    g_hash_table_unref(lobby->queues);
    g_free(lobby);
}

void lobby_list(Lobby *lobby, StoredGame *game)
{
    if (game->invitation)
        return;
    GTree *games = g_hash_table_lookup(lobby->rooms, room_key(game->room));
    if (!games) {
        games = g_tree_new(serial_compare);
        g_hash_table_insert(lobby->rooms, g_strdup(room_key(game->room)), games);
    }
    g_tree_insert(games, &game->serial, game);
}

void lobby_unlist(Lobby *lobby, const StoredGame *game)
{
    if (game->invitation)
        return;
    GTree *games = g_hash_table_lookup(lobby->rooms, room_key(game->room));
    g_tree_remove(games, &game->serial);
    if (g_tree_nnodes(games) == 0)
        g_hash_table_remove(lobby->rooms, room_key(game->room));
}

int lobby_page(const Lobby *lobby, const char *room, Serial after, StoredGame **games, int max)
{
    GTree *tree = g_hash_table_lookup(lobby->rooms, room_key(room));
    int count = 0;

    for (GTreeNode *node = tree ? g_tree_upper_bound(tree, &after) : NULL; node && count < max;
         node = g_tree_node_next(node))
        games[count++] = g_tree_node_value(node);
    return count;
}

void lobby_enqueue(Lobby *lobby, StoredGame *game, LobbyWait *wait, Side wanted_seat)
{
    const QueueKey key = queue_key(game->room, &game->board->rules, &game->control);
    Queue *queue = g_hash_table_lookup(lobby->queues, &key);

    if (!queue) {
        queue = g_new0(Queue, 1);
        queue->key = key;
        g_hash_table_add(lobby->queues, queue);
    }
    *wait = (LobbyWait){queue, wanted_seat, {.data = game}};
    g_queue_push_tail_link(&queue->games, &wait->link);
}

void lobby_dequeue(Lobby *lobby, LobbyWait *wait)
{
    Queue *queue = g_steal_pointer(&wait->queue);

    if (!queue)
        return;
    g_queue_unlink(&queue->games, &wait->link);
    if (queue->games.length == 0)
        g_hash_table_remove(lobby->queues, queue);
}

StoredGame *lobby_match(const Lobby *lobby, const char *room, const Rules *rules,
                        const TimeControl *control, Side wanted_seat)
{
    const QueueKey key = queue_key(room, rules, control);
    Queue *queue = g_hash_table_lookup(lobby->queues, &key);
    const LobbyWait *oldest = queue ? OWNER_OF(queue->games.head, LobbyWait, link) : NULL;

    return oldest && (wanted_seat == SIDE_NONE || oldest->wanted_seat != wanted_seat)
               ? oldest->link.data
               : NULL;
}

LobbySize lobby_size(const Lobby *lobby)
{
    return (LobbySize){g_hash_table_size(lobby->rooms), g_hash_table_size(lobby->queues)};
}
