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
                               .fixtures = g_array_new(FALSE, FALSE, sizeof(StoredFixture)),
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

int tournament_half_points(const StoredFixture *fixture, Side side)
{
    return fixture->outcome == (Outcome)side ? 2 : fixture->outcome == OUTCOME_DRAW;
}

bool tournament_was_played(const StoredFixture *fixture)
{
    return fixture->outcome < OUTCOME_BOTH_LOSE && fixture->game && !fixture->no_show;
}

static void count_outcome(Tournament *tournament, const StoredFixture *fixture)
{
    if (fixture->outcome == OUTCOME_NONE)
        return;
    tournament->done += fixture->entrants[SIDE_O] != BYE;
    tournament->records += fixture->game != 0;
    for (Side side = SIDE_X;
         side <= SIDE_O && fixture->outcome < OUTCOME_VOID && fixture->entrants[side] != BYE;
         side++) {
        Entrant *entrant = tournament_entrant(tournament, fixture->entrants[side]);
        const int halves = tournament_half_points(fixture, side);

        entrant->record.half_points += halves;
        entrant->record.had_free_point |= halves > 0 && !tournament_was_played(fixture);
        entrant->wins += halves == 2;
        entrant->draws += halves == 1;
        entrant->losses += halves == 0;
    }
}

/* With an even number of games, a pairing gives each player both colours. */
static void extend_streak(const Tournament *tournament, const StoredFixture *fixture, Side side)
{
    int *streak = &tournament_entrant(tournament, fixture->entrants[side])->record.streak;
    const int games = tournament->stored.games;

    if (games % 2 == 1 && fixture->slot % games == 0)
        *streak = side == SIDE_X ? MAX(*streak, 0) + 1 : MIN(*streak, 0) - 1;
}

void tournament_add_fixture(Tournament *tournament, const StoredFixture *fixture)
{
    const bool is_bye = fixture->entrants[SIDE_O] == BYE;

    g_array_append_vals(tournament->fixtures, fixture, 1);
    count_outcome(tournament, fixture);
    tournament->pairings = MAX(tournament->pairings, fixture->slot / tournament->stored.games + 1);
    tournament_entrant(tournament, fixture->entrants[SIDE_X])->record.had_bye |=
        is_bye && fixture->outcome == OUTCOME_X;
    for (Side side = SIDE_X; side <= SIDE_O && !is_bye; side++) {
        Entrant *entrant = tournament_entrant(tournament, fixture->entrants[side]);

        extend_streak(tournament, fixture, side);
        entrant->fixture_count++;
        entrant->record.colour += side == SIDE_X ? 1 : -1;
        entrant->record.last_opponent = fixture->entrants[side_other(side)];
        if (fixture->outcome == OUTCOME_NONE)
            g_queue_push_tail(&entrant->waiting, GINT_TO_POINTER(fixture->number));
    }
}

void tournament_unqueue(const Tournament *tournament, const StoredFixture *fixture)
{
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        g_queue_remove(&tournament_entrant(tournament, fixture->entrants[side])->waiting,
                       GINT_TO_POINTER(fixture->number));
}

void tournament_decide(Hub *hub, Tournament *tournament, StoredFixture *fixture, Outcome outcome)
{
    fixture->outcome = outcome;
    count_outcome(tournament, fixture);
    journal_put(hub->journal, ROW_FIXTURE, fixture);
}
