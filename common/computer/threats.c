#include "common/computer/threats.h"

#include "common/rules/judgement.h"

/* This one leads to the slot beside the position's own, which is already in the cache. */
#define SALT_FOURS (UINT64_C(1) << (64 - TABLE_BITS) | 0xf3bcc908)
#define SALT_THREES UINT64_C(0xbb67ae8584caa73b)
#define SALT_CHAINS UINT64_C(0x3c6ef372fe94f82b)

enum { FOURS_MAX = 16 };

static bool has_fours(const Position *position, Side side)
{
    return position_count(position, side, THREAT_FOUR) ||
           position_count(position, side, THREAT_FOUR_PLUS) ||
           position_count(position, side, THREAT_FOUR_AND_THREE) ||
           position_count(position, side, THREAT_OPEN_FOUR);
}

static inline int find_verdict(const Position *position, WinKind kind)
{
    const Side me = position->turn;
    const Side other = side_other(me);
    const int win = SCORE_WIN - position->search_ply;
    const bool can_be_closed_in = position->patterns.line.needs_open_end;

    if (position->tally.fouled)
        return win;
    if (position_count(position, me, THREAT_FIVE))
        return win - 1;
    if (position_is_full(position))
        return 0;
    if (position_count(position, other, THREAT_FIVE))
        return position_count(position, other, THREAT_FIVE) > 1 &&
                       !(can_be_closed_in && position_blocks(position, (Point[2]){0}))
                   ? -(win - 2)
                   : 0;
    if (position_open_four(position, me) != POINT_NONE)
        return win - 3;
    /* A double threat needs one more move, in which a four could turn the tables. */
    if ((position_count(position, me, THREAT_FOUR_AND_THREE) ||
         (kind == WIN_BY_THREES && position_count(position, me, THREAT_TWO_THREES))) &&
        !has_fours(position, other) && !can_be_closed_in && !position_has_fouls(position, me))
        return win - 5;
    return 0;
}

int threats_verdict(const Position *position)
{
    return find_verdict(position, WIN_BY_THREES);
}

PointSet threats_blocks(const Position *position)
{
    PointSet cells = {0};
    Point blocks[2];

    for (int i = position_blocks(position, blocks); i-- > 0;)
        point_set_add(&cells, blocks[i]);
    return cells;
}

bool threats_must_defend(const Position *position)
{
    return position_open_four(position, side_other(position->turn)) != POINT_NONE;
}

PointSet threats_candidates(const Position *position)
{
    const Side other = side_other(position->turn);
    const Point key = position_open_four(position, other);
    PointSet cells;

    if (position_count(position, other, THREAT_FIVE))
        cells = threats_blocks(position);
    else if (key != POINT_NONE)
        position_defences(position, key, &cells);
    else
        position_near(position, &cells);
    return cells;
}

/* The attacker's threats of at least that kind; after the defender's four, just the block. */
static MoveList *list_attacks(SearchState *state, Threat min)
{
    const Position *position = &state->position;
    const Side other = side_other(position->turn);
    PointSet cells = position->tally.fours[position->turn];

    if (position_count(position, other, THREAT_FIVE))
        cells = threats_blocks(position);
    else if (min < THREAT_FOUR)
        position_near(position, &cells);
    return search_list(state, &cells, min);
}

static int win_by_fours(SearchState *state, int fours);

/* The attacker has made a four. Its score, if every block loses to further fours. */
static int beat_blocks(SearchState *state, int fours)
{
    Point blocks[2];
    int score = SCORE_WIN;

    for (int i = position_blocks(&state->position, blocks); i-- > 0 && score > 0;) {
        search_play(state, blocks[i]);
        const int after = win_by_fours(state, fours);
        score = MIN(score, after);
        position_undo(&state->position);
    }
    return score == SCORE_WIN ? 0 : score;
}

static int win_by_fours(SearchState *state, int fours)
{
    Position *position = &state->position;
    const Side me = position->turn;
    int score = threats_verdict(position);

    if (score != 0 || fours == 0 || !has_fours(position, me) ||
        position->search_ply > SEARCH_PLY_MAX - 2)
        return MAX(score, 0);
    const Entry known = search_recall(state, SALT_FOURS);
    if (known.bound != BOUND_NONE)
        return known.score;
    /* A four with nothing to follow it on another line rarely leads anywhere. */
    MoveList *list = list_attacks(state, position_count(position, side_other(me), THREAT_FIVE)
                                             ? THREAT_FOUR
                                             : THREAT_FOUR_PLUS);
    for (int i = 0; i < list->count && score == 0 && !state->stopped; i++) {
        search_play(state, search_pick(list, i));
        score = -threats_verdict(position);
        if (score == 0 && !position_is_full(position))
            score = beat_blocks(state, fours - 1);
        score = MAX(score, 0);
        position_undo(position);
    }
    if (list->count > 0)
        search_remember(state, SALT_FOURS, (Entry){.score = (int16_t)score, .bound = BOUND_EXACT});
    return score;
}

