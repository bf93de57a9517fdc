#include "server/core/tournaments/standings.h"

#include "common/tournament/tiebreaks.h"
#include "server/core/accounts/accounts.h"
#include "server/core/peers/send.h"

enum { BRIEF_ROWS = 64, CROSS_TABLE_MAX = 40, BOARDS_MAX = 24 };

/* A view, and all that it points to. */
typedef struct {
    Message message;
    int *against;
    LiveBoard boards[BOARDS_MAX];
} Picture;

/* Brings the entrants' points and tiebreaks up to date, unless they are final. */
static void update_scores(const Tournament *tournament)
{
    const StoredTournament *stored = &tournament->stored;
    const int count = tournament_is_live(tournament) ? (int)tournament->entrants->len : 0;
    g_autofree double *points = g_new0(double, count + 1);

    for (int i = 0; i < count; i++)
        points[i] = tournament_entrant(tournament, i)->stored.points =
            tournament_entrant(tournament, i)->record.half_points / 2.0;
    g_autofree double *tiebreaks =
        count > 0 ? tiebreaks_count(&(ScoreSheet){stored->system, stored->games, stored->round,
                                                  tournament->fixtures, points, count})
                  : NULL;
    for (int i = 0; i < count; i++)
        tournament_entrant(tournament, i)->stored.tiebreak = tiebreaks[i];
}

static gint compare_entrants(gconstpointer a, gconstpointer b)
{
    const StoredEntrant *first = &(*(Entrant *const *)a)->stored;
    const StoredEntrant *second = &(*(Entrant *const *)b)->stored;
    const double lead = first->points != second->points ? first->points - second->points
                                                        : first->tiebreak - second->tiebreak;

    return (lead < 0) - (lead > 0);
}

GPtrArray *standings_order(const Tournament *tournament)
{
    GPtrArray *order = g_ptr_array_sized_new(tournament->entrants->len);

    update_scores(tournament);
    g_ptr_array_extend(order, tournament->entrants, NULL, NULL);
    g_ptr_array_sort(order, compare_entrants);
    return order;
}

void standings_freeze(Hub *hub, Tournament *tournament)
{
    update_scores(tournament);
    for (guint i = 0; i < tournament->entrants->len; i++) {
        StoredEntrant *entrant = &tournament_entrant(tournament, (int)i)->stored;

        entrant->network = (Prefix){0};
        journal_put(hub->journal, ROW_ENTRANT, entrant);
    }
}

TournamentView standings_terms(const Hub *hub, const Tournament *tournament)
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
        .games_total = stored->system == SYSTEM_ROUND_ROBIN && tournament->fixtures->len > 0
                           ? tournament_round_robin_games(tournament)
                           : 0,
        .games_done = tournament->done,
        .records = tournament->records,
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
        const Fixture *fixture = tournament_fixture(tournament, (int)i);

        for (Side side = SIDE_X;
             side <= SIDE_O && fixture->entrants[SIDE_O] != BYE && fixture->outcome < OUTCOME_VOID;
             side++) {
            int *cell = &picture->against[places[fixture->entrants[side]] * count +
                                          places[fixture->entrants[side_other(side)]]];
            *cell = MAX(*cell, 0) + fixture_half_points(fixture, side);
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
    g_autoptr(GPtrArray) order = standings_order(tournament);
    TournamentView *view = &picture->message.tournament;

    *picture =
        (Picture){.message = {MESSAGE_TOURNAMENT, .tournament = standings_terms(hub, tournament)}};
    view->count = detail == DETAIL_BRIEF ? MIN(view->entrants, BRIEF_ROWS) : view->entrants;
    view->standings = g_new(Standing, view->count + 1);
    for (int i = 0; i < view->count; i++) {
        const Entrant *entrant = order->pdata[i];
        const bool tied = i > 0 && compare_entrants(&order->pdata[i - 1], &order->pdata[i]) == 0;
        Standing *row = &view->standings[i];

        *row = (Standing){tied ? row[-1].rank : i + 1, .points = entrant->stored.points,
                          entrant->stored.tiebreak,    entrant->record.wins,
                          entrant->record.draws,       entrant->record.losses,
                          !entrant_is_in(entrant),     entrant->peer != NULL};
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

void standings_send(Hub *hub, const Tournament *tournament, Peer *peer, Detail detail,
                    const Token *token)
{
    const Digest digest = token ? token_digest(token) : (Digest){0};
    const Entrant *entrant = g_hash_table_lookup(tournament->by_digest, &digest);
    g_autofree char *page = token ? hub->ports.peer.page_url(peer->client.handle) : NULL;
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
    send_message(hub, peer, &picture.message);
    picture_clear(&picture);
}

void standings_announce(Hub *hub, const Tournament *tournament, bool to_entrants)
{
    Picture picture;

    draw(hub, tournament, DETAIL_BRIEF, &picture);
    send_begin_broadcast(hub);
    for (const GList *link = tournament->followers.head; link; link = link->next) {
        Peer *peer = link->data;

        if ((to_entrants || !peer_entrant(peer)) &&
            (!peer->client.congested || !tournament_is_live(tournament)))
            send_at_own_cost(hub, peer, &picture.message);
    }
    picture_clear(&picture);
}
