#include "tests/rig/rig.h"

#include <string.h>

#include "common/computer/decide.h"
#include "server/core/base/context.h"
#include "server/core/base/journal.h"
#include "server/core/lobby/lobby.h"
#include "server/edge/origins.h"
#include "server/store/sqlite/sql.h"
#include "server/store/validate.h"
#include "server/system/log.h"

Policy rig_policy(void)
{
    return (Policy){
        .fill_after = 5000,
        .grace = 60000,
        .keep_unattended = 900000,
        .turn_timeout = 600000,
        .idle_timeout = 900000,
        .rate_limit = 100,
        .think = 500,
        .max_connections = 10000,
        .max_games = 200000,
        .max_per_address = 256,
        .max_accounts = 1000000,
    };
}

static void deliver(void *handle, const char *bytes, size_t length)
{
    const RigClient *client = handle;

    if (!client->rig->deliveries_lost || client->rig->nodes)
        g_string_append_len(client->received, bytes, (gssize)length);
}

static bool close_client(void *handle)
{
    ((RigClient *)handle)->peer = NULL;
    return true;
}

static PeerInput peek(void *handle)
{
    return line_reader_peek(&((RigClient *)handle)->reader);
}

static void take(void *handle)
{
    line_reader_take(&((RigClient *)handle)->reader);
}

static bool invite_address(void *handle G_GNUC_UNUSED, Form form, InviteAddress *found)
{
    *found = (InviteAddress){{"example.org", ADDRESS_DEFAULT_PORT}, false};
    return form == FORM_TEXT;
}

static const Endpoint *endpoint(void *handle)
{
    return &((RigClient *)handle)->endpoint;
}

/* Work takes no time here, so an address pays only what the core estimates. */
static int64_t micros(void *context G_GNUC_UNUSED)
{
    return 0;
}

static StoreUsage store_usage(void *context)
{
    const Rig *rig = context;
    StoreUsage usage = store_stats(rig->store)->usage;

    usage.spare_bytes = rig->spare_bytes;
    return usage;
}

static char *page_url(void *handle G_GNUC_UNUSED)
{
    return NULL;
}

static void entropy(void *context, uint8_t *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        bytes[i] = (uint8_t)rng_next(&((Rig *)context)->rng);
}

static bool is_secure(void *handle)
{
    return !((RigClient *)handle)->rig->plain;
}

typedef struct {
    JobResult result;
    Judgement moves[PLIES_MAX];
    BestLines best;
} RigJob;

/* A quick hash stands in for the slow one. */
static PasswordResult hash(const PasswordCheck *check)
{
    g_autofree char *old = g_compute_checksum_for_string(
        G_CHECKSUM_SHA256, check->password ? check->password : "", -1);
    g_autofree char *fresh = g_compute_checksum_for_string(
        G_CHECKSUM_SHA256, check->new_password ? check->new_password : "", -1);
    PasswordResult result = {.matches = g_strcmp0(check->hash, old) == 0};

    g_strlcpy(result.new_hash, fresh, sizeof result.new_hash);
    return result;
}

/* A review finds every move good. */
static void start_job(void *context, const JobOrder *order)
{
    Rig *rig = context;

    if (order->ticket.class == JOB_SEARCH) {
        g_array_append_vals(rig->searches,
                            &(RigSearch){order->ticket, board_copy(order->board),
                                         order->search.budget, order->origin},
                            1);
        return;
    }
    RigJob *job = g_new(RigJob, 1);
    job->result =
        (JobResult){order->ticket, .password = hash(&order->check), job->moves, &job->best};
    job->best = (BestLines){0};
    for (int ply = 0; order->board && ply < order->board->ply; ply++)
        job->moves[ply] = (Judgement){50, (Cell)MAX(order->board->moves[ply], 0), VERDICT_NONE,
                                      .overlooked = TACTIC_NONE};
    g_queue_push_tail(&rig->jobs, job);
}

void rig_finish_job(Rig *rig)
{
    g_autofree RigJob *job = g_queue_pop_head(&rig->jobs);

    hub_job_done(rig->hub, &job->result);
}

