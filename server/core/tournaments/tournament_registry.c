#include "server/core/tournaments/tournament_registry.h"

#include "server/base/ids.h"
#include "server/core/games/lookup.h"

enum { ENDED_MAX = 32, KEEP_ENDED_MS = 60000 };

Tournaments *tournament_registry_new(void)
{
    Tournaments *registry = g_new0(Tournaments, 1);

    registry->by_serial =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, (GDestroyNotify)tournament_free);
    return registry;
}

void tournament_registry_free(Tournaments *registry)
{
    g_hash_table_unref(registry->by_serial);
    g_free(registry);
}

static void forget(void *context, Deadline *deadline)
{
    Hub *hub = context;
    Tournament *tournament = OWNER_OF(deadline, Tournament, deadline);

    if (tournament->last_batch == journal_batch_number(hub->journal)) {
        deadline_set(hub->deadlines, deadline, hub->now + 1);
        return;
    }
    g_queue_unlink(&hub->tournaments->ended, &tournament->link);
    g_hash_table_remove(hub->tournaments->by_serial, &tournament->stored.serial);
}

/* One too many is forgotten only in a later pass, when it is stored and no one points to it. */
static void keep_a_while(Hub *hub, Tournament *tournament)
{
    GQueue *ended = &hub->tournaments->ended;

    deadline_cancel(hub->deadlines, &tournament->deadline);
    tournament->last_batch = journal_batch_number(hub->journal);
    tournament->deadline.expire = forget;
    deadline_set(hub->deadlines, &tournament->deadline, hub->now + KEEP_ENDED_MS);
    g_queue_push_tail_link(ended, &tournament->link);
    if (ended->length > ENDED_MAX)
        deadline_set(
            hub->deadlines,
            &((Tournament *)g_queue_peek_nth(ended, ended->length - ENDED_MAX - 1))->deadline,
            hub->now + 1);
}

Tournament *tournament_registry_add(Hub *hub, const StoredTournament *stored)
{
    Tournament *tournament = tournament_new(hub, stored);

    g_hash_table_insert(hub->tournaments->by_serial, &tournament->stored.serial, tournament);
    if (tournament_is_live(tournament))
        g_queue_push_tail_link(&hub->tournaments->live, &tournament->link);
    else
        keep_a_while(hub, tournament);
    hub->stats.tournaments = hub->tournaments->live.length;
    return tournament;
}

/* A row that is lost to damage ends the list that it was in. */
void tournament_registry_add_rows(Hub *hub, const Rows *rows)
{
    for (guint i = 0; i < rows->of[ROW_TOURNAMENT]->len; i++)
        tournament_registry_add(hub, &g_array_index(rows->of[ROW_TOURNAMENT], StoredTournament, i));
    for (guint i = 0; i < rows->of[ROW_ENTRANT]->len; i++) {
        const StoredEntrant *entrant = &g_array_index(rows->of[ROW_ENTRANT], StoredEntrant, i);
        Tournament *tournament = tournament_registry_get(hub, entrant->tournament);

        if (tournament && entrant->number < 0)
            g_array_append_vals(tournament->barred, entrant, 1);
        else if (tournament && entrant->number == (int)tournament->entrants->len)
            tournament_add_entrant(tournament, entrant);
    }
    for (guint i = 0; i < rows->of[ROW_FIXTURE]->len; i++) {
        const Fixture *fixture = &g_array_index(rows->of[ROW_FIXTURE], Fixture, i);
        Tournament *tournament = tournament_registry_get(hub, fixture->tournament);

        if (tournament && tournament->stored.stage != STAGE_OPEN &&
            fixture->number == (int)tournament->fixtures->len &&
            MAX(fixture->entrants[SIDE_X], fixture->entrants[SIDE_O]) <
                (int)tournament->entrants->len)
            tournament_add_fixture(tournament, fixture);
    }
}

void tournament_registry_note_end(Hub *hub, Tournament *tournament)
{
    g_queue_unlink(&hub->tournaments->live, &tournament->link);
    hub->stats.tournaments = hub->tournaments->live.length;
    keep_a_while(hub, tournament);
}

void tournament_registry_store_again(Hub *hub)
{
    for (const GList *link = hub->tournaments->live.head; link; link = link->next) {
        const Tournament *tournament = link->data;

        journal_put(hub->journal, ROW_TOURNAMENT, &tournament->stored);
        for (guint i = 0; i < tournament->entrants->len; i++)
            journal_put(hub->journal, ROW_ENTRANT, &tournament_entrant(tournament, (int)i)->stored);
        for (guint i = 0; i < tournament->barred->len; i++)
            journal_put(hub->journal, ROW_ENTRANT,
                        &g_array_index(tournament->barred, StoredEntrant, i));
        for (guint i = 0; i < tournament->fixtures->len; i++)
            journal_put(hub->journal, ROW_FIXTURE, tournament_fixture(tournament, (int)i));
    }
}

Tournament *tournament_registry_get(const Hub *hub, Serial serial)
{
    return g_hash_table_lookup(hub->tournaments->by_serial, &serial);
}

Serial tournament_registry_serial(const Hub *hub, const char *id)
{
    g_autofree char *lower = g_ascii_strdown(id, -1);

    return ids_serial(journal_allocator(hub->journal), lower);
}

Lookup tournament_registry_look_up(Hub *hub, Peer *peer, const char *id, Tournament **tournament)
{
    const Serial serial = tournament_registry_serial(hub, id);
    const Rows *rows = NULL;

    *tournament = tournament_registry_get(hub, serial);
    if (*tournament || !serial)
        return *tournament ? LOOKUP_FOUND : LOOKUP_MISSING;
    const Lookup lookup = lookup_tournament(hub, peer, QUERY_TOURNAMENT, serial, &rows);
    if (lookup != LOOKUP_FOUND)
        return lookup;
    if (rows->of[ROW_TOURNAMENT]->len == 0 ||
        g_array_index(rows->of[ROW_TOURNAMENT], StoredTournament, 0).stage <= STAGE_RUNNING)
        return LOOKUP_MISSING;
    tournament_registry_add_rows(hub, rows);
    *tournament = tournament_registry_get(hub, serial);
    return LOOKUP_FOUND;
}
