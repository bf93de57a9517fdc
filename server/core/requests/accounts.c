/* The requests that make, enter, change and delete an account. */
#include <sodium.h>
#include <string.h>

#include "server/base/names.h"
#include "server/core/accounts/guesses.h"
#include "server/core/accounts/ratings.h"
#include "server/core/games/challenges.h"
#include "server/core/games/flow.h"
#include "server/core/games/seating.h"
#include "server/core/jobs/jobs.h"
#include "server/core/peers/sanctions.h"
#include "server/core/peers/send.h"
#include "server/core/requests/call.h"
#include "server/core/tournaments/director.h"
#include "server/core/tournaments/tournament_registry.h"

enum { RESET_BYTES = 9 };

/* Who a peer is must not change under a game or an entry. */
static bool needs_no_ties(Call *call)
{
    return require_to_be_free(call) &&
           (!peer_entrant(call->peer) ||
            fail_with(&call->failure, ERROR_ALREADY_PLAYING,
                      "you are in a tournament already; withdraw first"));
}

static bool require_secure_way(Call *call)
{
    const Hub *hub = call->hub;

    return origin_is_trusted(call->peer->client.origin) || hub->policy.plain_passwords ||
           hub->ports.peer.is_secure(call->peer->client.handle) ||
           fail_with(&call->failure, ERROR_NOT_ALLOWED,
                     "this server takes a password only over TLS");
}

/* The name whose password the request gives. */
static const char *guessed_name(const Call *call)
{
    return call->request->name ? call->request->name : peer_name(call->peer);
}

static bool require_tries_left(Call *call)
{
    const Millis wait = guesses_wait(call->hub, call->peer, guessed_name(call));

    if (wait == 0)
        return true;
    call->hub->edge->stats.refusals[REFUSAL_LOGINS]++;
    peer_log(call->hub, call->peer, "%s: refused a login, after too many failures",
             peer_describe(call->hub, call->peer).text);
    return fail_with(&call->failure, ERROR_RATE_LIMITED,
                     "too many logins from your address have failed; try again in %d s",
                     (int)((wait + 999) / 1000));
}

/* The name is not logged, since people type their passwords there. */
static bool fail_login(Call *call)
{
    call->hub->stats.failed_logins++;
    peer_log(call->hub, call->peer, "%s: a login has failed",
             peer_describe(call->hub, call->peer).text);
    return fail_with(&call->failure, ERROR_BAD_LOGIN, "the name, the password or the key is wrong");
}

typedef char Password;

static void wipe(Password *password)
{
    sodium_memzero(password, strlen(password));
    g_free(password);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Password, wipe)

static Password *normalise(const char *password)
{
    return password ? g_utf8_normalize(password, -1, G_NORMALIZE_NFKC) : NULL;
}

static bool needs_good_password(Call *call, const char *password)
{
    g_autoptr(Password) normal = normalise(password);
    const long length = g_utf8_strlen(normal, -1);

    return (length >= PASSWORD_MIN && length <= PASSWORD_MAX) ||
           fail_with(&call->failure, ERROR_BAD_REQUEST, "a password has %d to %d characters",
                     PASSWORD_MIN, PASSWORD_MAX);
}

static void start_hashing(Call *call, const char *password, const char *hash,
                          const char *new_password)
{
    g_autoptr(Password) old = normalise(password);
    g_autoptr(Password) fresh = normalise(new_password);

    const Millis wait =
        origins_wait(call->hub->edge, call->peer->client.origin, SHARE_PASSWORDS, 1);

    if (wait > 0) {
        call_wait(call, wait);
    } else if (require_room_for_a_job(call, JOB_PASSWORD)) {
        origins_spend(call->hub->edge, call->peer->client.origin, SHARE_PASSWORDS, 1);
        if (password)
            guesses_count(call->hub, call->peer, guessed_name(call));
        jobs_start_check(call->hub, call->peer, (PasswordCheck){old, hash, fresh});
    }
}

/* Checks the password against the account, which may be NULL, and hashes the new one. Fails as a
 * handler does. */
static const Job *check_passwords(Call *call, const Account *account, const char *password,
                                  const char *new_password)
{
    const Job *check = jobs_find(call->peer);
    const char *hash = account ? account->stored.password_hash : NULL;

    if (!check) {
        if (require_secure_way(call) && (!password || require_tries_left(call)))
            start_hashing(call, password, hash, new_password);
    } else if (check->result.failed) {
        fail_with(&call->failure, ERROR_SERVER_FULL,
                  "the server is too busy for that request just now; try again soon");
    } else if (password && (!check->result.matches || g_strcmp0(hash, check->hash) != 0)) {
        /* The account's password may have changed meanwhile. */
        fail_login(call);
    } else {
        if (password)
            guesses_refund(call->hub, call->peer, guessed_name(call));
        return check;
    }
    return NULL;
}

