#include "server/core/tournaments/tournament.h"

#include "server/base/ids.h"

static void free_entrant(gpointer entrant)
{
    g_queue_clear(&((Entrant *)entrant)->waiting);
    g_free(entrant);
}

Tournament *tournament_new(const Hub *hub, const StoredTournament *stored)
{
    Tournament *tournament = g_new(Tournament, 1);

    *tournament = (Tournament){.stored = *stored,
                               .entrants = g_ptr_array_new_with_free_func(free_entrant),
                               .fixtures = g_array_new(FALSE, FALSE, sizeof(Fixture)),
                               .by_digest = g_hash_table_new(digest_hash, digest_same),
                               .link.data = tournament};
    ids_id(journal_allocator(hub->journal), stored->serial, tournament->id);
    tournament->deserted_at = MILLIS_NEVER;
    tournament->barred = g_array_new(FALSE, FALSE, sizeof(StoredEntrant));
    return tournament;
}

void tournament_free(Tournament *tournament)
{
    g_hash_table_unref(tournament->by_digest);
    g_ptr_array_unref(tournament->entrants);
    g_array_unref(tournament->fixtures);
    g_array_unref(tournament->barred);
    g_free(tournament);
}

Entrant *tournament_add_entrant(Tournament *tournament, const StoredEntrant *stored)
{
    Entrant *entrant = g_new(Entrant, 1);

    *entrant = (Entrant){.stored = *stored, .record.last_opponent = BYE};
    g_ptr_array_add(tournament->entrants, entrant);
    g_hash_table_insert(tournament->by_digest, &entrant->stored.digest, entrant);
    return entrant;
}

void tournament_drop_entrant(Hub *hub, Tournament *tournament, Entrant *entrant)
{
    Entrant *last = tournament_entrant(tournament, (int)tournament->entrants->len - 1);

    journal_delete(hub->journal, ROW_ENTRANT, &last->stored);
    last->stored.number = entrant->stored.number;
    if (last != entrant)
        journal_put(hub->journal, ROW_ENTRANT, &last->stored);
    g_hash_table_remove(tournament->by_digest, &entrant->stored.digest);
    g_ptr_array_remove_index_fast(tournament->entrants, (guint)entrant->stored.number);
}

void tournament_bar(Hub *hub, Tournament *tournament, const Entrant *entrant)
{
    StoredEntrant barred = entrant->stored;

    if (tournament->barred->len == ENTRANTS_MAX)
        return;
    barred.number = -1 - (int)tournament->barred->len;
    barred.presence = PRESENCE_REMOVED;
    barred.network = (Prefix){0};
    g_array_append_val(tournament->barred, barred);
    journal_put(hub->journal, ROW_ENTRANT, &barred);
}

static void count_outcome(Tournament *tournament, const Fixture *fixture)
{
    if (fixture->outcome == OUTCOME_NONE)
        return;
    tournament->done += fixture->entrants[SIDE_O] != BYE;
    tournament->records += fixture->game != 0;
    for (Side side = SIDE_X; side <= SIDE_O && fixture->entrants[side] != BYE; side++)
        fixture_note_outcome(fixture, side,
                             &tournament_entrant(tournament, fixture->entrants[side])->record);
}

void tournament_add_fixture(Tournament *tournament, const Fixture *fixture)
{
    g_array_append_vals(tournament->fixtures, fixture, 1);
    count_outcome(tournament, fixture);
    tournament->pairings = MAX(tournament->pairings, fixture->slot / tournament->stored.games + 1);
    for (Side side = SIDE_X; side <= SIDE_O && fixture->entrants[side] != BYE; side++) {
        Entrant *entrant = tournament_entrant(tournament, fixture->entrants[side]);

        fixture_note_pairing(fixture, side, tournament->stored.games, &entrant->record);
        entrant->fixture_count += fixture->entrants[SIDE_O] != BYE;
        if (fixture->outcome == OUTCOME_NONE)
            g_queue_push_tail(&entrant->waiting, GINT_TO_POINTER(fixture->number));
    }
}

void tournament_unqueue(const Tournament *tournament, const Fixture *fixture)
{
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        g_queue_remove(&tournament_entrant(tournament, fixture->entrants[side])->waiting,
                       GINT_TO_POINTER(fixture->number));
}

void tournament_decide(Hub *hub, Tournament *tournament, Fixture *fixture, Outcome outcome)
{
    fixture->outcome = outcome;
    count_outcome(tournament, fixture);
    journal_put(hub->journal, ROW_FIXTURE, fixture);
}