static void cancel_job(void *context, uint64_t number)
{
    Rig *rig = context;

    for (guint i = rig->searches->len; i-- > 0;)
        if (g_array_index(rig->searches, RigSearch, i).ticket.number == number)
            g_array_remove_index(rig->searches, i);
    for (guint i = rig->jobs.length; i-- > 0;)
        if (((const RigJob *)g_queue_peek_nth(&rig->jobs, i))->result.ticket.number == number)
            g_free(g_queue_pop_nth(&rig->jobs, i));
}

static void clear_search(gpointer job)
{
    board_free(((RigSearch *)job)->board);
}

/* A read is made when it is asked for, so that its answer can be out of date when it comes. */
typedef struct {
    Batch batch;
    SaveDone *saved; /* NULL for a read */
    GameAnswer answer;
    LoadDone *loaded;
    void *argument;
} StoreCall;

static const StoredGame *copy_game(const StoredGame *game)
{
    StoredGame *copy = g_memdup2(game, sizeof *game);

    copy->room = g_strdup(game->room);
    copy->board = board_is_folded(game->board) ? g_memdup2(game->board, sizeof *game->board)
                                               : board_copy(game->board);
    copy->turn = g_memdup2(game->turn, sizeof *game->turn);
    if (game->turn)
        copy->turn->chat = g_strdup(game->turn->chat);
    copy->log.events = g_memdup2(game->log.events, (size_t)game->log.count * sizeof(GameEvent));
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        if (game->seats[side].name)
            g_ref_string_acquire(game->seats[side].name);
    return copy;
}

/* The core goes on changing what a batch points to. */
static Batch copy_batch(const Batch *batch)
{
    const StoredGame **games = g_new(const StoredGame *, batch->game_count);
    RowChange *changes = g_memdup2(batch->changes, batch->change_count * sizeof *changes);
    Batch copy = *batch;

    for (size_t i = 0; i < batch->game_count; i++)
        games[i] = copy_game(batch->games[i]);
    for (size_t i = 0; i < batch->change_count; i++)
        changes[i].row = g_memdup2(changes[i].row, ROW_SIZES[changes[i].kind]);
    copy.games = games;
    copy.changes = changes;
    copy.events = g_memdup2(batch->events, batch->event_count * sizeof(StoredEvent));
    copy.allocator = g_memdup2(batch->allocator, sizeof(IdAllocator));
    copy.sanctions = batch->sanctions ? g_array_copy((GArray *)batch->sanctions) : NULL;
    return copy;
}

static void clear_batch(const Batch *copy)
{
    for (size_t i = 0; i < copy->game_count; i++) {
        stored_game_clear((StoredGame *)copy->games[i]);
        g_free((StoredGame *)copy->games[i]);
    }
    for (size_t i = 0; i < copy->change_count; i++)
        g_free(copy->changes[i].row);
    g_free((void *)copy->games);
    g_free((void *)copy->changes);
    g_free((void *)copy->events);
    g_free((void *)copy->allocator);
    if (copy->sanctions)
        g_array_unref((GArray *)copy->sanctions);
}

void rig_answer_store(Rig *rig, guint index)
{
    g_autofree StoreCall *call = g_queue_pop_nth(&rig->store_calls, index);

    if (!call->saved)
        call->loaded(call->argument, &call->answer);
    else if (rig->writes_fail)
        call->saved(call->argument, false);
    else
        store_archive(rig->store).save(rig->store, &call->batch, call->saved, call->argument);
    clear_batch(&call->batch);
}

static void queue_call(Rig *rig, const StoreCall *call)
{
    g_queue_push_tail(&rig->store_calls, g_memdup2(call, sizeof *call));
    if (!rig->slow_store)
        rig_answer_store(rig, rig->store_calls.length - 1);
}

static void save(void *context, const Batch *batch, SaveDone *done, void *argument)
{
    Rig *rig = context;

    /* Whatever the core stores, the store must take back. */
    for (size_t i = 0; i < batch->game_count; i++)
        g_assert(batch->games[i]->withdrawn ||
                 validate_game(batch->games[i], journal_allocator(rig->hub->journal)));
    for (size_t i = 0; i < batch->change_count; i++)
        g_assert(validate_row(batch->changes[i].kind, batch->changes[i].row,
                              journal_allocator(rig->hub->journal)));
    queue_call(rig, &(StoreCall){copy_batch(batch), done, .argument = argument});
}

