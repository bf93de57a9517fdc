#include "server/core/requests/entries.h"

#include <string.h>

#include "server/base/names.h"
#include "server/core/games/audience.h"
#include "server/core/games/seating.h"
#include "server/core/games/storage_share.h"
#include "server/core/peers/send.h"
#include "server/core/requests/seats.h"
#include "server/core/requests/tournaments.h"
#include "server/core/tournaments/director.h"
#include "server/core/tournaments/fixtures.h"
#include "server/core/tournaments/rounds.h"
#include "server/core/tournaments/standings.h"
#include "server/core/tournaments/tournament_registry.h"

/* So many fixtures cost an address as much as a game. */
enum { FIXTURES_A_GAME = 10 };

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

static void tell_of_renaming(Hub *hub, Entrant *entrant)
{
    Peer *peer = entrant->peer;

    if (!entrant->stored.renamed || !peer)
        return;
    g_autofree char *sentence = g_strdup_printf(
        i18n(peer->client.lang,
             "The account that owns your name has entered the tournament, so you now play as %s."),
        phrase_name(entrant->stored.name).text);
    send_message(hub, peer, &(Message){MESSAGE_NOTICE, sentence, .notice = NOTICE_RENAMED});
    entrant->stored.renamed = false;
    journal_put(hub->journal, ROW_ENTRANT, &entrant->stored);
}

/* The seat gets a token of its own. So a client that comes back with its newest token finds this
 * game, and is not put back into the tournament unasked. */
static Token part_seat_from_entry(const Call *call, const Entrant *entrant)
{
    StoredGame *game = &entrant->game->stored;
    const Claim claim = seats_claim(call, "withdraw", game->id);
    const Token token = token_new(game->id, &claim);

    game->seats[rounds_seat_of(entrant)].digest = token_digest(&token);
    journal_note_game(call->hub->journal, game);
    return token;
}

static void take_seat(Call *call, const Entrant *entrant, const Token *token)
{
    StoredGame *game = &entrant->game->stored;
    Seat *seat = &game->seats[rounds_seat_of(entrant)];

    if (!digest_equal(&seat->digest, &entrant->stored.digest)) {
        seat->digest = entrant->stored.digest;
        journal_note_game(call->hub->journal, game);
    }
    seats_take_back(call, entrant->game, rounds_seat_of(entrant), token);
}

static bool return_to_entry(Call *call, Tournament *tournament, Entrant *entrant,
                            const Token *token)
{
    Hub *hub = call->hub;

    /* A restored session stays in the game that it was busy with. */
    const bool is_called = call->restores && entrant->game && !rounds_can_sit_down(call->peer);
    const bool takes_seat = entrant->game && !is_called;

    if (!needs_right_to_entry(call, entrant) || !needs_no_other_entry(call, entrant))
        return false;
    if (seats_yield(call, entrant->peer) ||
        (entrant->game && seats_yield(call, entrant->game->peers[rounds_seat_of(entrant)])))
        return true;
    if (is_called)
        rounds_call(hub, call->peer);
    else if (call->restores && entrant->game)
        seating_leave(hub, call->peer);
    if (takes_seat && !seats_need_return(call, entrant->game, rounds_seat_of(entrant)))
        return false;
    Peer *holder = entrant->peer != call->peer ? entrant->peer : NULL;
    if (holder)
        director_unfollow(hub, holder);
    if (tournament_is_live(tournament))
        director_follow(hub, call->peer, tournament, entrant, token);
    if (takes_seat)
        take_seat(call, entrant, token);
    if (holder && !peer_is_closed(holder))
        seats_replace(hub, holder);
    if (tournament_is_live(tournament) && !call->restores)
        director_reinstate(hub, entrant);
    if (!entrant->game)
        standings_send(hub, tournament, call->peer, DETAIL_BRIEF, token);
    tell_of_renaming(hub, entrant);
    return true;
}

static Entrant *entrant_with(const Tournament *tournament, const Token *token)
{
    const Digest digest = token_digest(token);

    return g_hash_table_lookup(tournament->by_digest, &digest);
}

