#include "server/core/games/lookup.h"

#include "server/base/ids.h"
#include "server/core/games/registry.h"

typedef struct Fetch {
    Hub *hub;
    Peer *peer;      /* NULL once no one waits for it */
    uint64_t origin; /* its number; the read counts for it even then */
    GameQuery query;
    GameAnswer answer; /* its outcome is LOOKUP_PENDING until it comes */
    bool outdated;
    GList link;
} Fetch;

static void fetch_free(Fetch *fetch)
{
    g_queue_unlink(&fetch->hub->fetches, &fetch->link);
    game_answer_clear(&fetch->answer);
    g_free(fetch);
}

void lookup_finish(Peer *peer)
{
    Fetch *fetch = g_steal_pointer(&peer->fetch);

    if (fetch && fetch->answer.outcome == LOOKUP_PENDING)
        fetch->peer = NULL;
    else if (fetch)
        fetch_free(fetch);
}

void lookup_outdate(Hub *hub, Game *game)
{
    for (const GList *link = hub->fetches.head; link; link = link->next) {
        Fetch *fetch = link->data;
        /* A game that was only read has changed nothing, and must not keep others asking. */
        fetch->outdated |= (game->rematch || game->changed_here) &&
                           fetch->query.kind <= QUERY_LATEST &&
                           fetch->query.serial == game->stored.series;
    }
}

void lookup_clear(Hub *hub)
{
    while (hub->fetches.head)
        fetch_free(hub->fetches.head->data);
}

static void on_loaded(void *argument, const GameAnswer *answer)
{
    Fetch *fetch = argument;

    fetch->answer = *answer;
    if (!fetch->peer)
        fetch_free(fetch);
    else if (fetch->peer->hold == HOLD_JOB)
        peer_release(fetch->hub, fetch->peer);
}

/* A store may answer in the order asked, so no address may have many in its queue. */
static bool must_wait(Hub *hub, Peer *peer)
{
    enum { PENDING_AN_ADDRESS = 2, TRY_AGAIN_MS = 10 };
    int pending = 0;

    for (const GList *link = origin_is_trusted(peer->client.origin) ? NULL : hub->fetches.head;
         link; link = link->next) {
        const Fetch *fetch = link->data;
        pending +=
            fetch->origin == peer->client.origin->number && fetch->answer.outcome == LOOKUP_PENDING;
    }
    if (pending < PENDING_AN_ADDRESS)
        return false;
    peer->hold = HOLD_TIME;
    deadline_set(hub->deadlines, &peer->deadline, hub->now + TRY_AGAIN_MS);
    return true;
}

static GameAnswer *ask_store(Hub *hub, Peer *peer, GameQuery query)
{
    static GameAnswer not_yet = {.outcome = LOOKUP_PENDING};
    const Fetch *last = peer->fetch;

    if (last && (last->outdated || last->query.serial != query.serial))
        lookup_finish(peer);
    if (!peer->fetch && must_wait(hub, peer))
        return &not_yet;
    if (!peer->fetch) {
        peer->fetch = g_new(Fetch, 1);
        *peer->fetch = (Fetch){hub,
                               peer,
                               peer->client.origin->number,
                               query,
                               {.outcome = LOOKUP_PENDING},
                               .link.data = peer->fetch};
        g_queue_push_tail_link(&hub->fetches, &peer->fetch->link);
        hub->archive.load(hub->archive.context, query, on_loaded, peer->fetch);
    }
    if (peer->fetch->answer.outcome == LOOKUP_PENDING)
        peer->hold = HOLD_JOB;
    return &peer->fetch->answer;
}

Game *lookup_adopt(Hub *hub, StoredGame *found)
{
    Game *game = registry_find_serial(hub, found->serial);

    if (game)
        return game;
    game = registry_adopt(hub, found);
    *found = (StoredGame){0};
    registry_release(hub, game);
    return game;
}

static Lookup load(Hub *hub, Peer *peer, GameQuery query, Game **game)
{
    GameAnswer *answer = query.serial ? ask_store(hub, peer, query) : NULL;

    if (!answer || answer->outcome == LOOKUP_PENDING || answer->outcome == LOOKUP_FAILED)
        return answer ? answer->outcome : LOOKUP_MISSING;
    *game = registry_find_serial(hub, answer->serial);
    if (!*game && answer->outcome == LOOKUP_FOUND) {
        *game = lookup_adopt(hub, &answer->game);
        lookup_finish(peer);
    }
    return *game && !(*game)->stored.withdrawn ? LOOKUP_FOUND : LOOKUP_MISSING;
}

static Lookup find(Hub *hub, Peer *peer, const char *id, bool latest, Game **game)
{
    g_autofree char *lower = g_ascii_strdown(id, -1);

    *game = registry_find(hub, lower);
    if (*game && (*game)->stored.withdrawn)
        return LOOKUP_MISSING;
    if (*game && (!latest || (*game)->stored.status != STATUS_OVER))
        return LOOKUP_FOUND;
    return load(hub, peer,
                (GameQuery){latest ? QUERY_LATEST : QUERY_GAME,
                            .serial = ids_serial(journal_allocator(hub->journal), lower)},
                game);
}

Lookup lookup_game(Hub *hub, Peer *peer, const char *id, Game **game)
{
    return find(hub, peer, id, false, game);
}

static Serial watched_serial(const Hub *hub, const char *id)
{
    g_autofree char *lower = g_ascii_strdown(id, -1);
    const IdAllocator *allocator = journal_allocator(hub->journal);
    const Serial serial = ids_watched_serial(allocator, lower);

    return serial <= allocator->reserved ? serial : 0;
}

bool lookup_is_watch_id(const Hub *hub, const char *id)
{
    return watched_serial(hub, id) != 0;
}

Lookup lookup_to_watch(Hub *hub, Peer *peer, const char *id, Game **game)
{
    const Serial serial = watched_serial(hub, id);
    char own_id[ID_LENGTH + 1];

    if (serial)
        ids_id(journal_allocator(hub->journal), serial, own_id);
    return lookup_game(hub, peer, serial ? own_id : id, game);
}

Lookup lookup_latest(Hub *hub, Peer *peer, const char *id, Game **game)
{
    const Lookup lookup = find(hub, peer, id, true, game);

    /* The newest rematches may not have been stored when the store answered. */
    for (Game *next; lookup == LOOKUP_FOUND && (*game)->rematch &&
                     (next = registry_find_serial(hub, (*game)->rematch));)
        *game = next;
    return lookup;
}

Lookup lookup_history(Hub *hub, Peer *peer, const GameQuery *query, const GArray **games)
{
    const GameAnswer *answer = ask_store(hub, peer, *query);

    *games = answer->history;
    return answer->outcome;
}

Lookup lookup_tournament(Hub *hub, Peer *peer, QueryKind kind, Serial serial, const Rows **rows)
{
    const GameAnswer *answer = ask_store(hub, peer, (GameQuery){kind, .serial = serial});

    *rows = &answer->rows;
    return answer->outcome;
}