static void keep_answer(void *call, const GameAnswer *answer)
{
    ((StoreCall *)call)->answer = *answer;
}

static void load(void *context, GameQuery query, LoadDone *done, void *argument)
{
    Rig *rig = context;
    StoreCall call = {.loaded = done, .argument = argument};

    store_archive(rig->store).load(rig->store, query, keep_answer, &call);
    queue_call(rig, &call);
}

static void drop_call(gpointer call)
{
    game_answer_clear(&((StoreCall *)call)->answer);
    clear_batch(&((StoreCall *)call)->batch);
    g_free(call);
}

static HubSetup setup_for(Rig *rig)
{
    return (HubSetup){
        .policy = rig->policy,
        .ports = {rig,
                  {peek, take, deliver, close_client, endpoint, is_secure, invite_address,
                   .page_url = page_url},
                  entropy,
                  micros,
                  store_usage,
                  start_job,
                  cancel_job,
                  log_limited_va,
                  .log_kept = log_kept_va},
        .archive = {rig, save, load},
        .seed = rng_next(&rig->rng),
        .now = rig->now,
    };
}

static void start(Rig *rig)
{
    g_autoptr(GError) error = NULL;
    HubSetup setup = setup_for(rig);
    Recovered recovered;

    rig->store =
        store_open(&(StoreSetup){rig->uri, {1, 2, 3}, .wall = rig->now.wall}, &recovered, &error);
    g_assert_no_error(error);
    if (rig->nodes) {
        setup.ports.peer = OWNER_LINK_PORTS;
        setup.policy.max_connections = G_MAXINT32;
    }
    rig->hub = hub_new(&setup);
    hub_open(rig->hub, &recovered, rig->now);
}

static void stop(Rig *rig)
{
    for (guint i = 0; i < rig->clients->len && !rig->nodes; i++)
        close_client(rig->clients->pdata[i]);
    if (rig->nodes)
        nodes_lose_owner(rig->nodes);
    g_array_set_size(rig->searches, 0);
    g_queue_clear_full(&rig->jobs, g_free);
    g_queue_clear_full(&rig->store_calls, drop_call);
    hub_free(rig->hub);
    store_close(rig->store);
}

static void free_client(gpointer client)
{
    g_string_free(((RigClient *)client)->received, TRUE);
    framer_clear(&((RigClient *)client)->reader.framer);
    g_free(client);
}

Rig *rig_new(const Policy *policy, const char *dump)
{
    static int made;
    Rig *rig = g_new(Rig, 1);

    *rig = (Rig){
        .policy = *policy,
        .now = {1000, INT64_C(1800000000000)},
        .spare_bytes = INT64_MAX,
        .clients = g_ptr_array_new_with_free_func(free_client),
        .searches = g_array_new(FALSE, FALSE, sizeof(RigSearch)),
        .uri = g_strdup_printf("file:/rig-%d?vfs=memdb", made++),
    };
    g_array_set_clear_func(rig->searches, clear_search);
    log_set_level(LOG_LEVEL_ERROR);
    sqlite3_config(SQLITE_CONFIG_URI, 1);
    if (sqlite3_open_v2(rig->uri, &rig->db,
                        SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI,
                        NULL) != SQLITE_OK ||
        (dump && !sql_execute(rig->db, dump)))
        g_error("%s", sqlite3_errmsg(rig->db));
    start(rig);
    rig_run(rig);
    return rig;
}

void rig_free(Rig *rig)
{
    stop(rig);
    g_clear_pointer(&rig->nodes, nodes_free);
    sqlite3_close(rig->db);
    g_ptr_array_unref(rig->clients);
    g_array_unref(rig->searches);
    g_free(rig->uri);
    g_free(rig);
}

