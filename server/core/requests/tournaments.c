#include "server/core/requests/tournaments.h"

#include <math.h>
#include <string.h>

#include "common/base/json.h"
#include "server/base/names.h"
#include "server/core/games/storage_share.h"
#include "server/core/peers/send.h"
#include "server/core/requests/seats.h"
#include "server/core/tournaments/director.h"
#include "server/core/tournaments/standings.h"
#include "server/core/tournaments/tournament_registry.h"

enum { LIVE_MAX = 500, LIVE_AN_ADDRESS = 10, LISTED_AN_ADDRESS = 2, OPENING_IN_GAMES = 20 };

Tournament *tournaments_find(Call *call, const char *id, ErrorCode missing)
{
    Tournament *tournament = NULL;
    const Lookup lookup = tournament_registry_look_up(call->hub, call->peer, id, &tournament);

    if (lookup == LOOKUP_MISSING)
        fail_with(&call->failure, missing, "there is no such tournament");
    else
        require_found(call, lookup, missing);
    return lookup == LOOKUP_FOUND ? tournament : NULL;
}

bool tournaments_need_live(Call *call, const Tournament *tournament)
{
    return tournament_is_live(tournament) ||
           fail_with(&call->failure, ERROR_NOT_ALLOWED, "that tournament has ended");
}

Entrant *tournaments_find_entrant(const Hub *hub, const Tournament *tournament, const char *name)
{
    g_autofree char *wanted = names_skeleton(name);

    for (guint i = 0; i < tournament->entrants->len; i++) {
        Entrant *entrant = tournament_entrant(tournament, (int)i);
        g_autofree char *own = names_skeleton(
            accounts_name(hub, entrant->stored.account, entrant->stored.name, &(Identity){0}));

        if (strcmp(own, wanted) == 0)
            return entrant;
    }
    return NULL;
}

static Tournament *find_own(Call *call)
{
    Tournament *tournament = tournaments_find(call, call->request->tournament, ERROR_NOT_FOUND);
    Token token = {""};

    token_read(call->request->token, &token);
    const Digest digest = token_digest(&token);
    if (!tournament || digest_equal(&digest, &tournament->stored.digest))
        return tournament && tournaments_need_live(call, tournament) ? tournament : NULL;
    fail_with(&call->failure, ERROR_BAD_TOKEN, "that is not the organiser's token");
    return NULL;
}

static bool needs_room_for_a_tournament(Call *call)
{
    const GQueue *live = &call->hub->tournaments->live;
    int own = 0;

    for (const GList *link = live->head; link; link = link->next)
        own += peer_is_from(call->peer, &((const Tournament *)link->data)->stored.network);
    if (own >= LIVE_AN_ADDRESS)
        return fail_with(&call->failure, ERROR_RATE_LIMITED,
                         "an address has at most %d tournaments at a time", LIVE_AN_ADDRESS);
    return live->length < LIVE_MAX ? require_budget(call, OPENING_IN_GAMES)
                                   : fail_with(&call->failure, ERROR_SERVER_FULL,
                                               "the server holds at most %d tournaments", LIVE_MAX);
}

/* An entrant stays with its own tournament. */
static void follow(Call *call, Tournament *tournament)
{
    if (!peer_entrant(call->peer) && tournament_is_live(tournament))
        director_follow(call->hub, call->peer, tournament, NULL, NULL);
}

static StoredTournament read_terms(const Call *call)
{
    const Request *request = call->request;
    const Millis wall = call->hub->wall;
    StoredTournament stored = {
        .serial = journal_next_serial(call->hub->journal),
        .system = request->system,
        .rules = request->rules,
        .control = request->control,
        .rated = request->rated,
        .listed = request->listed,
        .accounts_only = request->accounts_only,
        .games = request->games,
        .rounds = request->rounds,
        .rounds_asked = request->rounds,
        .length_ms = (int)ceil(request->minutes * 60000),
        .break_ms = request->break_ms,
        .opened = wall,
        .starts = request_has(request, "start_ms") ? wall + request->start_ms : MILLIS_NEVER,
        .ended = MILLIS_NEVER,
        .network = call->peer->client.origin->network,
    };
    g_autoptr(GString) setups = g_string_new(NULL);
    g_autoptr(cJSON) list = cJSON_Duplicate(request->setups, true);

    if (list && list->child)
        json_print(setups, list);
    g_strlcpy(stored.setups, setups->len < sizeof stored.setups ? setups->str : "",
              sizeof stored.setups);
    g_strlcpy(stored.title, request->title ? request->title : "", sizeof stored.title);
    return stored;
}

/* True if the request had been carried out already, and has its reply now. */
static bool answer_repeat(Call *call, const Claim *claim)
{
    for (const GList *link = call->repeated ? call->hub->tournaments->live.head : NULL; link;
         link = link->next) {
        Tournament *tournament = link->data;
        const Token token = token_new(tournament->id, claim);
        const Digest digest = token_digest(&token);

        if (!digest_equal(&digest, &tournament->stored.digest))
            continue;
        follow(call, tournament);
        standings_send(call->hub, tournament, call->peer, DETAIL_STANDINGS, &token);
        return true;
    }
    return false;
}

