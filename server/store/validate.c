#include "server/store/validate.h"

#include <string.h>

#include "common/base/text.h"
#include "common/protocol/fields.h"
#include "common/protocol/request.h"
#include "server/base/glicko.h"
#include "server/base/ids.h"
#include "server/base/names.h"
#include "server/base/stored_rows.h"

#define YEAR_10000_MS INT64_C(253402300800000)

static bool is_within(int64_t number, int64_t min, int64_t max)
{
    return number >= min && number <= max;
}

static bool has_own_id(const StoredGame *stored, const IdAllocator *allocator)
{
    return is_within(stored->serial, 1, allocator->reserved) &&
           is_within(stored->series, 1, stored->serial) &&
           ids_serial(allocator, stored->id) == stored->serial;
}

static bool is_sound_control(const TimeControl *control)
{
    return is_within(control->base_ms, 0, CLOCK_BASE_MAX_MS) &&
           is_within(control->increment_ms, 0, CLOCK_INCREMENT_MAX_MS) &&
           is_within(control->turn_ms, 0, TURN_MAX_MS);
}

static bool is_sound_turn(const StoredTurn *turn)
{
    return is_within(turn->began, 0, YEAR_10000_MS) && turn->offer != OFFER_REMATCH &&
           (turn->offer == OFFER_NONE) == (turn->offer_by == SIDE_NONE) &&
           turn->networks[SIDE_X].bits >= 0 && turn->networks[SIDE_O].bits >= 0;
}

static bool has_sound_setup(const StoredGame *stored)
{
    return (!stored->room || fields_is_room(stored->room)) && is_sound_control(&stored->control) &&
           is_within(stored->tournament, 0, stored->serial) && stored->network.bits >= 0 &&
           (!stored->turn || (is_sound_turn(stored->turn) && !stored->tournament));
}

static bool is_sound_seat(const Seat *seat)
{
    return (!seat->name || text_is_prose(seat->name, NAME_LENGTH_MAX)) &&
           is_within(seat->replaced_at, -1, PLIES_MAX) && is_within(seat->clock_ms, 0, UINT32_MAX);
}

static bool has_sound_seats(const StoredGame *stored)
{
    const Seat *x = &stored->seats[SIDE_X];
    const Seat *o = &stored->seats[SIDE_O];
    const int seated = (x->name != NULL) + (o->name != NULL);
    const int computers = (x->computer != LEVEL_NONE) + (o->computer != LEVEL_NONE);

    return is_sound_seat(x) && is_sound_seat(o) && !(stored->turn && computers > 0) &&
           (stored->status == STATUS_WAITING
                ? (stored->invitation || stored->turn) && seated == 1 && computers == 0
                : seated == 2 && computers < 2);
}

static bool is_sound_moment(Millis moment, bool has_come)
{
    return has_come ? is_within(moment, 0, YEAR_10000_MS - 1) : moment == MILLIS_NEVER;
}

static bool has_sound_result(const StoredGame *stored)
{
    const Board *board = stored->board;
    const Reason reason = stored->reason;

    if (board->outcome != BOARD_OPEN)
        return reason == reason_of(board->outcome) && stored->winner == board_winner(board);
    if (reason == REASON_RESIGN || reason == REASON_TIMEOUT ||
        (reason == REASON_ABANDONED && !stored->tournament))
        return stored->winner != SIDE_NONE;
    return reason != REASON_LINE && reason != REASON_FULL && reason != REASON_PASSED &&
           reason != REASON_UNKNOWN && (stored->winner == SIDE_NONE || reason == REASON_ABANDONED);
}

bool validate_game(const StoredGame *stored, const IdAllocator *allocator)
{
    const bool over = stored->status == STATUS_OVER;

    return has_own_id(stored, allocator) && has_sound_setup(stored) && has_sound_seats(stored) &&
           is_sound_moment(stored->started, stored->status != STATUS_WAITING) &&
           is_sound_moment(stored->ended, over) && over == (stored->reason != REASON_NONE) &&
           has_sound_result(stored);
}

static bool is_sound_sanction(const Sanction *sanction)
{
    return sanction->kind <= SANCTION_SILENCE &&
           (sanction->account > 0 || sanction->target.bits >= 0);
}

static bool is_sound_account(const StoredAccount *account, const IdAllocator *allocator)
{
    g_autofree char *clean = names_clean(account->name);

    return is_within(account->serial, 1, allocator->reserved) &&
           g_strcmp0(clean, account->name) == 0 && is_sound_moment(account->registered, true);
}

