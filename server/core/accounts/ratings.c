#include "server/core/accounts/ratings.h"

#include <math.h>
#include <string.h>

#include "server/core/peers/sanctions.h"

typedef struct {
    StoredRating stored;
    Account *account;
    bool
        provisional; /* as its ladder has it. Time makes a rating so unseen, until `top` meets it */
} Rating;

struct Ratings {
    GHashTable *ladders; /* by rules: a GTree that owns its ratings: the established, then the
                            provisional, each best first */
};

static gpointer key_of(const Rules *rules)
{
    return GINT_TO_POINTER((((rules->rows * 32 + rules->cols) * 32 + rules->k) * VARIANT_UNKNOWN +
                            (int)rules->variant) *
                               OPENING_UNKNOWN +
                           (int)rules->opening);
}

static gint compare_rank(gconstpointer a, gconstpointer b, gpointer unused G_GNUC_UNUSED)
{
    const StoredRating *first = a;
    const StoredRating *second = b;

    const int apart = ((const Rating *)a)->provisional - ((const Rating *)b)->provisional;

    if (apart != 0)
        return apart;
    if (first->glicko.rating != second->glicko.rating)
        return first->glicko.rating > second->glicko.rating ? -1 : 1;
    return serial_compare(&first->account, &second->account);
}

Ratings *ratings_new(void)
{
    Ratings *ratings = g_new(Ratings, 1);

    ratings->ladders = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_tree_unref);
    return ratings;
}

void ratings_free(Ratings *ratings)
{
    g_hash_table_unref(ratings->ladders);
    g_free(ratings);
}

static GTree *ladder_for(const Hub *hub, const Rules *rules)
{
    GTree *ladder = g_hash_table_lookup(hub->ratings->ladders, key_of(rules));

    if (!ladder) {
        ladder = g_tree_new_full(compare_rank, NULL, g_free, NULL);
        g_hash_table_insert(hub->ratings->ladders, key_of(rules), ladder);
    }
    return ladder;
}

static Rating *find(const Account *account, const Rules *rules)
{
    for (const GSList *link = account->ratings; link; link = link->next)
        if (rules_equal(&((Rating *)link->data)->stored.rules, rules))
            return link->data;
    return NULL;
}

static Glicko as_of(const Rating *rating, Millis wall)
{
    return rating ? glicko_age(rating->stored.glicko,
                               (double)(wall - rating->stored.played) / (double)DAY_MS)
                  : GLICKO_NEW;
}

static Rating *adopt(Hub *hub, Account *account, const StoredRating *stored)
{
    Rating *rating = g_new(Rating, 1);

    *rating = (Rating){*stored, account, true};
    rating->provisional = glicko_is_provisional(as_of(rating, hub->wall));
    account->ratings = g_slist_append(account->ratings, rating);
    g_tree_insert(ladder_for(hub, &stored->rules), rating, NULL);
    return rating;
}

void ratings_restore(Hub *hub, const Rows *rows)
{
    for (guint i = 0; i < rows->of[ROW_RATING]->len; i++) {
        const StoredRating *stored = &g_array_index(rows->of[ROW_RATING], StoredRating, i);
        Account *account = accounts_get(hub, stored->account);

        if (account && !find(account, &stored->rules))
            adopt(hub, account, stored);
    }
}

void ratings_delete(Hub *hub, Account *account)
{
    for (const GSList *link = account->ratings; link; link = link->next) {
        journal_delete(hub->journal, ROW_RATING, link->data);
        g_tree_remove(ladder_for(hub, &((Rating *)link->data)->stored.rules), link->data);
    }
    g_clear_pointer(&account->ratings, g_slist_free);
}

Glicko ratings_current(const Hub *hub, const Account *account, const Rules *rules)
{
    return as_of(account ? find(account, rules) : NULL, hub->wall);
}

bool ratings_has_room(const Account *account, const Rules *rules)
{
    return find(account, rules) || g_slist_length(account->ratings) < RATINGS_MAX;
}

void ratings_note_in_seats(const Hub *hub, StoredGame *game)
{
    for (Seat *seat = game->seats; seat < game->seats + 2; seat++) {
        const Glicko glicko =
            ratings_current(hub, accounts_get(hub, seat->account), &game->board->rules);

        seat->rating = (int16_t)lround(glicko.rating);
        seat->provisional = glicko_is_provisional(glicko);
    }
}

static int games_of(const StoredRating *rating)
{
    return rating->wins + rating->draws + rating->losses;
}

/* The trail has the rating after every so many games. That number doubles whenever the trail is
 * full, so it always spans them all. */
static int trail_stride(int games)
{
    int stride = 1;

    while (games / stride >= TRAIL_MAX)
        stride *= 2;
    return stride;
}

static void extend_trail(StoredRating *rating)
{
    const int games = games_of(rating);
    const int stride = trail_stride(games - 1);
    const long shown = lround(rating->glicko.rating);

    if (games % stride != 0)
        return;
    memcpy(rating->trail[games / stride - 1], (uint8_t[]){(uint8_t)(shown >> 8), (uint8_t)shown},
           2);
    for (int i = 0; i < TRAIL_MAX / 2 && trail_stride(games) > stride; i++)
        memcpy(rating->trail[i], rating->trail[2 * i + 1], 2);
}

