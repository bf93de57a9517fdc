#include "tests/bench/tables.h"

#include <stdio.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "common/computer/simple.h"
#include "common/protocol/framing.h"
#include "common/protocol/message.h"
#include "tests/bench/reply.h"
#include "tests/bench/subject.h"
#include "tests/bench/wire.h"

enum { STALL_MS = 20000, EVENTS_MAX = 256, LINE_LENGTH_MAX = 4096 };

typedef struct Table Table;

typedef struct {
    Table *table;
    Side role; /* SIDE_NONE for a watcher */
    Wire wire;
} Client;

struct Table {
    Client *clients;
    Board *board;
    char id[GAME_ID_SIZE];
    int awaited; /* the clients that have yet to see the present position */
    bool starting;
    int64_t sent_at;
    int64_t due;
};

struct Tables {
    Scenario scenario;
    Rules rules;
    int players;
    int epoll;
    Table *all;
    GQueue thinking; /* whose turn it is to move, by `due` */
    Rng rng;
    Counts *counts;
};

G_GNUC_PRINTF(2, 3) static void say(const Client *client, const char *format, ...)
{
    char line[256];
    va_list arguments;

    va_start(arguments, format);
    const int length = g_vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    wire_send(&client->wire, line, (size_t)length);
}

static void start_game(const Tables *tables, Table *table)
{
    while (table->board->ply > 0)
        board_undo(table->board);
    table->awaited = tables->players + tables->scenario.watchers;
    table->starting = true;
    table->id[0] = '\0';
    say(table->clients, "{\"type\":\"play\",\"opponent\":\"%s\",\"rows\":%d,\"cols\":%d}\n",
        tables->scenario.computer ? "computer" : "friend", tables->rules.rows, tables->rules.cols);
}

static void make_move(Tables *tables, Table *table)
{
    Board *board = table->board;
    const Cell cell = simple_random_move(board, &tables->rng);

    table->awaited = tables->players + tables->scenario.watchers;
    table->sent_at = g_get_monotonic_time();
    say(&table->clients[board_turn(board)], "{\"type\":\"move\",\"row\":%d,\"col\":%d}\n",
        rules_row(&board->rules, cell), rules_col(&board->rules, cell));
    board_play(board, cell);
    tables->counts->moves++;
}

static void take_computer_move(const Tables *tables, Board *board, const char *line)
{
    char *rest = NULL;
    const int row = (int)strtol(reply_field(line, "\"last\":["), &rest, 10);
    const Cell cell = rules_cell(&board->rules, row, (int)strtol(rest + 1, NULL, 10));

    if (!board_can_play(board, cell))
        bench_fail("an illegal move in %s", line);
    board_play(board, cell);
    tables->counts->moves++;
}

static void on_seen_by_all(Tables *tables, Table *table)
{
    const int64_t now = g_get_monotonic_time();
    const int32_t latency = (int32_t)(now - table->sent_at);

    if (!table->starting && tables->counts->latencies)
        g_array_append_val(tables->counts->latencies, latency);
    table->starting = false;
    if (table->board->outcome != BOARD_OPEN) {
        tables->counts->games++;
        start_game(tables, table);
        return;
    }
    table->due = now + (int64_t)tables->scenario.think_ms * 1000;
    g_queue_push_tail(&tables->thinking, table);
}

static void on_state(Tables *tables, const Client *client, const char *line)
{
    Table *table = client->table;
    Board *board = table->board;
    const bool computer = tables->scenario.computer;

    if (computer && strtol(reply_field(line, "\"ply\":"), NULL, 10) > board->ply)
        take_computer_move(tables, board, line);
    reply_check_state(line, table->id, board, client->role);
    for (int i = 0; table->starting && client->role == SIDE_X && i < tables->scenario.watchers; i++)
        say(&table->clients[tables->players + i], "{\"type\":\"watch\",\"game\":\"%s\"}\n",
            table->id);
    if (computer && board_turn(board) == SIDE_O && board->outcome == BOARD_OPEN)
        return;
    if (--table->awaited == 0)
        on_seen_by_all(tables, table);
}

