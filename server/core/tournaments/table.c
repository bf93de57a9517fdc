#include "server/core/tournaments/table.h"

#include "server/core/people/accounts.h"
#include "server/core/people/outbox.h"

enum { BRIEF_ROWS = 64, CROSS_TABLE_MAX = 40, BOARDS_MAX = 24 };

/* A view, and all that it points to. */
typedef struct {
    Message message;
    int *against;
    LiveBoard boards[BOARDS_MAX];
} Picture;

/* In quarters of a point, by number, in a new array. */
static int64_t *count_tiebreaks(const Tournament *tournament)
{
    int64_t *quarters = g_new0(int64_t, tournament->entrants->len + 1);

    for (guint i = 0; i < tournament->fixtures->len; i++) {
        const StoredFixture *fixture = tournament_fixture(tournament, (int)i);
        const bool is_first = fixture->number % tournament->stored.games == 0;

        for (Side side = SIDE_X;
             side <= SIDE_O && fixture->entrants[SIDE_O] != BYE && fixture->outcome < OUTCOME_VOID;
             side++)
            quarters[fixture->entrants[side]] +=
                (int64_t)tournament_entrant(tournament, fixture->entrants[side_other(side)])
                    ->record.half_points *
                (tournament->stored.system == SYSTEM_ROUND_ROBIN
                     ? tournament_half_points(fixture, side)
                     : 2 * is_first);
    }
    return quarters;
}

static gint compare_entrants(gconstpointer a, gconstpointer b, gpointer tiebreaks)
{
    const Entrant *first = *(Entrant *const *)a;
    const Entrant *second = *(Entrant *const *)b;
    const int64_t *quarters = tiebreaks;

    if (first->record.half_points != second->record.half_points)
        return second->record.half_points - first->record.half_points;
    return serial_compare(&quarters[second->stored.number], &quarters[first->stored.number]);
}

static GPtrArray *order_by(const Tournament *tournament, int64_t *tiebreaks)
{
    GPtrArray *order = g_ptr_array_sized_new(tournament->entrants->len);

    g_ptr_array_extend(order, tournament->entrants, NULL, NULL);
    g_ptr_array_sort_with_data(order, compare_entrants, tiebreaks);
    return order;
}

GPtrArray *table_order(const Tournament *tournament)
{
    g_autofree int64_t *tiebreaks = count_tiebreaks(tournament);

    return order_by(tournament, tiebreaks);
}

TournamentView table_terms(const Hub *hub, const Tournament *tournament)
{
    const StoredTournament *stored = &tournament->stored;
    TournamentView view = {
        .system = stored->system,
        .stage = stored->stage,
        .rules = stored->rules,
        .control = stored->control,
        .rated = stored->rated,
        .accounts_only = stored->accounts_only,
        .games = stored->games,
        .round = stored->round,
        .rounds = stored->rounds,
        .rounds_asked = stored->rounds_asked > stored->rounds ? stored->rounds_asked : 0,
        .start_ms = stored->stage == STAGE_OPEN && stored->starts != MILLIS_NEVER
                        ? MAX(stored->starts - hub->wall, 0)
                        : MILLIS_NEVER,
        .end_ms = stored->stage == STAGE_RUNNING && stored->system == SYSTEM_ARENA
                      ? MAX(stored->starts + stored->length_ms - hub->wall, 0)
                      : MILLIS_NEVER,
        .entrants = (int)tournament->entrants->len,
    };

    g_strlcpy(view.id, tournament->id, sizeof view.id);
    g_strlcpy(view.title, stored->title, sizeof view.title);
    return view;
}

static void add_cross_table(const Tournament *tournament, const GPtrArray *order, Picture *picture)
{
    const int count = (int)order->len;
    int places[CROSS_TABLE_MAX] = {0};

    picture->against = g_new(int, count *count + 1);
    for (int i = 0; i < count * count; i++)
        picture->against[i] = NEVER_MET;
    for (int i = 0; i < count; i++) {
        places[((const Entrant *)order->pdata[i])->stored.number] = i;
        picture->message.tournament.standings[i].against = picture->against + i * count;
    }
    for (guint i = 0; i < tournament->fixtures->len; i++) {
        const StoredFixture *fixture = tournament_fixture(tournament, (int)i);

        for (Side side = SIDE_X;
             side <= SIDE_O && fixture->entrants[SIDE_O] != BYE && fixture->outcome < OUTCOME_VOID;
             side++) {
            int *cell = &picture->against[places[fixture->entrants[side]] * count +
                                          places[fixture->entrants[side_other(side)]]];
            *cell = MAX(*cell, 0) + tournament_half_points(fixture, side);
        }
    }
}

