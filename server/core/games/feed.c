#include "server/core/games/feed.h"

#include <string.h>

#include "server/core/peers/send.h"
#include "server/edge/outbox.h"

/* A slice is so many sends, and takes about a fifth of a millisecond. Where passes are long, it
 * grows with them. */
enum { SLICE = 24, SLICE_MAX = 256, SENDS_A_MS = 12, MESSAGES_A_SEND = 2, KEPT = 256 };

typedef struct {
    Message message;
    uint64_t except; /* a peer's number */
    uint16_t number;
    char texts[]; /* a chat's */
} Entry;

struct Feed {
    Game *game;
    GList link; /* in hub->feeds; its data is NULL while all are served */
    guint unserved;
    uint16_t count;       /* it wraps, as each watcher's does */
    Entry *entries[KEPT]; /* they go once all are served */
    Entry *lost_state;    /* the newest that has been pushed out, perhaps by nothing but chat */
};

static Feed *feed_of(const Game *game)
{
    return game && game->extras ? game->extras->feed : NULL;
}

static Entry *entry_new(const Message *message, const Peer *except)
{
    const Chat *chat = message->type == MESSAGE_CHAT ? &message->chat : NULL;
    Entry *entry =
        g_malloc(sizeof *entry +
                 (chat ? strlen(chat->game) + strlen(chat->name) + strlen(chat->text) + 3 : 0));

    entry->message = *message;
    entry->except = except ? except->number : 0;
    if (!chat)
        return entry;
    char *name = stpcpy(entry->texts, chat->game) + 1;
    char *text = stpcpy(name, chat->name) + 1;
    stpcpy(text, chat->text);
    entry->message.chat =
        (Chat){entry->texts, chat->seat, name, text, chat->identity, chat->number};
    return entry;
}

static void drop_entries(Feed *feed)
{
    for (int i = 0; i < KEPT; i++)
        g_clear_pointer(&feed->entries[i], g_free);
    g_clear_pointer(&feed->lost_state, g_free);
}

static void push(Feed *feed, Entry *entry)
{
    Entry *oldest = feed->entries[feed->count % KEPT];

    if (oldest && oldest->message.type == MESSAGE_STATE) {
        g_free(feed->lost_state);
        feed->lost_state = g_steal_pointer(&oldest);
    }
    g_free(oldest);
    entry->number = feed->count;
    feed->entries[feed->count++ % KEPT] = entry;
}

bool feed_add(Hub *hub, Game *game, const Message *message, const Peer *except)
{
    if (!feed_of(game) && game->watchers.length <= SLICE)
        return false;
    if (except)
        outbox_charge(hub->edge, game->watchers.length);
    if (!feed_of(game))
        game_extras(game)->feed = g_new0(Feed, 1);
    Feed *feed = feed_of(game);
    push(feed, entry_new(message, except));
    feed->game = game;
    feed->unserved = game->watchers.length;
    if (hub->feeds.length == 0)
        hub->fed_at = hub->now;
    if (!feed->link.data) {
        feed->link.data = feed;
        g_queue_push_tail_link(&hub->feeds, &feed->link);
    }
    return true;
}

static void skip_lost(Hub *hub, const Feed *feed, Peer *watcher, FeedPut *put)
{
    const uint16_t behind = feed->count - watcher->fed;
    const Entry *state = feed->lost_state;

    if (behind <= KEPT)
        return;
    watcher->fed = feed->count - KEPT;
    if (!state || (uint16_t)(feed->count - state->number) > behind)
        return;
    send_begin_broadcast(hub);
    put(hub, watcher, &state->message);
}

static void serve(Hub *hub, const Feed *feed, Peer *const *watchers, guint count, FeedPut *put)
{
    uint16_t oldest = 0;

    for (guint i = 0; i < count; i++) {
        skip_lost(hub, feed, watchers[i], put);
        oldest = MAX(oldest, (uint16_t)(feed->count - watchers[i]->fed));
    }
    for (uint16_t number = feed->count - oldest; number != feed->count; number++) {
        const Entry *entry = feed->entries[number % KEPT];

        send_begin_broadcast(hub);
        for (guint i = 0; i < count; i++) {
            if (watchers[i]->fed != number)
                continue;
            watchers[i]->fed++;
            if (watchers[i]->number != entry->except)
                put(hub, watchers[i], &entry->message);
        }
    }
}

/* Those who are served go to the back, so that all have their turn however fast the game is.
 * Returns the room that is left. */
static int serve_slice(Hub *hub, Feed *feed, int room, FeedPut *put)
{
    GQueue *watchers = &feed->game->watchers;
    Peer *slice[SLICE_MAX];
    guint count = 0;

    for (feed->unserved = MIN(feed->unserved, watchers->length); room > 0 && feed->unserved > 0;
         feed->unserved--) {
        g_queue_push_tail_link(watchers, g_queue_pop_head_link(watchers));
        slice[count] = watchers->tail->data;
        const uint16_t behind = feed->count - slice[count++]->fed;
        room -= 1 + MIN(behind, KEPT) / MESSAGES_A_SEND;
    }
    serve(hub, feed, slice, count, put);
    return room;
}

void feed_serve(Hub *hub, FeedPut *put)
{
    int room = (int)CLAMP((hub->now - hub->fed_at) * SENDS_A_MS, SLICE, SLICE_MAX);

    hub->fed_at = hub->now;
    while (hub->feeds.head && room > 0) {
        Feed *feed = g_queue_pop_head_link(&hub->feeds)->data;

        room = serve_slice(hub, feed, room, put);
        if (feed->unserved > 0) {
            g_queue_push_tail_link(&hub->feeds, &feed->link);
            continue;
        }
        feed->link.data = NULL;
        drop_entries(feed);
    }
}

void feed_catch_up(Hub *hub, Peer *watcher, FeedPut *put)
{
    if (feed_of(watcher->game))
        serve(hub, feed_of(watcher->game), &watcher, 1, put);
}

void feed_skip(Peer *watcher)
{
    watcher->fed = feed_of(watcher->game) ? feed_of(watcher->game)->count : 0;
}

void feed_hand_over(Game *game, Game *rematch)
{
    if (!feed_of(game))
        return;
    game_extras(rematch)->feed = g_steal_pointer(&game->extras->feed);
    feed_of(rematch)->game = rematch;
}

void feed_end(Hub *hub, Game *game)
{
    Feed *feed = feed_of(game);

    if (!feed)
        return;
    if (feed->link.data)
        g_queue_unlink(&hub->feeds, &feed->link);
    drop_entries(feed);
    g_free(g_steal_pointer(&game->extras->feed));
}

void feed_drop_all(Hub *hub)
{
    while (hub->feeds.head)
        feed_end(hub, ((Feed *)hub->feeds.head->data)->game);
}