static void send_login(Call *call)
{
    const Account *account = peer_account(call->peer);
    g_autofree GameId *games = g_new(GameId, g_slist_length(account->games));
    Message message = {MESSAGE_ACCOUNT, .account = {accounts_person(account), .games = games}};

    g_strlcpy(message.account.key, call->peer->extras->key, sizeof message.account.key);
    for (const GSList *link = account->games; link; link = link->next) {
        const StoredGame *game = link->data;
        if (game->status == STATUS_PLAYING)
            g_strlcpy(games[message.account.game_count++].id, game->id, GAME_ID_SIZE);
    }
    send_message(call->hub, call->peer, &message);
}

/* A seat in a finished game must not lead to a rematch under another name. */
static void leave_seat(Call *call)
{
    if (call->peer->side != SIDE_NONE)
        seating_leave(call->hub, call->peer);
}

static bool log_in(Call *call, Account *account, const char *key)
{
    if (sanctions_find_account(call->hub, SANCTION_BAN, account->stored.serial)) {
        seating_dismiss(call->hub, call->peer, BYE_BANNED,
                        i18n(call->peer->client.lang, "The operator has banned your account."));
        return true;
    }
    leave_seat(call);
    if (call->request->bot)
        accounts_mark_bot(call->hub, account);
    accounts_log_in(call->hub, call->peer, account, key);
    call->hub->stats.logins++;
    send_login(call);
    challenges_tell(call->hub, call->peer);
    return true;
}

static bool needs_room_for_an_account(Call *call)
{
    Hub *hub = call->hub;

    if (hub->policy.no_register)
        return fail_with(&call->failure, ERROR_NOT_ALLOWED, "this server takes no new accounts");
    if (hub->stats.accounts < hub->policy.max_accounts &&
        origins_wait(hub->edge, call->peer->client.origin, SHARE_REGISTRATIONS, 1) == 0)
        return true;
    hub->edge->stats.refusals[REFUSAL_REGISTRATIONS]++;
    if (hub->stats.accounts >= hub->policy.max_accounts)
        return fail_with(&call->failure, ERROR_SERVER_FULL, "the server holds at most %d accounts",
                         (int)hub->policy.max_accounts);
    return fail_with(&call->failure, ERROR_RATE_LIMITED,
                     "an address can make %d accounts at once, and then 10 an hour",
                     (int)origins_burst(SHARE_REGISTRATIONS));
}

static bool handle_register(Call *call)
{
    g_autofree char *name = names_clean(call->request->name);

    if (!needs_no_ties(call) || !needs_room_for_an_account(call) || !require_storage(call))
        return false;
    if ((name && !needs_good_password(call, call->request->password)) ||
        !require_free_name(call, name))
        return false;
    const Job *check = check_passwords(call, NULL, NULL, call->request->password);
    if (!check)
        return false;
    origins_spend(call->hub->edge, call->peer->client.origin, SHARE_REGISTRATIONS, 1);
    context_log_kept(call->hub, "account %s: registered, at %s", name,
                     peer_describe(call->hub, call->peer).text);
    return log_in(call, accounts_create(call->hub, name, check->result.new_hash), NULL);
}

static bool handle_login(Call *call)
{
    const Request *request = call->request;
    Account *account = request->key ? accounts_find_by_key(call->hub, request->key)
                                    : accounts_find(call->hub, request->name);

    if (!needs_no_ties(call))
        return false;
    /* No one can guess a key, so a bot that keeps trying an old one must not use up its owner's
     * tries. */
    if (request->key && !account)
        return fail_login(call);
    return (request->key || check_passwords(call, account, request->password, NULL)) &&
           log_in(call, account, request->key);
}

static bool handle_logout(Call *call)
{
    Peer *peer = call->peer;
    Account *account = peer_account(peer);

    if (!require_login(call) || !needs_no_ties(call))
        return false;
    leave_seat(call);
    g_autoptr(Password) key = g_strdup(peer->extras->key);
    accounts_end_key(call->hub, account, key);
    accounts_log_out(call->hub, peer);
    send_sentence(call->hub, peer, MESSAGE_OK, N_("You are a guest again."));
    for (const GList *link = account->peers.head; link;) {
        Peer *other = link->data;

        link = link->next;
        if (strcmp(other->extras->key, key) == 0)
            seating_dismiss(call->hub, other, BYE_LOGGED_OUT,
                            i18n(other->client.lang, "You have been logged out."));
    }
    return true;
}

