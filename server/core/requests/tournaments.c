/* The requests of organisers and entrants. */
#include <math.h>
#include <string.h>

#include "common/base/json.h"
#include "server/core/base/names.h"
#include "server/core/game/seating.h"
#include "server/core/people/outbox.h"
#include "server/core/people/sanctions.h"
#include "server/core/requests/seats.h"
#include "server/core/tournaments/calendar.h"
#include "server/core/tournaments/director.h"
#include "server/core/tournaments/fixtures.h"
#include "server/core/tournaments/rounds.h"
#include "server/core/tournaments/table.h"

enum { LIVE_MAX = 500, LIVE_AN_ADDRESS = 10, OPENING_IN_GAMES = 20, FIXTURES_A_GAME = 10 };

static Tournament *find(Call *call, const char *id, ErrorCode missing)
{
    Tournament *tournament = NULL;
    const Lookup lookup = calendar_look_up(call->hub, call->peer, id, &tournament);

    if (lookup == LOOKUP_MISSING)
        fail_with(&call->failure, missing, "there is no such tournament");
    else
        call_needs_found(call, lookup, missing);
    return lookup == LOOKUP_FOUND ? tournament : NULL;
}

static bool needs_live(Call *call, const Tournament *tournament)
{
    return tournament_is_live(tournament) ||
           fail_with(&call->failure, ERROR_NOT_ALLOWED, "that tournament has ended");
}

static Tournament *find_own(Call *call)
{
    Tournament *tournament = find(call, call->request->tournament, ERROR_NOT_FOUND);
    Token token = {""};

    token_read(call->request->token, &token);
    const Digest digest = token_digest(&token);
    if (!tournament || digest_equal(&digest, &tournament->stored.digest))
        return tournament && needs_live(call, tournament) ? tournament : NULL;
    fail_with(&call->failure, ERROR_BAD_TOKEN, "that is not the organiser's token");
    return NULL;
}

/* Each costs as much as so many games, so it must be the last condition. */
static bool needs_budget(Call *call, int games)
{
    const Millis wait = origins_wait(call->hub, call->peer->origin, SHARE_GAMES, games);

    if (wait == 0)
        origins_spend(call->hub, call->peer->origin, SHARE_GAMES, games);
    return wait == 0 || call_wait(call, wait);
}

static bool is_from(const Peer *peer, const Prefix *network)
{
    return !origin_is_trusted(peer->origin) && prefix_equal(network, &peer->origin->network);
}

static bool needs_room_for_a_tournament(Call *call)
{
    const GQueue *live = &call->hub->tournaments->live;
    int own = 0;

    for (const GList *link = live->head; link; link = link->next)
        own += is_from(call->peer, &((const Tournament *)link->data)->stored.network);
    if (own >= LIVE_AN_ADDRESS)
        return fail_with(&call->failure, ERROR_RATE_LIMITED,
                         "an address has at most %d tournaments at a time", LIVE_AN_ADDRESS);
    return live->length < LIVE_MAX ? needs_budget(call, OPENING_IN_GAMES)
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
        .network = call->peer->origin->network,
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
        table_send(call->hub, tournament, call->peer, DETAIL_STANDINGS, &token);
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
    if ((call->request->listed && !call_needs_voice(call)) || !needs_room_for_a_tournament(call))
        return false;
    const StoredTournament terms = read_terms(call);
    Tournament *tournament = calendar_add(hub, &terms);
    const Token token = token_new(tournament->id, &claim);
    tournament->stored.digest = token_digest(&token);
    journal_put(hub->journal, ROW_TOURNAMENT, &tournament->stored);
    context_log_kept(hub, "tournament %s: opened at %s", tournament->id,
                     peer_describe(hub, call->peer).text);
    follow(call, tournament);
    director_wake(hub, tournament);
    table_send(hub, tournament, call->peer, DETAIL_STANDINGS, &token);
    return true;
}

static Entrant *find_entrant(const Hub *hub, const Tournament *tournament, const char *name)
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

static bool needs_no_other_entry(Call *call, const Entrant *entrant)
{
    return !peer_entrant(call->peer) || peer_entrant(call->peer) == entrant ||
           fail_with(&call->failure, ERROR_ALREADY_PLAYING,
                     "you are in a tournament already; withdraw first");
}

static bool needs_right_to_entry(Call *call, const Entrant *entrant)
{
    if (entrant->stored.presence == PRESENCE_REMOVED)
        return fail_with(&call->failure, ERROR_NOT_ALLOWED,
                         "the organiser has removed you from that tournament");
    return seats_need_account(call, entrant->stored.account);
}

