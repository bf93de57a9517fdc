#include "server/core/tournaments/fixtures.h"

#include <math.h>
#include <string.h>

#include "common/base/json.h"
#include "server/core/accounts/accounts.h"
#include "server/core/accounts/ratings.h"
#include "server/core/tournaments/standings.h"

enum { FIXTURES_A_COMMIT = 400 };

/* Some of the entrants, best first, as the systems take them. */
typedef struct {
    Contender contenders[ENTRANTS_MAX];
    int numbers[ENTRANTS_MAX];
    int places[ENTRANTS_MAX]; /* by number; BYE for the others */
    Pairing pairings[ENTRANTS_MAX];
    int count;
} Field;

/* Only an entrant who is there scores by a bye. */
static void add_fixture(Hub *hub, Tournament *tournament, int round, int slot, Pairing seats)
{
    const Outcome of_bye = tournament_entrant(tournament, seats.x)->peer ? OUTCOME_X : OUTCOME_VOID;
    const Fixture fixture = {tournament->stored.serial,
                             (int)tournament->fixtures->len,
                             slot,
                             round,
                             {seats.x, seats.o},
                             .outcome = seats.o == BYE ? of_bye : OUTCOME_NONE};

    tournament_add_fixture(tournament, &fixture);
    journal_put(hub->journal, ROW_FIXTURE, &fixture);
}

static void add_pairing(Hub *hub, Tournament *tournament, int round, Pairing pairing)
{
    const StoredTournament *stored = &tournament->stored;
    const int first = tournament->pairings * stored->games;

    for (int game = 0; game < (stored->system == SYSTEM_ARENA ? 1 : stored->games); game++)
        add_fixture(hub, tournament, round, first + game,
                    game % 2 == 1 && pairing.o != BYE ? (Pairing){pairing.o, pairing.x} : pairing);
}

bool fixtures_has_share(const Tournament *tournament, const Entrant *entrant)
{
    return entrant->fixture_count < FIXTURES_MAX - (int)tournament->fixtures->len;
}

void fixtures_continue_in_arena(Hub *hub, Tournament *tournament, int finished)
{
    const Fixture last = *tournament_fixture(tournament, finished);

    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        const Entrant *entrant = tournament_entrant(tournament, last.entrants[side]);

        if (!entrant_is_in(entrant) || entrant->waiting.length > 0)
            return;
    }
    if ((last.slot + 1) % tournament->stored.games != 0 && tournament->fixtures->len < FIXTURES_MAX)
        add_fixture(hub, tournament, last.round, last.slot + 1,
                    (Pairing){last.entrants[SIDE_O], last.entrants[SIDE_X]});
}

bool fixtures_fill_round_robin(Hub *hub, Tournament *tournament)
{
    const int count = (int)tournament->entrants->len;
    const int a_round = count / 2;
    const guint enough = tournament->fixtures->len + FIXTURES_A_COMMIT;
    Pairing pairings[ENTRANTS_MAX / 2];

    while (tournament->pairings < count * (count - 1) / 2) {
        const int round = tournament->pairings / a_round;

        if (tournament->fixtures->len >= enough)
            return false;
        round_robin_pair(count, round, pairings);
        add_pairing(hub, tournament, round + 1, pairings[tournament->pairings % a_round]);
    }
    return true;
}

void fixtures_begin(Hub *hub, Tournament *tournament)
{
    StoredTournament *stored = &tournament->stored;
    const int count = (int)tournament->entrants->len;

    if (stored->system == SYSTEM_SWISS) {
        stored->rounds = MIN(swiss_rounds(count, stored->rounds_asked),
                             FIXTURES_MAX / (stored->games * ((count + 1) / 2)));
    } else if (stored->system == SYSTEM_ROUND_ROBIN) {
        stored->round = 1;
        stored->rounds = systems_rounds(count);
        fixtures_fill_round_robin(hub, tournament);
    }
}

int fixtures_capacity(const Tournament *tournament)
{
    const int pairings = FIXTURES_MAX / tournament->stored.games;

    return MIN(tournament->stored.system == SYSTEM_ROUND_ROBIN
                   ? (int)((1 + sqrt(1 + 8.0 * pairings)) / 2)
                   : 2 * pairings,
               ENTRANTS_MAX);
}

typedef struct {
    const Hub *hub;
    const Rules *rules;
} Seeding;

/* Guests come after all accounts. */
static double seed_of(const Seeding *seeding, const Entrant *entrant)
{
    const Account *account = accounts_get(seeding->hub, entrant->stored.account);

    return account ? ratings_current(seeding->hub, account, seeding->rules).rating : 0;
}