static bool handle_organize(Call *call)
{
    Hub *hub = call->hub;
    const Claim claim = seats_claim(call, "organize", "");

    if (answer_repeat(call, &claim))
        return true;
    if ((call->request->listed && !require_voice(call)) || !require_storage(call) ||
        !needs_room_for_a_tournament(call))
        return false;
    const StoredTournament terms = read_terms(call);
    origins_spend(hub->edge, call->peer->client.origin, SHARE_BYTES,
                  BYTES_A_GAME + (int64_t)strlen(terms.setups));
    Tournament *tournament = tournament_registry_add(hub, &terms);
    const Token token = token_new(tournament->id, &claim);
    tournament->stored.digest = token_digest(&token);
    journal_put(hub->journal, ROW_TOURNAMENT, &tournament->stored);
    context_log_kept(hub, "tournament %s: opened at %s", tournament->id,
                     peer_describe(hub, call->peer).text);
    follow(call, tournament);
    director_wake(hub, tournament);
    standings_send(hub, tournament, call->peer, DETAIL_STANDINGS, &token);
    return true;
}

/* The others learn of the start by their games. */
static void tell_of_bye(Hub *hub, const Tournament *tournament)
{
    for (guint i = 0; i < tournament->entrants->len; i++) {
        const Entrant *entrant = tournament_entrant(tournament, (int)i);

        if (entrant->record.had_bye && entrant->peer)
            standings_send(hub, tournament, entrant->peer, DETAIL_BRIEF, NULL);
    }
}

static bool handle_begin(Call *call)
{
    Tournament *tournament = find_own(call);

    if (!tournament)
        return false;
    if (tournament->stored.stage == STAGE_OPEN && !director_can_begin(tournament))
        return fail_with(&call->failure, ERROR_NOT_ALLOWED, "a tournament needs two entrants");
    follow(call, tournament);
    /* So it is safe to repeat. */
    const bool begins = tournament->stored.stage == STAGE_OPEN;
    if (begins)
        director_begin(call->hub, tournament);
    standings_send(call->hub, tournament, call->peer, DETAIL_STANDINGS, NULL);
    if (begins)
        tell_of_bye(call->hub, tournament);
    return true;
}

static bool handle_cancel(Call *call)
{
    Tournament *tournament = find_own(call);

    if (tournament)
        director_cancel(call->hub, tournament, call->peer);
    return tournament != NULL;
}

void tournaments_tell_of_removal(Hub *hub, Peer *peer)
{
    send_message(
        hub, peer,
        &(Message){MESSAGE_NOTICE,
                   i18n(peer->client.lang, "The organiser has removed you from the tournament."),
                   .notice = NOTICE_REMOVED});
}

static bool handle_remove(Call *call)
{
    Tournament *tournament = find_own(call);
    Entrant *entrant =
        tournament ? tournaments_find_entrant(call->hub, tournament, call->request->name) : NULL;

    if (!entrant)
        return tournament &&
               fail_with(&call->failure, ERROR_NOT_FOUND, "the tournament has no entrant \"%s\"",
                         failure_quote(call->request->name).text);
    Peer *removed = entrant->peer;
    if (tournament->stored.stage == STAGE_OPEN)
        tournament_bar(call->hub, tournament, entrant);
    send_sentence(call->hub, call->peer, MESSAGE_OK, N_("Done."));
    director_take_out(call->hub, tournament, entrant, PRESENCE_REMOVED);
    if (removed)
        tournaments_tell_of_removal(call->hub, removed);
    return true;
}

static bool show(Call *call, bool from_now_on)
{
    Tournament *tournament = tournaments_find(call, call->request->tournament, ERROR_NOT_FOUND);

    if (!tournament)
        return false;
    if (from_now_on)
        follow(call, tournament);
    standings_send(call->hub, tournament, call->peer,
                   call->request->detail ? DETAIL_ALL : DETAIL_STANDINGS, NULL);
    return true;
}

static bool handle_standings(Call *call)
{
    return show(call, false);
}

static bool handle_follow(Call *call)
{
    return show(call, true);
}

static int count_from(const StoredTournament *const *tournaments, int count, const Prefix *network)
{
    int own = 0;

    for (int i = 0; i < count && prefix_is_set(network); i++)
        own += prefix_equal(network, &tournaments[i]->network);
    return own;
}

/* The newest, and so few of one address that it cannot push the others off. */
static bool handle_tournaments(Call *call)
{
    g_autofree TournamentView *rows = g_new(TournamentView, LIST_PAGE);
    const StoredTournament *shown[LIST_PAGE];
    const GQueue *live = &call->hub->tournaments->live;
    const int share = live->length > LIST_PAGE ? LISTED_AN_ADDRESS : LIVE_AN_ADDRESS;
    int count = 0;

    for (const GList *link = live->tail; link && count < LIST_PAGE; link = link->prev) {
        const StoredTournament *stored = &((const Tournament *)link->data)->stored;

        if (!stored->listed || count_from(shown, count, &stored->network) >= share)
            continue;
        shown[count] = stored;
        rows[count++] = standings_terms(call->hub, link->data);
    }
    send_message(call->hub, call->peer,
                 &(Message){MESSAGE_TOURNAMENTS, .tournaments = {rows, count}});
    return true;
}

const Handler TOURNAMENT_HANDLERS[] = {
    {"organize", .handle = handle_organize},       {"begin", .handle = handle_begin},
    {"cancel", .handle = handle_cancel},           {"remove", .handle = handle_remove},
    {"standings", .handle = handle_standings},     {"follow", .handle = handle_follow},
    {"tournaments", .handle = handle_tournaments}, {0},
};