static bool return_to_entry(Call *call, Tournament *tournament, Entrant *entrant,
                            const Token *token)
{
    Hub *hub = call->hub;

    if (!needs_right_to_entry(call, entrant) || !needs_no_other_entry(call, entrant))
        return false;
    if (seats_yield(call, entrant->peer) ||
        (entrant->game && seats_yield(call, entrant->game->peers[rounds_seat_of(entrant)])))
        return true;
    if (entrant->game && !seats_return(call, entrant->game, rounds_seat_of(entrant), token))
        return false;
    if (entrant->peer && entrant->peer != call->peer)
        seats_replace(hub, entrant->peer);
    if (tournament_is_live(tournament))
        director_follow(hub, call->peer, tournament, entrant, token);
    if (!entrant->game)
        table_send(hub, tournament, call->peer, DETAIL_BRIEF, token);
    return true;
}

static Entrant *entrant_with(const Tournament *tournament, const Token *token)
{
    const Digest digest = token_digest(token);

    return g_hash_table_lookup(tournament->by_digest, &digest);
}

bool seats_return_to_tournament(Call *call, const Token *token)
{
    g_autofree char *id = g_strndup(token->text, ID_LENGTH);
    Tournament *tournament = find(call, id, ERROR_BAD_TOKEN);
    Entrant *entrant = tournament ? entrant_with(tournament, token) : NULL;

    return entrant ? return_to_entry(call, tournament, entrant, token)
                   : tournament && call_needs_found(call, LOOKUP_MISSING, ERROR_BAD_TOKEN);
}

static bool needs_place(Call *call, const Tournament *tournament)
{
    const int capacity = fixtures_capacity(tournament);
    g_autofree char *skeleton = names_skeleton(peer_name(call->peer));
    int own = 0;

    if (!needs_live(call, tournament))
        return false;
    if (tournament->stored.stage == STAGE_RUNNING && tournament->stored.system != SYSTEM_ARENA)
        return fail_with(&call->failure, ERROR_NOT_ALLOWED,
                         "that tournament has begun, and takes no more entries");
    if (director_time_is_up(call->hub, tournament))
        return fail_with(&call->failure, ERROR_NOT_ALLOWED, "that tournament has ended");
    if (g_ptr_array_find_with_equal_func(tournament->barred, skeleton, g_str_equal, NULL))
        return fail_with(&call->failure, ERROR_NOT_ALLOWED,
                         "the organiser has removed you from that tournament");
    if ((int)tournament->entrants->len >= capacity)
        return fail_with(&call->failure, ERROR_GAME_FULL,
                         "that tournament is full, with %d entrants", capacity);
    for (guint i = 0; i < tournament->entrants->len; i++)
        own += is_from(call->peer, &tournament_entrant(tournament, (int)i)->network);
    if (own >= MIN(call->hub->policy.max_per_address, capacity / 2))
        return fail_with(&call->failure, ERROR_RATE_LIMITED,
                         "an address has at most %d entrants in a tournament", own);
    return (!tournament->stored.accounts_only || call_needs_login(call)) &&
           (!tournament->stored.rated || call_needs_rating(call, &tournament->stored.rules));
}

/* An account that enters again, as from another device, gets its entry back under a new token. */
static bool renew_entry(Call *call, Tournament *tournament, Entrant *entrant, const Token *token)
{
    if (!needs_right_to_entry(call, entrant) || !needs_no_other_entry(call, entrant) ||
        (entrant->peer != call->peer && !call_needs_to_be_free(call)) || !needs_budget(call, 1))
        return false;
    const Digest digest = token_digest(token);
    if (entrant->game) {
        entrant->game->stored.seats[rounds_seat_of(entrant)].digest = digest;
        journal_note_game(call->hub->journal, &entrant->game->stored);
    }
    g_hash_table_remove(tournament->by_digest, &entrant->stored.digest);
    entrant->stored.digest = digest;
    g_hash_table_insert(tournament->by_digest, &entrant->stored.digest, entrant);
    journal_put(call->hub->journal, ROW_ENTRANT, &entrant->stored);
    return return_to_entry(call, tournament, entrant, token);
}

bool seats_return_to_entry(Call *call, const Game *game, Side side)
{
    Tournament *tournament = calendar_get(call->hub, game->stored.tournament);
    Entrant *entrant =
        tournament ? g_hash_table_lookup(tournament->by_digest, &game->stored.seats[side].digest)
                   : NULL;

    if (!entrant)
        return call_needs_found(call, LOOKUP_MISSING, ERROR_NOT_FOUND);
    const Claim claim = seats_claim(call, "", "");
    const Token token = token_for_entrant(tournament->id, &claim);
    return renew_entry(call, tournament, entrant, &token);
}