void rig_add_nodes(Rig *rig)
{
    rig->nodes = nodes_new((HubSetup[]){setup_for(rig)});
    rig_crash(rig);
}

void rig_crash(Rig *rig)
{
    stop(rig);
    rig->now.steady = rig->nodes ? rig->now.steady : 1000;
    rig->deliveries_lost = false;
    start(rig);
}

RigClient *rig_connect_as(Rig *rig, uint8_t address, Role role)
{
    RigClient *client = g_new(RigClient, 1);
    const struct sockaddr_in from = {.sin_family = AF_INET,
                                     .sin_addr = {htonl(10U << 24 | address)}};

    *client =
        (RigClient){.rig = rig,
                    rig->nodes ? relay_edge(rig->nodes->nodes[rng_below(&rig->rng, NODES)].relay)
                               : hub_edge(rig->hub),
                    .received = g_string_new(NULL),
                    .endpoint = endpoint_from((const struct sockaddr *)&from)};
    g_ptr_array_add(rig->clients, client);
    client->peer =
        edge_connect(client->edge, &(Arrival){client, role, address == 0, .ready = true});
    return client;
}

RigClient *rig_connect(Rig *rig, uint8_t address)
{
    return rig_connect_as(rig, address, ROLE_PLAYER);
}

void rig_send(RigClient *client, const char *bytes, size_t length)
{
    framer_feed(&client->reader.framer, bytes, length);
    edge_wake(client->edge, client->peer);
}

void rig_end_input(RigClient *client)
{
    framer_end(&client->reader.framer);
    edge_wake(client->edge, client->peer);
}

void rig_forget(RigClient *client)
{
    g_ptr_array_remove_fast(client->rig->clients, client);
}

char *rig_take_line(RigClient *client)
{
    GString *received = client->received;
    const char *end = memchr(received->str, '\n', received->len);
    char *line = end ? g_strndup(received->str, (size_t)(end - received->str)) : NULL;

    if (end)
        g_string_erase(received, 0, end + 1 - received->str);
    return line;
}

void rig_pass(Rig *rig)
{
    if (rig->nodes)
        nodes_send(rig->nodes, rig->hub, rig->now);
    hub_pass(rig->hub, rig->now);
    if (rig->nodes && !rig->deliveries_lost)
        nodes_receive(rig->nodes, rig->now);
}

void rig_run(Rig *rig)
{
    do {
        rig_pass(rig);
        while (!rig->slow_jobs && rig->jobs.length > 0)
            rig_finish_job(rig);
    } while (hub_next_pass(rig->hub) <= rig->now.steady ||
             (rig->nodes && nodes_have_work(rig->nodes)));
}

void rig_advance(Rig *rig, Millis span)
{
    const Millis until = rig->now.steady + span;

    for (rig_run(rig); rig->now.steady < until; rig_run(rig)) {
        const Millis next = hub_next_pass(rig->hub);
        const Millis step = MIN(next, until) - rig->now.steady;
        rig->now = (Moment){rig->now.steady + step, rig->now.wall + step};
    }
}

void rig_finish_search(Rig *rig, guint index)
{
    const RigSearch *job = &g_array_index(rig->searches, RigSearch, index);

    hub_job_done(rig->hub,
                 &(JobResult){job->ticket, .decision = decide_random(job->board, &rig->rng)});
    g_array_remove_index(rig->searches, index);
}

bool rig_is_empty(const Rig *rig)
{
    const Hub *hub = rig->hub;
    const LobbySize lobby = lobby_size(hub->lobby);
    const int64_t *games = hub->stats.games;

    return hub->edge->clients.length == 0 && hub->edge->deadlines->len == 0 &&
           hub->fetches.length == 0 && hub->deadlines->len == 0 &&
           g_hash_table_size(hub->edge->origins->untrusted) == 0 && lobby.rooms == 0 &&
           lobby.queues == 0 && hub->edge->stats.connections == 0 && hub->stats.logged_in == 0 &&
           g_hash_table_size(hub->jobs) == 0 && games[STATUS_WAITING] == 0 &&
           games[STATUS_PLAYING] == 0 && games[STATUS_OVER] == 0;
}
