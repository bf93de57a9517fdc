#include "tests/rig/rig.h"

#include <string.h>

#include "common/computer/simple.h"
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
    };
}

static void deliver(void *handle, const char *bytes, size_t length)
{
    const RigClient *client = handle;

    if (!client->rig->deliveries_lost)
        g_string_append_len(client->received, bytes, (gssize)length);
}

static void close_client(void *handle)
{
    ((RigClient *)handle)->peer = NULL;
}

static void set_reading(void *handle, bool reading)
{
    ((RigClient *)handle)->reading = reading;
}

static bool invite_address(void *handle G_GNUC_UNUSED, Form form, InviteAddress *found)
{
    *found = (InviteAddress){{"example.org", ADDRESS_DEFAULT_PORT}, false};
    return form == FORM_TEXT;
}

static const char *describe(void *handle G_GNUC_UNUSED)
{
    return "a client";
}

static void entropy(void *context, uint8_t *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        bytes[i] = (uint8_t)rng_next(&((Rig *)context)->rng);
}

static void search(void *context, Ticket ticket, const Board *board, Millis budget,
                   uint64_t seed G_GNUC_UNUSED)
{
    const RigSearch job = {ticket, board_copy(board), budget};

    g_array_append_val(((Rig *)context)->searches, job);
}

static void cancel(void *context, Ticket ticket)
{
    GArray *searches = ((Rig *)context)->searches;

    for (guint i = 0; i < searches->len; i++)
        if (g_array_index(searches, RigSearch, i).ticket.number == ticket.number)
            g_array_remove_index(searches, i);
}

static void clear_search(gpointer job)
{
    board_free(((RigSearch *)job)->board);
}

static bool save(void *context, const Batch *batch)
{
    const Rig *rig = context;
    const IdAllocator allocator =
        batch->allocator ? *batch->allocator : store_allocator(rig->store);

    /* Whatever the core stores, the store must take back. */
    for (size_t i = 0; i < batch->game_count; i++)
        g_assert(batch->games[i]->withdrawn || validate_game(batch->games[i], &allocator));
    return !rig->writes_fail && store_archive(rig->store).save(rig->store, batch);
}

static Lookup load(void *context, Serial serial, StoredGame *stored)
{
    Store *store = ((Rig *)context)->store;

    return store_archive(store).load(store, serial, stored);
}

static Lookup latest(void *context, Serial series, Serial *serial)
{
    Store *store = ((Rig *)context)->store;

    return store_archive(store).latest(store, series, serial);
}

static void start(Rig *rig)
{
    g_autoptr(GError) error = NULL;
    size_t count = 0;

    rig->store = store_open(rig->uri, &(IdAllocator){.key = {1, 2, 3}}, &error);
    g_assert_no_error(error);
    rig->hub = hub_new(&(HubSetup){
        .policy = rig->policy,
        .ports = {rig, deliver, close_client, set_reading, invite_address, describe, entropy,
                  search, cancel, log_limited_va},
        .archive = {rig, save, load, latest},
        .allocator = store_allocator(rig->store),
        .seed = rng_next(&rig->rng),
        .now = rig->now,
    });
    g_autofree StoredGame *live = store_take_live_games(rig->store, &count);
    for (size_t i = 0; i < count; i++)
        hub_restore(rig->hub, &live[i]);
}

static void stop(Rig *rig)
{
    for (guint i = 0; i < rig->clients->len; i++)
        close_client(rig->clients->pdata[i]);
    g_array_set_size(rig->searches, 0);
    hub_free(rig->hub);
    store_close(rig->store);
}

static void free_client(gpointer client)
{
    g_string_free(((RigClient *)client)->received, TRUE);
    g_free(client);
}

Rig *rig_new(const Policy *policy, const char *dump)
{
    static int made;
    Rig *rig = g_new(Rig, 1);

    *rig = (Rig){
        .policy = *policy,
        .now = {1000, INT64_C(1800000000000)},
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
    return rig;
}

void rig_free(Rig *rig)
{
    stop(rig);
    sqlite3_close(rig->db);
    g_ptr_array_unref(rig->clients);
    g_array_unref(rig->searches);
    g_free(rig->uri);
    g_free(rig);
}

void rig_crash(Rig *rig)
{
    stop(rig);
    rig->now.steady = 1000;
    rig->deliveries_lost = false;
    start(rig);
}

RigClient *rig_connect(Rig *rig, uint8_t address)
{
    RigClient *client = g_new(RigClient, 1);

    *client = (RigClient){.rig = rig, .received = g_string_new(NULL), .reading = true};
    g_ptr_array_add(rig->clients, client);
    client->peer = hub_admit(rig->hub, client, address > 0 ? &(OriginKey){{address}} : NULL);
    return client;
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

void rig_run(Rig *rig)
{
    do
        hub_pass(rig->hub, rig->now);
    while (hub_next_pass(rig->hub) <= rig->now.steady);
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

    hub_search_done(rig->hub, job->ticket, simple_random_move(job->board, &rig->rng));
    g_array_remove_index(rig->searches, index);
}