static bool handle_enter(Call *call)
{
    Tournament *tournament = find(call, call->request->tournament, ERROR_NOT_FOUND);
    const Peer *peer = call->peer;

    if (!tournament)
        return false;
    const Claim claim = seats_claim(call, "enter", tournament->id);
    const Token token = token_for_entrant(tournament->id, &claim);
    if (entrant_with(tournament, &token))
        return return_to_entry(call, tournament, entrant_with(tournament, &token), &token);
    Entrant *namesake = find_entrant(call->hub, tournament, peer_name(peer));
    if (namesake && peer_account(peer) && namesake->stored.account == peer_account_serial(peer))
        return needs_live(call, tournament) && renew_entry(call, tournament, namesake, &token);
    if (!needs_no_other_entry(call, NULL) || !needs_place(call, tournament))
        return false;
    if (namesake)
        return fail_with(&call->failure, ERROR_NAME_TAKEN,
                         "the tournament has an entrant \"%s\" already; take another name first",
                         failure_quote(peer_name(peer)).text);
    const int fixtures = tournament->stored.system == SYSTEM_ROUND_ROBIN
                             ? (int)tournament->entrants->len * tournament->stored.games
                             : 0;
    if (!needs_budget(call, 1 + fixtures / FIXTURES_A_GAME))
        return false;
    StoredEntrant stored = {tournament->stored.serial, (int)tournament->entrants->len,
                            .account = peer_account_serial(peer), token_digest(&token)};
    g_strlcpy(stored.name, stored.account ? NAME_OF_ACCOUNT : peer_name(peer), sizeof stored.name);
    journal_put(call->hub->journal, ROW_ENTRANT, &stored);
    Entrant *entrant = tournament_add_entrant(tournament, &stored);
    entrant->network = peer->origin->network;
    return return_to_entry(call, tournament, entrant, &token);
}

static bool handle_withdraw(Call *call)
{
    Entrant *entrant = peer_entrant(call->peer);

    if (!entrant)
        return fail_with(&call->failure, ERROR_NO_GAME, "you are in no tournament");
    outbox_send_sentence(call->hub, call->peer, MESSAGE_OK,
                         N_("You have withdrawn from the tournament."));
    director_take_out(call->hub, peer_tournament(call->peer), entrant, PRESENCE_OUT);
    return true;
}

/* The others learn of the start by their games. */
static void tell_of_bye(Hub *hub, const Tournament *tournament)
{
    for (guint i = 0; i < tournament->entrants->len; i++) {
        const Entrant *entrant = tournament_entrant(tournament, (int)i);

        if (entrant->record.had_bye && entrant->peer)
            table_send(hub, tournament, entrant->peer, DETAIL_BRIEF, NULL);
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
    table_send(call->hub, tournament, call->peer, DETAIL_STANDINGS, NULL);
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

static bool handle_remove(Call *call)
{
    Tournament *tournament = find_own(call);
    Entrant *entrant = tournament ? find_entrant(call->hub, tournament, call->request->name) : NULL;

    if (!entrant)
        return tournament &&
               fail_with(&call->failure, ERROR_NOT_FOUND, "the tournament has no entrant \"%s\"",
                         failure_quote(call->request->name).text);
    Peer *removed = entrant->peer;
    if (tournament->stored.stage == STAGE_OPEN && tournament->barred->len < ENTRANTS_MAX)
        g_ptr_array_add(tournament->barred, names_skeleton(call->request->name));
    outbox_send_sentence(call->hub, call->peer, MESSAGE_OK, N_("Done."));
    director_take_out(call->hub, tournament, entrant, PRESENCE_REMOVED);
    if (removed)
        outbox_send(
            call->hub, removed,
            &(Message){MESSAGE_NOTICE,
                       i18n(removed->lang, "The organiser has removed you from the tournament."),
                       .notice = NOTICE_REMOVED});
    return true;
}

static bool show(Call *call, bool from_now_on)
{
    Tournament *tournament = find(call, call->request->tournament, ERROR_NOT_FOUND);

    if (!tournament)
        return false;
    if (from_now_on)
        follow(call, tournament);
    table_send(call->hub, tournament, call->peer,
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

static bool handle_tournaments(Call *call)
{
    g_autofree TournamentView *rows = g_new(TournamentView, LIST_PAGE);
    int count = 0;

    for (const GList *link = call->hub->tournaments->live.tail; link && count < LIST_PAGE;
         link = link->prev)
        if (((const Tournament *)link->data)->stored.listed)
            rows[count++] = table_terms(call->hub, link->data);
    outbox_send(call->hub, call->peer,
                &(Message){MESSAGE_TOURNAMENTS, .tournaments = {rows, count}});
    return true;
}

const Handler TOURNAMENT_HANDLERS[] = {
    {"organize", .handle = handle_organize},       {"enter", handle_enter, .waits_for_rate = true},
    {"withdraw", .handle = handle_withdraw},       {"begin", .handle = handle_begin},
    {"cancel", .handle = handle_cancel},           {"remove", .handle = handle_remove},
    {"standings", .handle = handle_standings},     {"follow", .handle = handle_follow},
    {"tournaments", .handle = handle_tournaments}, {0},
};
