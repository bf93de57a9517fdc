#include "server/core/tournaments/fixtures.h"

#include <math.h>
#include <string.h>

#include "common/base/json.h"
#include "server/core/tournaments/table.h"

enum { USUAL_ROUNDS_MIN = 3 };

/* Some of the entrants, best first, as the systems take them. */
typedef struct {
    Contender contenders[ENTRANTS_MAX];
    int numbers[ENTRANTS_MAX];
    int places[ENTRANTS_MAX]; /* by number; BYE for the others */
    Pairing pairings[ENTRANTS_MAX];
    int count;
} Field;

static void add_pairing(Hub *hub, Tournament *tournament, int round, Pairing pairing)
{
    for (int game = 0; game < tournament->stored.games; game++) {
        const bool swapped = game % 2 == 1 && pairing.o != BYE;
        const StoredFixture fixture = {
            tournament->stored.serial,
            (int)tournament->fixtures->len,
            round,
            {swapped ? pairing.o : pairing.x, swapped ? pairing.x : pairing.o},
            0,
            pairing.o == BYE ? OUTCOME_X : OUTCOME_NONE};

        tournament_add_fixture(tournament, &fixture);
        journal_put(hub->journal, ROW_FIXTURE, &fixture);
    }
}

void fixtures_begin(Hub *hub, Tournament *tournament)
{
    StoredTournament *stored = &tournament->stored;
    const int count = (int)tournament->entrants->len;
    Pairing pairings[ENTRANTS_MAX / 2];

    if (stored->system == SYSTEM_SWISS) {
        const int wanted = stored->rounds_asked
                               ? stored->rounds_asked
                               : MAX((int)g_bit_storage((gulong)count - 1), USUAL_ROUNDS_MIN);
        stored->rounds = MIN(MIN(wanted, systems_rounds(count)),
                             FIXTURES_MAX / (stored->games * ((count + 1) / 2)));
    } else if (stored->system == SYSTEM_ROUND_ROBIN) {
        stored->round = 1;
        stored->rounds = systems_rounds(count);
        for (int round = 0; round < stored->rounds; round++)
            for (int i = 0, paired = round_robin_pair(count, round, pairings); i < paired; i++)
                add_pairing(hub, tournament, round + 1, pairings[i]);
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

static Field *gather(const Hub *hub, const Tournament *tournament,
                     bool (*counts)(const Hub *, const Entrant *))
{
    g_autoptr(GPtrArray) order = table_order(tournament);
    Field *field = g_new0(Field, 1);

    for (guint i = 0; i < order->len; i++) {
        const Entrant *entrant = order->pdata[i];

        field->places[entrant->stored.number] = counts(hub, entrant) ? field->count : BYE;
        if (field->places[entrant->stored.number] == BYE)
            continue;
        field->contenders[field->count] = entrant->record;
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

static bool is_in(const Hub *hub G_GNUC_UNUSED, const Entrant *entrant)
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
              swiss_pair(field->contenders, field->count, met,
                         tournament->stored.rounds - tournament->stored.round, field->pairings));
}

void fixtures_add_for_arena(Hub *hub, Tournament *tournament,
                            bool (*is_free)(const Hub *hub, const Entrant *entrant))
{
    int present = 0;
    int free = 0;

    for (guint i = 0; i < tournament->entrants->len; i++) {
        const Entrant *entrant = tournament_entrant(tournament, (int)i);

        present += entrant_is_in(entrant) && entrant->peer;
        free += is_free(hub, entrant);
    }
    if (free < 2)
        return;
    g_autofree Field *field = gather(hub, tournament, is_free);
    add_field(hub, tournament, field,
              arena_pair(field->contenders, field->count, present > free, field->pairings));
}

/* A pairing's games take the setups in turn, and the next round goes on where they stop. */
Board *fixtures_setup(const Tournament *tournament, const StoredFixture *fixture)
{
    const StoredTournament *stored = &tournament->stored;
    g_autoptr(cJSON) setups =
        *stored->setups ? json_parse(stored->setups, strlen(stored->setups), &(JsonFault){0})
                        : NULL;
    const int first = stored->system == SYSTEM_ARENA
                          ? fixture->number - fixture->number % stored->games
                          : (fixture->round - 1) * stored->games;
    Board *board = board_new(&stored->rules);

    if (setups && setups->child)
        decode_moves(cJSON_GetArrayItem(setups, (first + fixture->number % stored->games) / 2 %
                                                    cJSON_GetArraySize(setups)),
                     board);
    return board;
}
