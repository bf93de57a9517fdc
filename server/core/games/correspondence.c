#include "server/core/games/correspondence.h"

#include "server/core/accounts/accounts.h"
#include "server/core/peers/send.h"

/* A crash gives back the time since it was last stored. Short turns need that to be little. */
enum { STORE_TIME_EVERY_MS = 60000, FOR_SHORT_TURNS_MS = 500, SHORT_TURN_MS = HOUR_MS };

struct Correspondence {
    Millis offset; /* from the hub's clock to the time for which the server has run */
    Deadline heartbeat;
    int64_t short_turns;   /* the running games that have them */
    GHashTable *addresses; /* from a Prefix to its load */
};

static guint hash_network(gconstpointer network)
{
    return g_str_hash(prefix_text(network).text);
}

static gboolean same_network(gconstpointer a, gconstpointer b)
{
    return prefix_equal(a, b);
}

static void keep_beating(Hub *hub)
{
    Correspondence *all = hub->correspondence;

    if (hub->stats.correspondence > 0)
        deadline_set(hub->deadlines, &all->heartbeat,
                     hub->now + (all->short_turns > 0 ? FOR_SHORT_TURNS_MS : STORE_TIME_EVERY_MS));
}

static void beat(void *hub, Deadline *deadline G_GNUC_UNUSED)
{
    correspondence_store_time(hub);
    keep_beating(hub);
}

Correspondence *correspondence_new(void)
{
    const Correspondence all = {
        .heartbeat.expire = beat,
        .addresses = g_hash_table_new_full(hash_network, same_network, g_free, g_free)};

    return g_memdup2(&all, sizeof all);
}

void correspondence_free(Correspondence *correspondence)
{
    g_hash_table_unref(correspondence->addresses);
    g_free(correspondence);
}

/* A turn may have begun after the time was last stored. */
void correspondence_restore_time(Hub *hub, const Recovered *recovered)
{
    const GArray *rows = recovered->rows.of[ROW_UPTIME];
    Millis served = rows->len > 0 ? g_array_index(rows, StoredUptime, 0).served : 0;

    for (guint i = 0; i < recovered->games->len; i++) {
        const StoredTurn *turn = g_array_index(recovered->games, StoredGame, i).turn;

        served = MAX(served, turn ? turn->began : 0);
    }
    hub->correspondence->offset = served - hub->now;
}

void correspondence_store_time(Hub *hub)
{
    if (hub->stats.correspondence > 0)
        journal_put(hub->journal, ROW_UPTIME,
                    &(StoredUptime){.served = hub->now + hub->correspondence->offset});
}

static void count_for_address(GHashTable *addresses, const Prefix *network, int games, int waits)
{
    CorrespondenceLoad *load = g_hash_table_lookup(addresses, network);

    if (!load) {
        load = g_new0(CorrespondenceLoad, 1);
        g_hash_table_insert(addresses, g_memdup2(network, sizeof *network), load);
    }
    load->games += games;
    load->waits += waits;
    if (load->games == 0)
        g_hash_table_remove(addresses, network);
}

static void count(Hub *hub, const Game *game, int change)
{
    const Prefix *networks = game->stored.turn->networks;

    hub->stats.correspondence += change;
    if (game_is_playing(game) && game->stored.control.turn_ms < SHORT_TURN_MS)
        hub->correspondence->short_turns += change;
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        if (prefix_is_set(&networks[side]) &&
            (side == SIDE_X || !prefix_equal(&networks[SIDE_X], &networks[SIDE_O])))
            count_for_address(hub->correspondence->addresses, &networks[side], change,
                              game_is_playing(game) ? 0 : change);
    keep_beating(hub);
}

void correspondence_enter(Hub *hub, Game *game)
{
    if (!game->stored.turn)
        return;
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        if (game->peers[side] && !prefix_is_set(&game->stored.turn->networks[side]))
            game->stored.turn->networks[side] = game->peers[side]->client.origin->network;
    count(hub, game, 1);
}

void correspondence_restore(Hub *hub, Game *game)
{
    const StoredTurn *turn = game->stored.turn;

    game->changed_at = turn->began - hub->correspondence->offset;
    game->offer = (Offer){turn->offer, turn->offer_by, 0};
    if (game->stored.status == STATUS_WAITING && !game->stored.invitation)
        lobby_enqueue(hub->lobby, &game->stored, &game->wait, turn->wanted_seat);
    count(hub, game, 1);
}

void correspondence_leave(Hub *hub, Game *game)
{
    if (game->stored.turn)
        count(hub, game, -1);
}

void correspondence_note(Hub *hub, Game *game)
{
    StoredTurn *turn = game->stored.turn;

    if (!game_keeps_seats(game))
        return;
    turn->began = game->changed_at + hub->correspondence->offset;
    turn->offer = game->offer.kind;
    turn->offer_by = game->offer.by;
    turn->wanted_seat = game->wait.queue ? game->wait.wanted_seat : SIDE_NONE;
    journal_note_game(hub->journal, &game->stored);
}

void correspondence_note_chat(Hub *hub, Game *game)
{
    if (!game_keeps_seats(game))
        return;
    g_free(game->stored.turn->chat);
    game->stored.turn->chat = chat_log_print(&game_extras(game)->chat_log);
    journal_note_game(hub->journal, &game->stored);
    /* A line that has been seen must not be lost, so it waits for the commit as a move does. */
    hub->harmless_from = G_MAXUINT;
}

void correspondence_call_player(Hub *hub, const Game *game, Serial acted)
{
    const Serial due = game_keeps_seats(game) ? game->stored.seats[game_turn(game)].account : 0;
    const Account *account = due && due != acted ? accounts_get(hub, due) : NULL;

    for (const GList *link = account ? account->peers.head : NULL; link; link = link->next) {
        Message message = {MESSAGE_YOUR_TURN,
                           .your_turn.deadline_ms = game->stored.control.turn_ms};

        g_strlcpy(message.your_turn.game, game->stored.id, sizeof message.your_turn.game);
        if (((const Peer *)link->data)->game != game)
            send_message(hub, link->data, &message);
    }
}

CorrespondenceLoad correspondence_of_address(const Hub *hub, const Origin *origin)
{
    const CorrespondenceLoad *load =
        g_hash_table_lookup(hub->correspondence->addresses, &origin->network);

    return load ? *load : (CorrespondenceLoad){0};
}

/* A challenge to the account is not its own wait. */
CorrespondenceLoad correspondence_of_account(const Peer *peer)
{
    CorrespondenceLoad load = {0};

    for (const GSList *link = peer_account(peer) ? peer_account(peer)->games : NULL; link;
         link = link->next) {
        const Game *game = game_of(link->data);
        const bool hosts = !game_is_playing(game) &&
                           game->stored.seats[game_host(game)].account == peer_account_serial(peer);

        load.games += game->stored.turn && (hosts || game_is_playing(game));
        load.waits += game->stored.turn && hosts;
    }
    return load;
}
