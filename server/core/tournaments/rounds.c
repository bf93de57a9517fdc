#include "server/core/tournaments/rounds.h"

#include "server/core/games/audience.h"
#include "server/core/games/flow.h"
#include "server/core/games/lifetime.h"
#include "server/core/games/registry.h"
#include "server/core/games/seating.h"
#include "server/core/games/storage_share.h"
#include "server/core/games/timers.h"
#include "server/core/peers/send.h"
#include "server/core/tournaments/fixtures.h"

/* So that a large round does not hold up the games that run. */
enum { STARTS_A_PASS = 16, LOOK_AGAIN_MS = 1000 };
/* Games without either player are charged to no address, so only so many run at a time. */
enum { DESERTED_MAX = 24 };

bool rounds_can_sit_down(const Peer *peer)
{
    return peer && (peer->side == SIDE_NONE || !game_is_playing(peer->game) ||
                    game_keeps_seats(peer->game) || !game_has_two_people(peer->game));
}

void rounds_call(Hub *hub, Peer *peer)
{
    send_message(
        hub, peer,
        &(Message){MESSAGE_NOTICE,
                   i18n(peer->client.lang,
                        "Your tournament game has begun. Leave this game to take your seat."),
                   .notice = NOTICE_CALLED});
}

static bool is_ready(const Hub *hub, const Entrant *entrant)
{
    return entrant_is_in(entrant) && !entrant->game && entrant->rested_at <= hub->now;
}

bool rounds_is_free(const Hub *hub, const Tournament *tournament, const Entrant *entrant)
{
    return is_ready(hub, entrant) && entrant->waiting.length == 0 &&
           rounds_can_sit_down(entrant->peer) && fixtures_has_share(tournament, entrant);
}

Side rounds_seat_of(const Entrant *entrant)
{
    return entrant->game->stored.board->swapped ? side_other(entrant->first_seat)
                                                : entrant->first_seat;
}

Entrant *rounds_entrant_at(const Tournament *tournament, const Game *game, Side seat)
{
    for (guint i = 0; i < tournament->entrants->len; i++) {
        Entrant *entrant = tournament_entrant(tournament, (int)i);

        if (entrant->game == game && rounds_seat_of(entrant) == seat)
            return entrant;
    }
    return NULL;
}

/* The last game's opponent need not hear that it has gone on. */
static void sit_down(Hub *hub, const Entrant *entrant)
{
    Peer *peer = entrant->peer;

    if (peer->game && peer->side == SIDE_NONE)
        audience_catch_up(hub, peer);
    if (peer->game && peer->game->stored.tournament && !game_is_playing(peer->game))
        seating_detach(hub, peer);
    seating_leave(hub, peer);
    seating_attach(peer, entrant->game, rounds_seat_of(entrant));
    peer->token = peer->extras->entry_token;
    peer->owes_token = true;
}

static void start_game(Hub *hub, Tournament *tournament, Fixture *fixture)
{
    const StoredTournament *stored = &tournament->stored;
    g_autoptr(Board) setup = fixtures_setup(tournament, fixture);
    Game *game = registry_create(hub, &stored->rules, &stored->control, NULL);

    game->stored.tournament = stored->serial;
    game->stored.rated = stored->rated;
    game->stored.invitation = !stored->listed;
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        Entrant *entrant = tournament_entrant(tournament, fixture->entrants[side]);
        Seat *seat = &game->stored.seats[side];

        seat->name = g_ref_string_new(entrant->stored.name);
        seat->account = entrant->stored.account;
        seat->digest = entrant->stored.digest;
        seat->wanted_opponent = OPPONENT_HUMAN;
        registry_add_account(hub, game, side);
        entrant->game = game;
        entrant->fixture = fixture->number;
        entrant->first_seat = side;
        if (rounds_can_sit_down(entrant->peer))
            sit_down(hub, entrant);
        else if (entrant->peer)
            rounds_call(hub, entrant->peer);
    }
    fixture->game = game->stored.serial;
    journal_put(hub->journal, ROW_FIXTURE, fixture);
    tournament_unqueue(tournament, fixture);
    tournament->running++;
    flow_set_up(hub, game, setup);
    lifetime_open(hub, game);
    flow_start(hub, game);
}