/* The rated game that an entrant plays to its end after a removal or a cancellation, or NULL. */
static Game *game_left_over(const Call *call, const Token *token, Side *side)
{
    const Digest digest = token_digest(token);
    const Account *account = peer_account(call->peer);

    for (const GSList *link = account ? account->games : NULL; link; link = link->next) {
        Game *game = game_of(link->data);

        *side = stored_game_seat_of(&game->stored, &digest);
        if (*side == SIDE_NONE || !game_is_playing(game))
            continue;
        const Tournament *tournament = tournament_registry_get(call->hub, game->stored.tournament);
        const Entrant *entrant = tournament ? entrant_with(tournament, token) : NULL;
        if (!entrant || entrant->stored.presence == PRESENCE_REMOVED)
            return game;
    }
    return NULL;
}

static bool finish_game(Call *call, Game *game, Side side, const Token *token)
{
    if (!seats_return(call, game, side, token))
        return false;
    if (game->stored.tournament && !peer_is_closed(call->peer))
        tournaments_tell_of_removal(call->hub, call->peer);
    return true;
}

/* One who has withdrawn, and comes back to a game from which they were cut off, has not asked for
 * more games. */
static bool stays_out(const Entrant *entrant)
{
    const Peer *holder = entrant->game ? entrant->game->peers[rounds_seat_of(entrant)] : NULL;

    return entrant->stored.presence == PRESENCE_OUT && entrant->game &&
           (!holder || holder->client.hung_up);
}

static bool return_to_last_game(Call *call, const Entrant *entrant)
{
    if (!seats_need_return(call, entrant->game, rounds_seat_of(entrant)))
        return false;
    const Token token = part_seat_from_entry(call, entrant);
    seats_take_back(call, entrant->game, rounds_seat_of(entrant), &token);
    return true;
}

bool entries_resume(Call *call, const Token *token)
{
    Side side = SIDE_NONE;
    Game *left_over = game_left_over(call, token, &side);

    if (left_over)
        return finish_game(call, left_over, side, token);
    g_autofree char *id = g_strndup(token->text, ID_LENGTH);
    Tournament *tournament = tournaments_find(call, id, ERROR_BAD_TOKEN);
    Entrant *entrant = tournament ? entrant_with(tournament, token) : NULL;

    if (entrant && stays_out(entrant))
        return return_to_last_game(call, entrant);
    return entrant ? return_to_entry(call, tournament, entrant, token)
                   : tournament && require_found(call, LOOKUP_MISSING, ERROR_BAD_TOKEN);
}

/* A guest's removal does not bar the account whose name it used. */
static bool is_barred(const Tournament *tournament, const Peer *peer)
{
    g_autofree char *skeleton = names_skeleton(peer_name(peer));

    for (guint i = 0; i < tournament->barred->len; i++) {
        const StoredEntrant *barred = &g_array_index(tournament->barred, StoredEntrant, i);

        if (barred->account != peer_account_serial(peer))
            continue;
        g_autofree char *name = names_skeleton(barred->name);
        if (barred->account || strcmp(name, skeleton) == 0)
            return true;
    }
    return false;
}

static bool require_place(Call *call, const Tournament *tournament)
{
    const int capacity = fixtures_capacity(tournament);
    int own = 0;

    if (!tournaments_need_live(call, tournament))
        return false;
    if (tournament->stored.stage == STAGE_RUNNING && tournament->stored.system != SYSTEM_ARENA)
        return fail_with(&call->failure, ERROR_NOT_ALLOWED,
                         "that tournament has begun, and takes no more entries");
    if (director_time_is_up(call->hub, tournament))
        return fail_with(&call->failure, ERROR_NOT_ALLOWED, "that tournament has ended");
    if (is_barred(tournament, call->peer))
        return fail_with(&call->failure, ERROR_NOT_ALLOWED,
                         "the organiser has removed you from that tournament");
    if ((int)tournament->entrants->len >= capacity)
        return fail_with(&call->failure, ERROR_GAME_FULL,
                         "that tournament is full, with %d entrants", capacity);
    for (guint i = 0; i < tournament->entrants->len; i++)
        own += peer_is_from(call->peer, &tournament_entrant(tournament, (int)i)->stored.network);
    if (own >= MIN(call->hub->policy.max_per_address, capacity / 2))
        return fail_with(&call->failure, ERROR_RATE_LIMITED,
                         "an address has at most %d entrants in a tournament", own);
    return (!tournament->stored.accounts_only || require_login(call)) &&
           (!tournament->stored.rated || require_rating(call, &tournament->stored.rules));
}