static gint compare_seeds(gconstpointer a, gconstpointer b, gpointer seeding)
{
    const Entrant *first = *(Entrant *const *)a;
    const Entrant *second = *(Entrant *const *)b;
    const double lead = seed_of(seeding, first) - seed_of(seeding, second);

    return lead > 0 ? -1 : lead < 0 ? 1 : first->stored.arrival - second->stored.arrival;
}

static Field *gather(const Hub *hub, const Tournament *tournament,
                     bool (*counts)(const Hub *, const Tournament *, const Entrant *))
{
    g_autoptr(GPtrArray) order = standings_order(tournament);
    Field *field = g_new0(Field, 1);

    if (tournament->fixtures->len == 0)
        g_ptr_array_sort_with_data(order, compare_seeds,
                                   &(Seeding){hub, &tournament->stored.rules});

    for (guint i = 0; i < order->len; i++) {
        const Entrant *entrant = order->pdata[i];

        field->places[entrant->stored.number] =
            counts(hub, tournament, entrant) ? field->count : BYE;
        if (field->places[entrant->stored.number] == BYE)
            continue;
        field->contenders[field->count] = entrant->record;
        field->contenders[field->count].absent = !entrant->peer;
        field->numbers[field->count++] = entrant->stored.number;
    }
    for (Contender *contender = field->contenders; contender < field->contenders + field->count;
         contender++)
        if (contender->last_opponent != BYE)
            contender->last_opponent = field->places[contender->last_opponent];
    return field;
}

static void add_field(Hub *hub, Tournament *tournament, const Field *field, int paired)
{
    for (const Pairing *pairing = field->pairings;
         pairing < field->pairings + paired &&
         (int)tournament->fixtures->len + tournament->stored.games <= FIXTURES_MAX;
         pairing++)
        add_pairing(hub, tournament, tournament->stored.round,
                    (Pairing){field->numbers[pairing->x],
                              pairing->o == BYE ? BYE : field->numbers[pairing->o]});
}

static bool is_in(const Hub *hub G_GNUC_UNUSED, const Tournament *tournament G_GNUC_UNUSED,
                  const Entrant *entrant)
{
    return entrant_is_in(entrant);
}

void fixtures_add_swiss_round(Hub *hub, Tournament *tournament)
{
    g_autofree Field *field = gather(hub, tournament, is_in);
    g_autofree uint8_t *met = g_malloc0((size_t)field->count * (size_t)field->count + 1);

    for (guint i = 0; i < tournament->fixtures->len; i++) {
        const int *entrants = tournament_fixture(tournament, (int)i)->entrants;
        const int x = field->places[entrants[SIDE_X]];
        const int o = entrants[SIDE_O] == BYE ? BYE : field->places[entrants[SIDE_O]];

        if (x != BYE && o != BYE)
            met[x * field->count + o] = met[o * field->count + x] = true;
    }
    tournament->stored.round++;
    add_field(hub, tournament, field,
              tournament->stored.round == 1
                  ? swiss_pair_first(field->contenders, field->count, field->pairings)
                  : swiss_pair(field->contenders, field->count, met,
                               tournament->stored.rounds - tournament->stored.round,
                               field->pairings));
}

void fixtures_add_for_arena(Hub *hub, Tournament *tournament,
                            bool (*is_free)(const Hub *, const Tournament *, const Entrant *))
{
    int present = 0;
    int free = 0;

    for (guint i = 0; i < tournament->entrants->len; i++) {
        const Entrant *entrant = tournament_entrant(tournament, (int)i);

        present +=
            entrant_is_in(entrant) && entrant->peer && fixtures_has_share(tournament, entrant);
        free += is_free(hub, tournament, entrant);
    }
    if (free < 2)
        return;
    g_autofree Field *field = gather(hub, tournament, is_free);
    add_field(hub, tournament, field,
              arena_pair(field->contenders, field->count, present > free, field->pairings));
}

/* A pairing's games take the setups in turn, and the next round goes on where they stop. */
Board *fixtures_setup(const Tournament *tournament, const Fixture *fixture)
{
    const StoredTournament *stored = &tournament->stored;
    g_autoptr(cJSON) setups =
        *stored->setups ? json_parse(stored->setups, strlen(stored->setups), &(JsonFault){0})
                        : NULL;
    const int first = stored->system == SYSTEM_ARENA ? fixture->slot - fixture->slot % stored->games
                                                     : (fixture->round - 1) * stored->games;
    Board *board = board_new(&stored->rules);

    if (setups && setups->child)
        decode_moves(cJSON_GetArrayItem(setups, (first + fixture->slot % stored->games) / 2 %
                                                    cJSON_GetArraySize(setups)),
                     board);
    return board;
}
