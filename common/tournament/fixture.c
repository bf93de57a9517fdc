#include "common/tournament/fixture.h"

#include <glib.h>

bool fixture_was_played(const Fixture *fixture)
{
    return fixture->outcome < OUTCOME_BOTH_LOSE && fixture->game && !fixture->no_show;
}

int fixture_half_points(const Fixture *fixture, Side side)
{
    return fixture->outcome == (Outcome)side ? 2 : fixture->outcome == OUTCOME_DRAW;
}

void fixture_note_pairing(const Fixture *fixture, Side side, int games_a_pairing, Contender *record)
{
    if (fixture->entrants[SIDE_O] == BYE) {
        record->had_bye |= fixture->outcome == OUTCOME_X;
        return;
    }
    /* With an even number of games, a pairing gives each player both colours. */
    if (games_a_pairing % 2 == 1 && fixture->slot % games_a_pairing == 0)
        record->streak = side == SIDE_X ? MAX(record->streak, 0) + 1 : MIN(record->streak, 0) - 1;
    record->colour += side == SIDE_X ? 1 : -1;
    record->last_opponent = fixture->entrants[side == SIDE_X ? SIDE_O : SIDE_X];
}

void fixture_note_outcome(const Fixture *fixture, Side side, Contender *record)
{
    const int halves = fixture_half_points(fixture, side);

    if (fixture->outcome >= OUTCOME_VOID)
        return;
    record->half_points += halves;
    record->had_free_point |= halves > 0 && !fixture_was_played(fixture);
    record->wins += halves == 2;
    record->draws += halves == 1;
    record->losses += halves == 0;
}
