/* The operator's commands that take a game or a name out of what is stored. */
#include "server/base/names.h"
#include "server/core/accounts/accounts.h"
#include "server/core/games/correspondence.h"
#include "server/core/games/lookup.h"
#include "server/core/games/registry.h"
#include "server/core/games/seating.h"
#include "server/core/peers/send.h"
#include "server/core/requests/answer.h"
#include "server/core/requests/tournaments.h"
#include "server/core/tournaments/tournament_registry.h"

enum { GAMES_A_STEP = 256 };

static bool handle_delete_game(Call *call)
{
    Hub *hub = call->hub;
    Game *game = call_find_started(call);
    const Tournament *tournament =
        game ? tournament_registry_get(hub, game->stored.tournament) : NULL;

    if (!game)
        return false;
    if (game_is_playing(game) || (tournament && tournament_is_live(tournament)))
        return fail_with(&call->failure, ERROR_NOT_ALLOWED,
                         "that game or its tournament is still running; wait, or abort it first");
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        if (game->peers[side])
            seating_detach(hub, game->peers[side]);
    while (game->watchers.head)
        seating_detach(hub, game->watchers.head->data);
    game->stored.withdrawn = game->changed_here = true;
    journal_note_game(hub->journal, &game->stored);
    return answer_done(call, "deleted game %s", game->stored.id);
}

static void rename_in_logs(const Game *game, bool of_guest, const char *name, const char *new_name)
{
    if (!game->extras)
        return;
    chat_log_rename(&game->extras->chat_log, of_guest, name, new_name);
    chat_log_rename(&game->extras->watchers_log, of_guest, name, new_name);
}

static void rename_in_chat(Hub *hub, Game *game, bool of_guest, const char *name,
                           const char *new_name)
{
    registry_wake(hub, game);
    rename_in_logs(game, of_guest, name, new_name);
    if (game->extras)
        correspondence_note_chat(hub, game);
}

/* No two entrants may have one name. */
static bool require_no_other_entrant(Call *call, const Account *account, const char *name)
{
    for (const GList *link = call->hub->tournaments->live.head; link; link = link->next) {
        const Entrant *entrant = tournaments_find_entrant(call->hub, link->data, name);

        if (entrant && entrant->stored.account != account->stored.serial)
            return fail_with(&call->failure, ERROR_NAME_TAKEN,
                             "that name, or one that looks like it, is taken");
    }
    return true;
}

static void tell_of_new_name(Hub *hub, const Account *account)
{
    for (const GList *link = account->peers.head; link; link = link->next) {
        Peer *peer = link->data;
        g_autofree char *text = g_strdup_printf(
            i18n(peer->client.lang,
                 "The operator has renamed your account. From now on, log in as %s."),
            account->stored.name);

        send_message(hub, peer, &(Message){MESSAGE_NOTICE, text, .notice = NOTICE_ANNOUNCEMENT});
    }
}

static bool handle_rename_account(Call *call)
{
    Account *account = call_find_account(call, call->request->target);
    g_autofree char *name = names_clean(call->request->text);

    if (!account ||
        (!(name && accounts_find(call->hub, name) == account) && !require_free_name(call, name)) ||
        !require_no_other_entrant(call, account, name))
        return false;
    g_autofree char *old = g_strdup(account->stored.name);
    accounts_rename(call->hub, account, name);
    for (const GSList *link = account->games; link; link = link->next)
        rename_in_chat(call->hub, game_of(link->data), false, old, name);
    tell_of_new_name(call->hub, account);
    return answer_done(call, "renamed the account %s to %s", old, name);
}

static bool is_guest_named(const Seat *seat, const char *name)
{
    return !seat->account && g_strcmp0(seat->name, name) == 0 &&
           (seat->computer == LEVEL_NONE || seat->replaced_at >= 0);
}

static bool has_guest(const StoredGame *game, const char *name)
{
    return !game->withdrawn && (is_guest_named(&game->seats[SIDE_X], name) ||
                                is_guest_named(&game->seats[SIDE_O], name));
}

static bool erase_in_game(Hub *hub, Game *game, const char *name)
{
    rename_in_logs(game, true, name, NAME_ANONYMOUS);
    if (!has_guest(&game->stored, name))
        return false;
    for (Seat *seat = game->stored.seats; seat <= &game->stored.seats[SIDE_O]; seat++) {
        if (!is_guest_named(seat, name))
            continue;
        g_ref_string_release(seat->name);
        seat->name = g_ref_string_new_intern(NAME_ANONYMOUS);
    }
    rename_in_chat(hub, game, true, name, NAME_ANONYMOUS);
    game->changed_here = true;
    if (!game_is_fleeting(game))
        journal_note_game(hub->journal, &game->stored);
    return true;
}

/* No two entrants may have one name. */
static bool erase_in_entry(Hub *hub, StoredEntrant *entrant, const char *name)
{
    if (entrant->account || strcmp(entrant->name, name) != 0)
        return false;
    g_snprintf(entrant->name, sizeof entrant->name, NAME_ANONYMOUS " %d",
               entrant->number + (entrant->number >= 0));
    journal_put(hub->journal, ROW_ENTRANT, entrant);
    return true;
}