static void count_result(Hub *hub, Rating *rating, Glicko after, const StoredGame *game, Side side)
{
    GTree *ladder = ladder_for(hub, &rating->stored.rules);
    StoredRating *stored = &rating->stored;

    g_tree_steal(ladder, rating);
    stored->glicko = after;
    rating->provisional = glicko_is_provisional(after);
    g_tree_insert(ladder, rating, NULL);
    stored->played = game->ended;
    stored->wins += game->winner == side;
    stored->draws += game->winner == SIDE_NONE;
    stored->losses += game->winner == side_other(side);
    extend_trail(stored);
    journal_put(hub->journal, ROW_RATING, stored);
}

bool ratings_at_stake(const StoredGame *game)
{
    const GameLog *log = &game->log;
    const Rules *rules = &game->board->rules;

    return game->rated && game_log_has_acted(log, rules, SIDE_X) &&
           game_log_has_acted(log, rules, SIDE_O);
}

static bool counts(const StoredGame *game)
{
    return ratings_at_stake(game) && game->reason != REASON_ABORTED &&
           (game->winner != SIDE_NONE || game->reason != REASON_ABANDONED);
}

void ratings_count_game(Hub *hub, StoredGame *game)
{
    const Rules *rules = &game->board->rules;
    Account *const accounts[] = {accounts_get(hub, game->seats[SIDE_X].account),
                                 accounts_get(hub, game->seats[SIDE_O].account)};
    Rating *ratings[2];

    if (!counts(game) || !accounts[SIDE_X] || !accounts[SIDE_O] ||
        accounts[SIDE_X] == accounts[SIDE_O])
        return;
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        ratings[side] = find(accounts[side], rules);
        if (!ratings[side])
            ratings[side] =
                adopt(hub, accounts[side],
                      &(StoredRating){accounts[side]->stored.serial, *rules, .glicko = GLICKO_NEW});
        game->ended = MAX(game->ended, ratings[side]->stored.played + 1);
    }
    const Glicko before[] = {as_of(ratings[SIDE_X], game->ended),
                             as_of(ratings[SIDE_O], game->ended)};
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        const Glicko after =
            glicko_update(before[side],
                          &(GlickoGame){before[side_other(side)],
                                        game->winner == SIDE_NONE ? 0.5 : game->winner == side},
                          1);

        game->seats[side].rating_change =
            (int16_t)(lround(after.rating) - lround(before[side].rating));
        count_result(hub, ratings[side], after, game, side);
    }
    game->changed_ratings = true;
    hub->stats.rated_games++;
}

static void describe(const Hub *hub, const Rating *rating, RatingRow *row)
{
    const StoredRating *stored = &rating->stored;
    const Glicko now = as_of(rating, hub->wall);
    const int stride = trail_stride(games_of(stored));

    *row = (RatingRow){stored->rules,
                       (int)lround(now.rating),
                       (int)lround(now.deviation),
                       glicko_is_provisional(now),
                       stored->wins,
                       stored->draws,
                       stored->losses,
                       1,
                       {(int)GLICKO_NEW.rating}};
    for (int i = 0; i < games_of(stored) / stride; i++)
        row->trail[row->trail_length++] = stored->trail[i][0] << 8 | stored->trail[i][1];
    if (games_of(stored) % stride != 0)
        row->trail[row->trail_length++] = row->rating;
}

int ratings_list(const Hub *hub, const Account *account, RatingRow rows[RATINGS_MAX])
{
    int count = 0;

    for (const GSList *link = account->ratings; link && count < RATINGS_MAX; link = link->next)
        describe(hub, link->data, &rows[count++]);
    return count;
}

/* Moves a rating that time has made provisional to its new place. Returns the node that now stands
 * where it stood. */
static GTreeNode *demote(GTree *ladder, Rating *rating)
{
    const Rating before = *rating;

    g_tree_steal(ladder, rating);
    rating->provisional = true;
    g_tree_insert(ladder, rating, NULL);
    return g_tree_upper_bound(ladder, &before);
}

int ratings_top(const Hub *hub, const Rules *rules, TopRow rows[TOP_MAX])
{
    GTree *ladder = g_hash_table_lookup(hub->ratings->ladders, key_of(rules));
    int count = 0;

    for (GTreeNode *node = ladder ? g_tree_node_first(ladder) : NULL; node && count < TOP_MAX;) {
        Rating *rating = g_tree_node_key(node);

        if (!rating->provisional && glicko_is_provisional(as_of(rating, hub->wall))) {
            node = demote(ladder, rating);
            continue;
        }
        if (!sanctions_find_account(hub, SANCTION_BAN, rating->stored.account))
            rows[count++] =
                (TopRow){(int)lround(rating->stored.glicko.rating), games_of(&rating->stored),
                         rating->provisional, accounts_person(rating->account)};
        node = g_tree_node_next(node);
    }
    return count;
}