static bool is_sound_rating(const StoredRating *rating)
{
    const Glicko *glicko = &rating->glicko;

    return rules_valid(&rating->rules) && glicko->rating >= GLICKO_RATING_MIN &&
           glicko->rating <= GLICKO_RATING_MAX && glicko->deviation > 0 &&
           glicko->deviation <= GLICKO_NEW.deviation && glicko->volatility > 0 &&
           glicko->volatility < 1 && is_sound_moment(rating->played, true) &&
           is_within(rating->wins, 0, INT32_MAX / 4) &&
           is_within(rating->draws, 0, INT32_MAX / 4) &&
           is_within(rating->losses, 0, INT32_MAX / 4);
}

static bool has_sound_setups(const StoredTournament *stored)
{
    g_autoptr(cJSON) setups = json_parse(stored->setups, strlen(stored->setups), &(JsonFault){0});

    for (const cJSON *setup = setups ? setups->child : NULL; setup; setup = setup->next) {
        g_autoptr(Board) board = request_setup_board(setup, &stored->rules, &(Failure){0});
        if (!board)
            return false;
    }
    return true;
}

static bool is_sound_tournament(const StoredTournament *stored, const IdAllocator *allocator)
{
    return is_within(stored->serial, 1, allocator->reserved) && stored->system != SYSTEM_UNKNOWN &&
           text_is_clean(stored->title) && rules_valid(&stored->rules) &&
           is_sound_control(&stored->control) && is_within(stored->games, 1, GAMES_A_PAIRING_MAX) &&
           is_within(stored->round, 0, ENTRANTS_MAX) &&
           is_within(stored->rounds, 0, ENTRANTS_MAX) &&
           is_within(stored->rounds_asked, 0, ROUNDS_MAX) &&
           is_sound_moment(stored->opened, true) &&
           is_sound_moment(stored->starts,
                           stored->starts != MILLIS_NEVER || stored->stage == STAGE_RUNNING) &&
           is_sound_moment(stored->ended, stored->stage > STAGE_RUNNING) &&
           has_sound_setups(stored);
}

static bool is_sound_fixture(const Fixture *fixture)
{
    const int *entrants = fixture->entrants;

    return is_within(fixture->number, 0, FIXTURES_MAX - 1) &&
           is_within(fixture->round, 0, ENTRANTS_MAX) && entrants[SIDE_X] >= 0 &&
           entrants[SIDE_X] != entrants[SIDE_O] &&
           (entrants[SIDE_O] != BYE || fixture->outcome == OUTCOME_X ||
            fixture->outcome == OUTCOME_VOID) &&
           is_within(fixture->slot, 0, (int64_t)FIXTURES_MAX * GAMES_A_PAIRING_MAX) &&
           is_within(fixture->game, 0, SERIALS_MAX - 1);
}

static bool is_sound_entrant(const StoredEntrant *entrant)
{
    return is_within(entrant->number, -ENTRANTS_MAX, ENTRANTS_MAX - 1) &&
           text_is_prose(entrant->name, NAME_LENGTH_MAX) &&
           is_within(entrant->missed, 0, FIXTURES_MAX) &&
           is_within(entrant->arrival, 0, INT32_MAX / 2) &&
           is_within(entrant->stalled_ms, 0, INT32_MAX / 2) && entrant->points >= 0 &&
           entrant->points <= FIXTURES_MAX && entrant->tiebreak >= 0 &&
           entrant->tiebreak <= INT32_MAX;
}

bool validate_row(RowKind kind, const void *row, const IdAllocator *allocator)
{
    switch (kind) {
    case ROW_SANCTION:
        return is_sound_sanction(row);
    case ROW_ACCOUNT:
        return is_sound_account(row, allocator);
    case ROW_KEY:
        return digest_is_set(&((const StoredKey *)row)->digest) &&
               is_sound_moment(((const StoredKey *)row)->used, true);
    case ROW_RATING:
        return is_sound_rating(row);
    case ROW_UPTIME:
        return is_within(((const StoredUptime *)row)->served, 0, YEAR_10000_MS);
    case ROW_REPORT:
        return is_sound_moment(((const StoredReport *)row)->made, true);
    case ROW_TOURNAMENT:
        return is_sound_tournament(row, allocator);
    case ROW_ENTRANT:
        return is_sound_entrant(row);
    case ROW_FIXTURE:
        return is_sound_fixture(row);
    case ROW_KINDS:
        break;
    }
    return false;
}