int threats_win_by_fours(SearchState *state)
{
    return win_by_fours(state, FOURS_MAX);
}

static bool four_wins(SearchState *state, Point four, int chains)
{
    Position *position = &state->position;
    Point blocks[2];

    search_play(state, four);
    int score = -threats_verdict(position);
    const bool is_open = score == 0 && !position_is_full(position);
    for (int i = is_open ? position_blocks(position, blocks) : 0; i-- > 0;) {
        search_play(state, blocks[i]);
        score = find_verdict(position, WIN_BY_FOURS);
        if (score == 0)
            score = threats_win_by_chains(state, chains == CHAINS_ANY ? POINT_NONE : four,
                                          chains) != POINT_NONE;
        position_undo(position);
        if (score <= 0)
            break;
    }
    position_undo(position);
    return score > 0;
}

Point threats_win_by_chains(SearchState *state, Point last, int chains)
{
    const Position *position = &state->position;
    const bool blocking = position_count(position, side_other(position->turn), THREAT_FIVE) > 0;
    const uint64_t salt = SALT_CHAINS * (uint64_t)(last - POINT_NONE + 1);

    if (position->search_ply > SEARCH_PLY_MAX - 2 || search_recall(state, salt).depth >= chains)
        return POINT_NONE;
    MoveList *list = list_attacks(state, THREAT_FOUR);
    for (int i = 0; i < list->count && !state->stopped; i++) {
        const Point four = search_pick(list, i);
        const bool goes_on = blocking || chains == CHAINS_ANY ||
                             (last != POINT_NONE && position_in_line(position, last, four));

        if ((goes_on || chains > 0) && four_wins(state, four, goes_on ? chains : chains - 1))
            return four;
    }
    search_remember(state, salt, (Entry){.depth = (int16_t)chains, .bound = BOUND_EXACT});
    return POINT_NONE;
}

/* The attacker's score, if every defence loses. */
static int beat_all_defences(SearchState *state, int threes)
{
    Position *position = &state->position;
    const Side attacker = side_other(position->turn);
    int slowest = -threats_verdict(position);
    Point ignored;

    if (slowest != 0)
        return MAX(slowest, 0);
    if (position_is_full(position) ||
        !(position_count(position, attacker, THREAT_FIVE) || threats_must_defend(position)))
        return 0;
    const PointSet defences = threats_candidates(position);
    MoveList *list = search_list(state, &defences, THREAT_NONE);
    slowest = SCORE_WIN;
    for (int i = 0; i < list->count && slowest > 0; i++) {
        search_play(state, search_pick(list, i));
        const int score = threats_win_by_threes(state, threes, &ignored);
        slowest = MIN(slowest, score);
        position_undo(position);
    }
    return slowest;
}

int threats_win_by_threes(SearchState *state, int threes, Point *move)
{
    Position *position = &state->position;
    const Side me = position->turn;
    const bool blocking = position_count(position, side_other(me), THREAT_FIVE) > 0;
    const bool at_root = position->search_ply == 0;
    int score = at_root ? 0 : threats_verdict(position);

    if (score != 0 || state->stopped || position->search_ply > SEARCH_PLY_MAX - 2)
        return MAX(score, 0);
    const Entry known = search_recall(state, SALT_THREES);
    if (!at_root && (known.score > 0 || known.depth >= threes))
        return known.score;
    MoveList *list = list_attacks(state, blocking     ? THREAT_NONE
                                         : threes > 0 ? THREAT_THREE
                                                      : THREAT_FOUR);
    for (int i = 0; i < list->count && score == 0; i++) {
        *move = search_pick(list, i);
        const bool is_free = blocking || position_threat(position, *move, me) >= THREAT_FOUR;
        search_play(state, *move);
        score = beat_all_defences(state, is_free ? threes : threes - 1);
        position_undo(position);
    }
    search_remember(
        state, SALT_THREES,
        (Entry){.score = (int16_t)score, .depth = (int16_t)threes, .bound = BOUND_EXACT});
    return score;
}