static void drop_others(Call *call, Account *account)
{
    seating_dismiss_account(call->hub, account, call->peer, BYE_LOGGED_OUT,
                            N_("Your password has been changed. Log in again."));
}

static bool handle_password(Call *call)
{
    const Request *request = call->request;
    Account *account = peer_account(call->peer);
    const Job *check =
        require_login(call) && needs_good_password(call, request->new_password)
            ? check_passwords(call, account, request->password, request->new_password)
            : NULL;

    if (!check)
        return false;
    accounts_set_password(call->hub, account, check->result.new_hash);
    accounts_log_in(call->hub, call->peer, account, NULL);
    send_login(call);
    drop_others(call, account);
    return true;
}

/* Its running games are resigned, so that no one gets out of a loss this way. */
static void end_games(Hub *hub, Account *account)
{
    seating_call_off_all(hub, account);
    while (account->games) {
        Game *game = game_of(account->games->data);

        flow_end(hub, game, REASON_RESIGN,
                 game->stored.seats[SIDE_X].account == account->stored.serial ? SIDE_O : SIDE_X);
    }
}

static void leave_tournaments(Hub *hub, const Account *account)
{
    for (const GList *link = hub->tournaments->live.head; link; link = link->next) {
        Tournament *tournament = link->data;

        for (guint i = tournament->entrants->len; i-- > 0;)
            if (tournament_entrant(tournament, (int)i)->stored.account == account->stored.serial)
                director_take_out(hub, tournament, tournament_entrant(tournament, (int)i),
                                  PRESENCE_REMOVED);
    }
}

static void delete_account(Hub *hub, Account *account)
{
    seating_dismiss_account(hub, account, NULL, BYE_LOGGED_OUT,
                            N_("The account has been deleted."));
    leave_tournaments(hub, account);
    end_games(hub, account);
    for (SanctionKind kind = SANCTION_BAN; kind <= SANCTION_SILENCE; kind++)
        if (sanctions_find_account(hub, kind, account->stored.serial))
            sanctions_lift(hub, &(Sanction){kind, .account = account->stored.serial});
    context_log_kept(hub, "account %s: deleted", account->stored.name);
    ratings_delete(hub, account);
    accounts_delete(hub, account);
}

static bool handle_unregister(Call *call)
{
    Account *account = peer_account(call->peer);

    if (!require_login(call) || !needs_no_ties(call) ||
        !check_passwords(call, account, call->request->password, NULL))
        return false;
    send_sentence(call->hub, call->peer, MESSAGE_OK, N_("The account has been deleted."));
    leave_seat(call);
    accounts_log_out(call->hub, call->peer);
    delete_account(call->hub, account);
    return true;
}

static bool report(const Call *call, const char *text)
{
    send_message(call->hub, call->peer, &(Message){MESSAGE_REPORT, .report = {&text, 1, 1, NULL}});
    return true;
}

static bool handle_reset(Call *call)
{
    Account *account = call_find_account(call, call->request->name);
    uint8_t random[RESET_BYTES];
    char password[2 * RESET_BYTES + 1];

    call->hub->ports.entropy(call->hub->ports.context, random, sizeof random);
    const Job *check =
        account ? check_passwords(call, NULL, NULL,
                                  sodium_bin2hex(password, sizeof password, random, sizeof random))
                : NULL;
    if (!check)
        return false;
    accounts_set_password(call->hub, account, check->result.new_hash);
    drop_others(call, account);
    context_log_kept(call->hub, "operator: reset the password of %s", account->stored.name);
    g_autofree char *text =
        g_strdup_printf("the password of %s is now %s", account->stored.name, check->new_password);
    return report(call, text);
}

static bool handle_delete(Call *call)
{
    Account *account = call_find_account(call, call->request->name);

    if (account)
        delete_account(call->hub, account);
    return account && report(call, "deleted the account");
}

const Handler ACCOUNT_HANDLERS[] = {
    {"register", .handle = handle_register},     {"login", handle_login, .waits_for_rate = true},
    {"logout", .handle = handle_logout},         {"password", .handle = handle_password},
    {"unregister", .handle = handle_unregister}, {"reset-password", .handle = handle_reset},
    {"delete-account", .handle = handle_delete}, {0},
};