static void add_boards(const Hub *hub, const Tournament *tournament, const GPtrArray *order,
                       Picture *picture)
{
    TournamentView *view = &picture->message.tournament;

    view->boards = picture->boards;
    for (guint i = 0; i < order->len && view->board_count < BOARDS_MAX; i++) {
        const Entrant *entrant = order->pdata[i];

        if (!entrant->game || tournament_fixture(tournament, entrant->fixture)->entrants[SIDE_X] !=
                                  entrant->stored.number)
            continue;
        const StoredGame *game = &entrant->game->stored;
        LiveBoard *board = &picture->boards[view->board_count++];
        *board = (LiveBoard){game->id, .marks = game->board->marks, board_last(game->board)};
        for (Side side = SIDE_X; side <= SIDE_O; side++)
            board->names[side] = accounts_name(hub, game->seats[side].account,
                                               game->seats[side].name, &board->identities[side]);
    }
}

static void draw(const Hub *hub, const Tournament *tournament, Detail detail, Picture *picture)
{
    g_autofree int64_t *tiebreaks = count_tiebreaks(tournament);
    g_autoptr(GPtrArray) order = order_by(tournament, tiebreaks);
    TournamentView *view = &picture->message.tournament;

    *picture =
        (Picture){.message = {MESSAGE_TOURNAMENT, .tournament = table_terms(hub, tournament)}};
    view->count = detail == DETAIL_BRIEF ? MIN(view->entrants, BRIEF_ROWS) : view->entrants;
    view->standings = g_new(Standing, view->count + 1);
    for (int i = 0; i < view->count; i++) {
        const Entrant *entrant = order->pdata[i];
        const bool tied =
            i > 0 && compare_entrants(&order->pdata[i - 1], &order->pdata[i], tiebreaks) == 0;
        Standing *row = &view->standings[i];

        *row = (Standing){tied ? row[-1].rank : i + 1,
                          .points = entrant->record.half_points / 2.0,
                          (double)tiebreaks[entrant->stored.number] / 4,
                          entrant->wins,
                          entrant->draws,
                          entrant->losses,
                          !entrant_is_in(entrant),
                          entrant->peer != NULL};
        g_strlcpy(row->name,
                  accounts_name(hub, entrant->stored.account, entrant->stored.name, &row->identity),
                  sizeof row->name);
    }
    if (detail == DETAIL_ALL && view->count <= CROSS_TABLE_MAX)
        add_cross_table(tournament, order, picture);
    if (detail == DETAIL_ALL)
        add_boards(hub, tournament, order, picture);
}

static void picture_clear(Picture *picture)
{
    g_free(picture->message.tournament.standings);
    g_free(picture->against);
}

void table_send(Hub *hub, const Tournament *tournament, Peer *peer, Detail detail,
                const Token *token)
{
    const Digest digest = token ? token_digest(token) : (Digest){0};
    const Entrant *entrant = g_hash_table_lookup(tournament->by_digest, &digest);
    g_autofree char *page = token ? hub->ports.peer.page_url(peer->handle) : NULL;
    Picture picture;
    TournamentView *view = &picture.message.tournament;

    draw(hub, tournament, detail, &picture);
    if (token)
        g_strlcpy(view->token, token->text, sizeof view->token);
    if (entrant)
        g_strlcpy(view->you,
                  accounts_name(hub, entrant->stored.account, entrant->stored.name, &(Identity){0}),
                  sizeof view->you);
    if (page)
        g_snprintf(view->url, sizeof view->url, "%s/t/%s", page, tournament->id);
    outbox_send(hub, peer, &picture.message);
    picture_clear(&picture);
}

void table_announce(Hub *hub, const Tournament *tournament, bool to_entrants)
{
    Picture picture;

    draw(hub, tournament, DETAIL_BRIEF, &picture);
    outbox_begin_message(hub);
    for (const GList *link = tournament->followers.head; link; link = link->next) {
        Peer *peer = link->data;

        if ((to_entrants || !peer_entrant(peer)) &&
            (!peer->congested || !tournament_is_live(tournament)))
            outbox_put_at_own_cost(hub, peer, &picture.message);
    }
    picture_clear(&picture);
}