static int erase_in_tournaments(Hub *hub, const GQueue *tournaments, const char *name)
{
    int count = 0;

    for (const GList *link = tournaments->head; link; link = link->next) {
        const Tournament *tournament = link->data;

        for (guint i = 0; i < tournament->entrants->len; i++)
            count += erase_in_entry(hub, &tournament_entrant(tournament, (int)i)->stored, name);
        for (guint i = 0; i < tournament->barred->len; i++)
            count +=
                erase_in_entry(hub, &g_array_index(tournament->barred, StoredEntrant, i), name);
    }
    return count;
}

/* The work is done in steps, each a request of its own, so that games go on in between. The cursor
 * carries all of this from one to the next. */
typedef enum { PHASE_MEMORY, PHASE_GAMES, PHASE_TOURNAMENTS, PHASE_DONE } Phase;

typedef struct {
    Phase phase;
    Serial after;
    int64_t games;
    int64_t entries;
} Erasure;

static void erase_in_memory(Hub *hub, Erasure *erasure, const char *name)
{
    g_autoptr(GPtrArray) games = registry_all_games(hub);

    for (const GList *link = hub->edge->clients.head; link; link = link->next)
        if (g_strcmp0(((Peer *)link->data)->name, name) == 0)
            g_clear_pointer(&((Peer *)link->data)->name, g_ref_string_release);
    for (guint i = 0; i < games->len; i++)
        erasure->games += erase_in_game(hub, games->pdata[i], name);
    erasure->entries += erase_in_tournaments(hub, &hub->tournaments->live, name) +
                        erase_in_tournaments(hub, &hub->tournaments->ended, name);
    erasure->phase++;
}

static bool erase_in_stored_games(Call *call, Erasure *erasure, const char *name)
{
    GameQuery query = {QUERY_GUEST, erasure->after, .limit = GAMES_A_STEP, MILLIS_NEVER};
    const GArray *games = NULL;

    g_strlcpy(query.text, name, sizeof query.text);
    if (!require_found(call, lookup_history(call->hub, call->peer, &query, &games),
                       ERROR_NOT_FOUND))
        return false;
    erasure->after = games->len > 0 ? g_array_index(games, StoredGame, games->len - 1).serial : 0;
    erasure->phase += games->len == 0;
    for (guint i = 0; i < games->len; i++) {
        StoredGame *found = &g_array_index(games, StoredGame, i);

        if (found->board && has_guest(found, name))
            erasure->games += erase_in_game(call->hub, lookup_adopt(call->hub, found), name);
    }
    return true;
}

static bool erase_in_stored_tournament(Call *call, Erasure *erasure, const char *name)
{
    const Rows *rows = NULL;

    if (!require_found(
            call,
            lookup_tournament(call->hub, call->peer, QUERY_NEXT_TOURNAMENT, erasure->after, &rows),
            ERROR_NOT_FOUND))
        return false;
    if (rows->of[ROW_TOURNAMENT]->len == 0) {
        erasure->phase++;
        return true;
    }
    erasure->after = g_array_index(rows->of[ROW_TOURNAMENT], StoredTournament, 0).serial;
    /* Someone may have looked at it since the first step, and the store may lag behind a live one.
     */
    erasure->entries += erase_in_tournaments(call->hub, &call->hub->tournaments->ended, name);
    for (guint i = 0;
         i < rows->of[ROW_ENTRANT]->len && !tournament_registry_get(call->hub, erasure->after); i++)
        erasure->entries += erase_in_entry(
            call->hub, &g_array_index(rows->of[ROW_ENTRANT], StoredEntrant, i), name);
    return true;
}

static Erasure read_cursor(const char *cursor)
{
    g_auto(GStrv) parts = g_strsplit(cursor ? cursor : "", "-", -1);
    int64_t numbers[4] = {0};

    for (size_t i = 0; i < G_N_ELEMENTS(numbers) && parts[i]; i++)
        numbers[i] = (int64_t)MIN(g_ascii_strtoull(parts[i], NULL, 10), INT64_MAX / 2);
    return (Erasure){(Phase)MIN(numbers[0], PHASE_DONE), numbers[1], numbers[2], numbers[3]};
}

static bool handle_erase_name(Call *call)
{
    const char *name = call->request->name;
    Erasure erasure = read_cursor(call->request->after);

    if (erasure.phase == PHASE_MEMORY)
        erase_in_memory(call->hub, &erasure, name);
    else if (!(erasure.phase == PHASE_GAMES ? erase_in_stored_games
                                            : erase_in_stored_tournament)(call, &erasure, name))
        return false;
    if (erasure.phase >= PHASE_DONE && erasure.games + erasure.entries == 0)
        return fail_with(&call->failure, ERROR_NOT_FOUND,
                         "no game or tournament has a guest of exactly that name");
    if (erasure.phase >= PHASE_DONE)
        return answer_done(call,
                           "replaced a guest's name; games: %" G_GINT64_FORMAT
                           ", tournaments: %" G_GINT64_FORMAT,
                           erasure.games, erasure.entries);
    g_autofree char *next =
        g_strdup_printf("%d-%" G_GINT64_FORMAT "-%" G_GINT64_FORMAT "-%" G_GINT64_FORMAT,
                        erasure.phase, erasure.after, erasure.games, erasure.entries);
    send_message(call->hub, call->peer, &(Message){MESSAGE_REPORT, .report = {NULL, 0, 1, next}});
    return true;
}

const Handler ERASING_HANDLERS[] = {
    {"delete-game", .handle = handle_delete_game},
    {"rename-account", .handle = handle_rename_account},
    {"erase-name", .handle = handle_erase_name},
    {0},
};
