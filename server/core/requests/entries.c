#include "server/core/requests/entries.h"

#include <string.h>

#include "server/core/base/names.h"
#include "server/core/game/seating.h"
#include "server/core/people/outbox.h"
#include "server/core/requests/seats.h"
#include "server/core/requests/tournaments.h"
#include "server/core/tournaments/calendar.h"
#include "server/core/tournaments/director.h"
#include "server/core/tournaments/fixtures.h"
#include "server/core/tournaments/rounds.h"
#include "server/core/tournaments/table.h"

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

static bool return_to_entry(Call *call, Tournament *tournament, Entrant *entrant,
                            const Token *token)
{
    Hub *hub = call->hub;

    /* A restored session stays in the game that it was busy with. */
    const bool is_called = call->restores && entrant->game && !rounds_can_sit_down(call->peer);

    if (!needs_right_to_entry(call, entrant) || !needs_no_other_entry(call, entrant))
        return false;
    if (seats_yield(call, entrant->peer) ||
        (entrant->game && seats_yield(call, entrant->game->peers[rounds_seat_of(entrant)])))
        return true;
    if (is_called)
        rounds_call(hub, call->peer);
    else if (call->restores && entrant->game)
        seating_leave(hub, call->peer);
    if (entrant->game && !is_called &&
        !seats_return(call, entrant->game, rounds_seat_of(entrant), token))
        return false;
    if (entrant->peer && entrant->peer != call->peer)
        seats_replace(hub, entrant->peer);
    if (tournament_is_live(tournament))
        director_follow(hub, call->peer, tournament, entrant, token);
    if (tournament_is_live(tournament) && !call->restores)
        director_reinstate(hub, entrant);
    if (!entrant->game)
        table_send(hub, tournament, call->peer, DETAIL_BRIEF, token);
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
        const Tournament *tournament = calendar_get(call->hub, game->stored.tournament);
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

bool entries_resume(Call *call, const Token *token)
{
    Side side = SIDE_NONE;
    Game *left_over = game_left_over(call, token, &side);

    if (left_over)
        return finish_game(call, left_over, side, token);
    g_autofree char *id = g_strndup(token->text, ID_LENGTH);
    Tournament *tournament = tournaments_find(call, id, ERROR_BAD_TOKEN);
    Entrant *entrant = tournament ? entrant_with(tournament, token) : NULL;

    return entrant ? return_to_entry(call, tournament, entrant, token)
                   : tournament && call_needs_found(call, LOOKUP_MISSING, ERROR_BAD_TOKEN);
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

static bool needs_place(Call *call, const Tournament *tournament)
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
    return (!tournament->stored.accounts_only || call_needs_login(call)) &&
           (!tournament->stored.rated || call_needs_rating(call, &tournament->stored.rules));
}

/* An account that enters again, as from another device, gets its entry back under a new token. */
static bool renew_entry(Call *call, Tournament *tournament, Entrant *entrant, const Token *token)
{
    if (!needs_right_to_entry(call, entrant) || !needs_no_other_entry(call, entrant) ||
        (entrant->peer != call->peer && !call_needs_to_be_free(call)) ||
        !call_needs_budget(call, 1))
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

bool entries_resume_seat(Call *call, Game *game, Side side)
{
    Tournament *tournament = calendar_get(call->hub, game->stored.tournament);
    Entrant *entrant =
        tournament ? g_hash_table_lookup(tournament->by_digest, &game->stored.seats[side].digest)
                   : NULL;

    if (!entrant)
        return call_needs_found(call, LOOKUP_MISSING, ERROR_NOT_FOUND);
    if (entrant->stored.presence == PRESENCE_REMOVED)
        return finish_game(call, game, side, &(Token){""});
    const Claim claim = seats_claim(call, "", "");
    const Token token = token_for_entrant(tournament->id, &claim);
    return renew_entry(call, tournament, entrant, &token);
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
    Entrant *namesake = tournaments_find_entrant(call->hub, tournament, peer_name(peer));
    if (namesake && peer_account(peer) && namesake->stored.account == peer_account_serial(peer))
        return tournaments_need_live(call, tournament) &&
               renew_entry(call, tournament, namesake, &token);
    if (!needs_no_other_entry(call, NULL) || !needs_place(call, tournament))
        return false;
    if (namesake)
        return fail_with(
            &call->failure, ERROR_NAME_TAKEN,
            peer_account(peer)
                ? N_("a guest has entered as \"%s\"; ask the organiser to remove them")
                : N_("the tournament has an entrant \"%s\" already; take another name first"),
            failure_quote(peer_name(peer)).text);
    const int pairings =
        tournament->stored.system == SYSTEM_ROUND_ROBIN ? (int)tournament->entrants->len : 1;
    if (!call_needs_budget(call, 1 + pairings * tournament->stored.games / FIXTURES_A_GAME))
        return false;
    StoredEntrant stored = {tournament->stored.serial, (int)tournament->entrants->len,
                            .account = peer_account_serial(peer), token_digest(&token),
                            .network = peer->origin->network};
    g_strlcpy(stored.name, stored.account ? NAME_OF_ACCOUNT : peer_name(peer), sizeof stored.name);
    journal_put(call->hub->journal, ROW_ENTRANT, &stored);
    Entrant *entrant = tournament_add_entrant(tournament, &stored);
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

const Handler ENTRY_HANDLERS[] = {
    {"enter", handle_enter, .waits_for_rate = true},
    {"withdraw", .handle = handle_withdraw},
    {0},
};