static void on_line(Tables *tables, const Client *client, const char *line)
{
    Table *table = client->table;
    const char *type = reply_field(line, "\"type\":\"");
    const bool waiting = g_str_has_prefix(type, "waiting");

    if (g_str_has_prefix(type, "welcome") ||
        (table->starting && strstr(line, "\"event\":\"player\"")))
        return;
    if (!waiting && !g_str_has_prefix(type, "state"))
        bench_fail("unexpected %s", line);
    if (!*table->id) {
        const char *id = reply_field(line, "\"game\":\"");
        g_strlcpy(table->id, id, MIN(strcspn(id, "\"") + 1, sizeof table->id));
    }
    if (waiting)
        say(&table->clients[SIDE_O], "{\"type\":\"join\",\"game\":\"%s\"}\n", table->id);
    else
        on_state(tables, client, line);
}

static void on_readable(Tables *tables, Client *client)
{
    char bytes[LINE_LENGTH_MAX + 1];
    wire_receive(&client->wire);
    for (Frame frame;
         (frame = framer_peek(&client->wire.in, LINE_LENGTH_MAX)).kind == FRAME_LINE;) {
        memcpy(bytes, frame.text, frame.length);
        bytes[frame.length] = '\0';
        framer_take(&client->wire.in, &frame);
        on_line(tables, client, bytes);
    }
}

static void serve(Tables *tables, int wait_ms)
{
    struct epoll_event events[EVENTS_MAX];
    const int count = epoll_wait(tables->epoll, events, EVENTS_MAX, wait_ms);

    if (count == 0 && wait_ms == STALL_MS)
        bench_fail("the server has stalled");
    for (int i = 0; i < count; i++)
        on_readable(tables, events[i].data.ptr);
}

static void connect_client(const Tables *tables, Client *client, uint16_t port)
{
    wire_connect(&client->wire, port, tables->scenario.websocket);
    epoll_ctl(tables->epoll, EPOLL_CTL_ADD, client->wire.fd,
              &(struct epoll_event){EPOLLIN, {.ptr = client}});
}

/* Those who think should not all be done at once. */
static void stagger(const Tables *tables)
{
    const int64_t apart = (int64_t)tables->scenario.think_ms * 1000 / tables->scenario.games;
    int64_t due = g_get_monotonic_time();

    for (const GList *link = tables->thinking.head; link; link = link->next, due += apart)
        ((Table *)link->data)->due = due;
}

void tables_settle(Tables *tables)
{
    Counts uncounted = {0};

    tables->counts = &uncounted;
    while ((int)tables->thinking.length < tables->scenario.games)
        serve(tables, STALL_MS);
    tables->counts = NULL;
}

Tables *tables_open(const Scenario *scenario, uint16_t port)
{
    Tables *tables = g_new(Tables, 1);

    *tables = (Tables){
        .scenario = *scenario,
        .rules = {scenario->size, scenario->size, rules_default_k(scenario->size, scenario->size),
                  VARIANT_FREESTYLE},
        .players = scenario->computer ? 1 : 2,
        .epoll = epoll_create1(EPOLL_CLOEXEC),
        .all = g_new0(Table, scenario->games),
    };
    for (Table *table = tables->all; table < tables->all + scenario->games; table++) {
        table->board = board_new(&tables->rules);
        table->clients = g_new(Client, tables->players + scenario->watchers);
        for (int i = 0; i < tables->players + scenario->watchers; i++) {
            table->clients[i] = (Client){table, .role = i < tables->players ? (Side)i : SIDE_NONE};
            connect_client(tables, &table->clients[i], port);
        }
        start_game(tables, table);
        serve(tables, 0);
    }
    tables_settle(tables);
    stagger(tables);
    return tables;
}

void tables_play(Tables *tables, int64_t until, Counts *counts)
{
    tables->counts = counts;
    for (int64_t now; (now = g_get_monotonic_time()) < until;) {
        const Table *next;
        while ((next = g_queue_peek_head(&tables->thinking)) && next->due <= now)
            make_move(tables, g_queue_pop_head(&tables->thinking));
        serve(tables, next ? (int)((next->due - now + 999) / 1000) : STALL_MS);
    }
}

void tables_find_again(Tables *tables, uint16_t port)
{
    close(tables->epoll);
    tables->epoll = epoll_create1(EPOLL_CLOEXEC);
    for (Table *table = tables->all; table < tables->all + tables->scenario.games; table++) {
        Client *client = table->clients;

        close(client->wire.fd);
        *client = (Client){table, .role = SIDE_NONE};
        connect_client(tables, client, port);
        table->awaited = 1;
        say(client, "{\"type\":\"watch\",\"game\":\"%s\"}\n", table->id);
    }
    g_queue_clear(&tables->thinking);
    tables_settle(tables);
}