static void set_digest(Hub *hub, Tournament *tournament, Entrant *entrant, Digest digest)
{
    g_hash_table_remove(tournament->by_digest, &entrant->stored.digest);
    entrant->stored.digest = digest;
    g_hash_table_insert(tournament->by_digest, &entrant->stored.digest, entrant);
    journal_put(hub->journal, ROW_ENTRANT, &entrant->stored);
}

/* An account that enters again, as from another device, gets its entry back under a new token. */
static bool renew_entry(Call *call, Tournament *tournament, Entrant *entrant, const Token *token)
{
    if (!needs_right_to_entry(call, entrant) || !needs_no_other_entry(call, entrant) ||
        (entrant->peer != call->peer && call->peer->game != entrant->game &&
         !require_to_be_free(call)) ||
        !require_budget(call, 1))
        return false;
    const Digest old = entrant->stored.digest;
    set_digest(call->hub, tournament, entrant, token_digest(token));
    if (return_to_entry(call, tournament, entrant, token))
        return true;
    set_digest(call->hub, tournament, entrant, old);
    return false;
}

bool entries_resume_seat(Call *call, Game *game, Side side)
{
    Tournament *tournament = tournament_registry_get(call->hub, game->stored.tournament);
    Entrant *entrant = tournament ? rounds_entrant_at(tournament, game, side) : NULL;

    if (!entrant)
        return require_found(call, LOOKUP_MISSING, ERROR_NOT_FOUND);
    if (entrant->stored.presence == PRESENCE_REMOVED)
        return finish_game(call, game, side, &(Token){""});
    if (!entrant_is_in(entrant))
        return return_to_last_game(call, entrant);
    const Claim claim = seats_claim(call, "", "");
    const Token token = token_for_entrant(tournament->id, &claim);
    return renew_entry(call, tournament, entrant, &token);
}

/* No account's name has a space or brackets, so the new name stays the guest's. */
static void rename_guest(Hub *hub, const Tournament *tournament, Entrant *guest)
{
    g_autofree char *stem = g_utf8_substring(
        guest->stored.name, 0, MIN(g_utf8_strlen(guest->stored.name, -1), ACCOUNT_NAME_MAX));
    char name[NAME_SIZE];

    for (int number = 2; number == 2 || tournaments_find_entrant(hub, tournament, name); number++)
        g_snprintf(name, sizeof name, "%s (%d)", stem, number);
    g_strlcpy(guest->stored.name, name, sizeof guest->stored.name);
    guest->stored.renamed = true;
    journal_put(hub->journal, ROW_ENTRANT, &guest->stored);
    if (guest->game) {
        Seat *seat = &guest->game->stored.seats[rounds_seat_of(guest)];

        g_ref_string_release(seat->name);
        seat->name = g_ref_string_new(name);
        journal_note_game(hub->journal, &guest->game->stored);
    }
    tell_of_renaming(hub, guest);
    if (guest->peer)
        standings_send(hub, tournament, guest->peer, DETAIL_BRIEF,
                       &guest->peer->extras->entry_token);
}

static Entrant *add_entrant(const Call *call, Tournament *tournament, const Token *token)
{
    const Peer *peer = call->peer;
    StoredEntrant stored = {tournament->stored.serial, (int)tournament->entrants->len,
                            .account = peer_account_serial(peer), token_digest(token),
                            .network = peer->client.origin->network};

    for (guint i = 0; i < tournament->entrants->len; i++)
        stored.arrival =
            MAX(stored.arrival, tournament_entrant(tournament, (int)i)->stored.arrival + 1);
    g_strlcpy(stored.name, stored.account ? NAME_OF_ACCOUNT : peer_name(peer), sizeof stored.name);
    journal_put(call->hub->journal, ROW_ENTRANT, &stored);
    return tournament_add_entrant(tournament, &stored);
}

