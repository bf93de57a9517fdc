#include "server/store/sense.h"

#include "common/request.h"
#include "common/text.h"
#include "server/core/secrets.h"

#define YEAR_10000_MS INT64_C(253402300800000)

static bool is_within(int64_t number, int64_t least, int64_t most)
{
    return number >= least && number <= most;
}

static bool has_own_id(const GameFacts *facts, const Ledger *ledger)
{
    return is_within(facts->serial, 1, ledger->reserved) &&
           is_within(facts->series, 1, facts->serial) &&
           secrets_serial(ledger, facts->id) == facts->serial;
}

static bool has_sound_setup(const GameFacts *facts)
{
    const TimeControl *control = &facts->control;

    return (!facts->room || request_is_room(facts->room)) &&
           is_within(control->base_ms, 0, CLOCK_BASE_MOST_MS) &&
           is_within(control->increment_ms, 0, CLOCK_INCREMENT_MOST_MS);
}

static bool is_sound_seat(const Seat *seat)
{
    return (!seat->name || text_is_prose(seat->name, NAME_MOST)) &&
           is_within(seat->replaced_at, -1, CELLS_MOST) && is_within(seat->clock_ms, 0, UINT32_MAX);
}

static bool has_sound_seats(const GameFacts *facts)
{
    const Seat *x = &facts->seats[SIDE_X];
    const Seat *o = &facts->seats[SIDE_O];
    const int seated = (x->name != NULL) + (o->name != NULL);
    const int computers = (x->computer != LEVEL_NONE) + (o->computer != LEVEL_NONE);

    return is_sound_seat(x) && is_sound_seat(o) &&
           (facts->status == STATUS_WAITING ? facts->invitation && seated == 1 && computers == 0
                                            : seated == 2 && computers < 2);
}

static bool is_sound_moment(Millis moment, bool has_come)
{
    return has_come ? is_within(moment, 0, YEAR_10000_MS - 1) : moment == MILLIS_NEVER;
}

static bool has_sound_result(const GameFacts *facts)
{
    const Board *board = facts->board;
    const Reason reason = facts->reason;

    if (board->outcome != BOARD_OPEN)
        return reason == (board->outcome == BOARD_LINE ? REASON_LINE : REASON_FULL) &&
               facts->winner == board_winner(board);
    if (reason == REASON_RESIGN || reason == REASON_TIMEOUT || reason == REASON_ABANDONED)
        return facts->winner != SIDE_NONE;
    return reason != REASON_LINE && reason != REASON_FULL && facts->winner == SIDE_NONE;
}

bool sense_check(const GameFacts *facts, const Ledger *ledger)
{
    const bool over = facts->status == STATUS_OVER;

    return has_own_id(facts, ledger) && has_sound_setup(facts) && has_sound_seats(facts) &&
           is_sound_moment(facts->started, facts->status != STATUS_WAITING) &&
           is_sound_moment(facts->ended, over) && over == (facts->reason != REASON_NONE) &&
           has_sound_result(facts);
}
