/* The request for a player's own running games. */
#include "server/core/accounts/accounts.h"
#include "server/core/games/registry.h"
#include "server/core/games/snapshot.h"
#include "server/core/peers/send.h"
#include "server/core/requests/call.h"

typedef struct {
    const Game *game;
    OwnSeat seat;
} OwnGame;

static void add(const Hub *hub, GArray *own, const Game *game, Side side, const char *token)
{
    OwnGame row = {game, snapshot_own_seat(hub, game, side)};

    row.seat.token = token;
    g_array_append_val(own, row);
}

/* One account may have both seats of a game that is not rated. That is listed once. */
static void add_accounts_games(const Call *call, GArray *own)
{
    const Account *account = peer_account(call->peer);

    for (const GSList *link = account ? account->games : NULL;
         link && own->len < MINE_MAX - MINE_TOKENS_MAX; link = link->next) {
        const Game *game = game_of(link->data);
        const Seat *seats = game->stored.seats;
        const Side turn = game_turn(game);
        const Side side = seats[turn].name && seats[turn].account == account->stored.serial
                              ? turn
                              : side_other(turn);

        if (seats[side].name && seats[side].account == account->stored.serial)
            add(call->hub, own, game, side, NULL);
    }
}

static void add_guests_game(const Call *call, GArray *own, const char *text)
{
    char series[ID_LENGTH + 1];
    Token token;

    if (!text || !token_read(text, &token))
        return;
    g_strlcpy(series, token.text, sizeof series);
    const Game *game = registry_find_series(call->hub, series);
    const Digest digest = token_digest(&token);
    const Side side = game ? stored_game_seat_of(&game->stored, &digest) : SIDE_NONE;
    if (side != SIDE_NONE && !game->stored.puzzle && !game_has_computer(game, side) &&
        !game->stored.seats[side].account)
        add(call->hub, own, game, side, text);
}

static int by_urgency(const void *a, const void *b)
{
    return own_seat_compare(&((const OwnGame *)a)->seat, &((const OwnGame *)b)->seat);
}

static bool handle_mine(Call *call)
{
    const cJSON *tokens = call->request->tokens;
    g_autoptr(GArray) own = g_array_new(FALSE, FALSE, sizeof(OwnGame));

    if (!tokens && !require_login(call))
        return false;
    if (cJSON_GetArraySize(tokens) > MINE_TOKENS_MAX)
        return fail_with(&call->failure, ERROR_BAD_REQUEST, "mine takes at most %d tokens",
                         MINE_TOKENS_MAX);
    add_accounts_games(call, own);
    for (const cJSON *token = tokens ? tokens->child : NULL; token; token = token->next)
        add_guests_game(call, own, cJSON_GetStringValue(token));
    g_array_sort(own, by_urgency);

    g_autofree Summary *rows = g_new(Summary, own->len + 1);
    g_autofree OwnSeat *seats = g_new(OwnSeat, own->len + 1);
    for (guint i = 0; i < own->len; i++) {
        snapshot_summary(call->hub, g_array_index(own, OwnGame, i).game, &rows[i]);
        seats[i] = g_array_index(own, OwnGame, i).seat;
    }
    send_message(call->hub, call->peer,
                 &(Message){MESSAGE_GAMES, .games = {rows, (int)own->len, .seats = seats}});
    return true;
}

const Handler OWN_GAME_HANDLERS[] = {{"mine", .handle = handle_mine}, {0}};