/* Charges its address for the rows that a new entrant causes. */
static bool needs_budget_to_enter(Call *call, const Tournament *tournament)
{
    const int pairings =
        tournament->stored.system == SYSTEM_ROUND_ROBIN ? (int)tournament->entrants->len : 1;
    const int fixtures = pairings * tournament->stored.games;

    if (!require_storage(call) || !require_budget(call, 1 + fixtures / FIXTURES_A_GAME))
        return false;
    origins_spend(call->hub->edge, call->peer->client.origin, SHARE_BYTES,
                  (int64_t)(2 + fixtures) * BYTES_A_ROW);
    return true;
}

static bool handle_enter(Call *call)
{
    Tournament *tournament = tournaments_find(call, call->request->tournament, ERROR_NOT_FOUND);
    const Peer *peer = call->peer;

    if (!tournament)
        return false;
    const Claim claim = seats_claim(call, "enter", tournament->id);
    const Token token = token_for_entrant(tournament->id, &claim);
    if (entrant_with(tournament, &token))
        return return_to_entry(call, tournament, entrant_with(tournament, &token), &token);
    /* It has been taken out for not playing, and is still here. */
    if (peer_entrant(peer) && peer_tournament(peer) == tournament &&
        !entrant_is_in(peer_entrant(peer)))
        return renew_entry(call, tournament, peer_entrant(peer), &token);
    Entrant *namesake = tournaments_find_entrant(call->hub, tournament, peer_name(peer));
    if (namesake && peer_account(peer) && namesake->stored.account == peer_account_serial(peer))
        return tournaments_need_live(call, tournament) &&
               renew_entry(call, tournament, namesake, &token);
    if (namesake && !peer_account(peer) && namesake->stored.presence == PRESENCE_OUT)
        return fail_with(&call->failure, ERROR_NAME_TAKEN,
                         "\"%s\" has withdrawn from that tournament; to come back in, use resume "
                         "with that entrant's token",
                         failure_quote(peer_name(peer)).text);
    if (!needs_no_other_entry(call, NULL) || !require_place(call, tournament))
        return false;
    if (namesake && !peer_account(peer))
        return fail_with(&call->failure, ERROR_NAME_TAKEN,
                         "the tournament has an entrant \"%s\" already; take another name first",
                         failure_quote(peer_name(peer)).text);
    if (!needs_budget_to_enter(call, tournament))
        return false;
    if (namesake)
        rename_guest(call->hub, tournament, namesake);
    return return_to_entry(call, tournament, add_entrant(call, tournament, &token), &token);
}

static void confirm_withdrawal(const Call *call)
{
    Peer *peer = call->peer;
    g_autofree char *sentence =
        peer_tournament(peer)->stored.stage == STAGE_OPEN
            ? g_strdup(i18n(peer->client.lang, "You have withdrawn from the tournament."))
            : g_strdup_printf(
                  i18n(peer->client.lang,
                       "You get no further games in the tournament. To come back in: resume %s"),
                  peer->extras->entry_token.text);

    send_message(call->hub, peer, &(Message){.type = MESSAGE_OK, .text = sentence});
}

static bool handle_withdraw(Call *call)
{
    Peer *peer = call->peer;
    Entrant *entrant = peer_entrant(peer);

    if (!entrant)
        return fail_with(&call->failure, ERROR_NO_GAME, "you are in no tournament");
    const bool is_playing = entrant->game && entrant->game->peers[rounds_seat_of(entrant)] == peer;
    confirm_withdrawal(call);
    director_take_out(call->hub, peer_tournament(peer), entrant, PRESENCE_OUT);
    if (!is_playing)
        return true;
    peer->token = part_seat_from_entry(call, entrant);
    peer->owes_token = true;
    peer->shown_token = false;
    audience_send_look(call->hub, peer, EVENT_LOOK);
    return true;
}

const Handler ENTRY_HANDLERS[] = {
    {"enter", handle_enter, .waits_for_rate = true},
    {"withdraw", .handle = handle_withdraw},
    {0},
};