static const Entrant *opponent_in(const Tournament *tournament, const Fixture *fixture,
                                  const Entrant *entrant)
{
    return tournament_entrant(
        tournament, fixture->entrants[fixture->entrants[SIDE_X] == entrant->stored.number]);
}

/* Of any round, so that no one waits for the slowest game of theirs. */
static Fixture *next_for(const Hub *hub, const Tournament *tournament, const Entrant *entrant,
                         bool may_be_deserted)
{
    for (const GList *link = entrant->waiting.head; link; link = link->next) {
        Fixture *fixture = tournament_fixture(tournament, GPOINTER_TO_INT(link->data));
        const Entrant *opponent = opponent_in(tournament, fixture, entrant);

        if (is_ready(hub, opponent) && (entrant->peer || (may_be_deserted && !opponent->peer)))
            return fixture;
    }
    return NULL;
}

static void come_late(Hub *hub, const Entrant *entrant)
{
    sit_down(hub, entrant);
    timers_attend(hub, entrant->game);
    audience_announce_except(hub, entrant->game, EVENT_PLAYER, entrant->peer);
    audience_send_look(hub, entrant->peer, EVENT_START);
}

/* How long until the server, and the entrant's address, can afford a game. If they can now, it is
 * charged. */
static Millis charge(Hub *hub, const Entrant *entrant, const Entrant *opponent)
{
    const Peer *const peers[] = {entrant->peer, opponent->peer};

    if (registry_count_live(hub) >= hub->policy.max_games || storage_is_short(hub))
        return LOOK_AGAIN_MS;
    for (size_t i = 0; i < G_N_ELEMENTS(peers); i++)
        if (peers[i] && storage_wait(hub, peers[i]->client.origin) > 0)
            return LOOK_AGAIN_MS;
    return !entrant->peer || origins_try(hub->edge, entrant->peer->client.origin, SHARE_GAMES)
               ? 0
               : origins_wait(hub->edge, entrant->peer->client.origin, SHARE_GAMES, 1);
}

static int count_deserted(const Tournament *tournament)
{
    int seats = 0;

    for (guint i = 0; i < tournament->entrants->len; i++) {
        const Game *game = tournament_entrant(tournament, (int)i)->game;
        seats += game && game_connected(game) == 0;
    }
    return seats / 2;
}

Millis rounds_start_games(Hub *hub, Tournament *tournament)
{
    Millis next = hub->now + LOOK_AGAIN_MS;
    int started = 0;
    int deserted = count_deserted(tournament);

    for (guint i = 0; i < tournament->entrants->len && started < STARTS_A_PASS; i++) {
        const Entrant *entrant = tournament_entrant(tournament, (int)i);
        Fixture *fixture = is_ready(hub, entrant)
                               ? next_for(hub, tournament, entrant, deserted < DESERTED_MAX)
                               : NULL;
        const Millis wait = fixture
                                ? charge(hub, entrant, opponent_in(tournament, fixture, entrant))
                                : entrant->rested_at - hub->now;

        if (entrant->game && rounds_can_sit_down(entrant->peer) &&
            !entrant->game->peers[rounds_seat_of(entrant)])
            come_late(hub, entrant);
        if (wait > 0) {
            next = MIN(next, hub->now + wait);
        } else if (fixture) {
            start_game(hub, tournament, fixture);
            started++;
            deserted += !entrant->peer;
        }
    }
    return started == STARTS_A_PASS ? hub->now + 1 : next;
}

static int unfinished_of(const Tournament *tournament, const Entrant *entrant)
{
    int round = entrant->game ? tournament_fixture(tournament, entrant->fixture)->round : INT_MAX;

    for (const GList *link = entrant_is_in(entrant) ? entrant->waiting.head : NULL; link;
         link = link->next) {
        const Fixture *fixture = tournament_fixture(tournament, GPOINTER_TO_INT(link->data));
        if (entrant_is_in(opponent_in(tournament, fixture, entrant)))
            return MIN(round, fixture->round);
    }
    return round;
}

int rounds_unfinished(const Tournament *tournament)
{
    int round = INT_MAX;

    for (guint i = 0; i < tournament->entrants->len; i++) {
        const int own = unfinished_of(tournament, tournament_entrant(tournament, (int)i));
        round = MIN(round, own);
    }
    return round == INT_MAX ? 0 : round;
}
