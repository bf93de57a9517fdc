#include "server/store/postgres/pq.h"

#include <libpq-fe.h>
#include <string.h>

#include "common/base/error.h"

/* Whatever the database's own settings say. An asynchronous commit would not survive its crash. */
#define PREAMBLE                                                                                   \
    "SET bytea_output = hex; SET extra_float_digits = 3; SET client_min_messages = error; SET "    \
    "jit = off;"                                                                                   \
    "SET default_transaction_isolation = 'read committed'; SET statement_timeout = 0;"             \
    "SELECT set_config('synchronous_commit', 'on', false) WHERE "                                  \
    "current_setting('synchronous_commit') = 'off'"

typedef struct {
    char *sql;
    PqCall call;
    int statement;
    GError *error;
} Query;

typedef enum { PHASE_CLOSED, PHASE_CONNECTING, PHASE_IDLE, PHASE_ASKING } Phase;

struct Pq {
    struct event_base *base;
    char *uri;
    Millis patience;
    PGconn *connection;
    Phase phase;
    struct event *event;
    GQueue queries;
};

typedef struct {
    PGresult *result;
    GPtrArray *decoded;
} Row;

static void on_event(evutil_socket_t fd, short what, void *argument);

/* With a bare / or @ in it, a password would be taken for a port, a host or a name, which errors
 * quote. */
static bool is_sound(const PQconninfoOption *option)
{
    if (!option->val)
        return true;
    if (strcmp(option->keyword, "port") == 0)
        return !option->val[strspn(option->val, G_CSET_DIGITS ",")];
    return (strcmp(option->keyword, "host") != 0 && strcmp(option->keyword, "dbname") != 0) ||
           !strchr(option->val, '@');
}

bool pq_check_uri(const char *uri, GError **error)
{
    PQconninfoOption *options = PQconninfoParse(uri, NULL);
    bool valid = options != NULL;

    for (const PQconninfoOption *option = options; valid && option->keyword; option++)
        valid = is_sound(option);
    PQconninfoFree(options);
    return valid || problem(error, "database must be a URI such as postgresql://USER@HOST/NAME, "
                                   "with any / or @ in a password as %%2F or %%40");
}

Pq *pq_new(struct event_base *base, const char *uri, Millis patience)
{
    Pq *pq = g_new(Pq, 1);

    *pq = (Pq){base, g_strdup(uri), patience, .event = event_new(base, -1, 0, on_event, pq)};
    return pq;
}

static void finish(Query *query)
{
    if (query->call.done)
        query->call.done(query->call.argument, query->error);
    g_clear_error(&query->error);
    g_free(query->sql);
    g_free(query);
}

static void set_error(Query *query, PqError code, const char *message)
{
    if (!query->error)
        g_set_error(&query->error, PQ_ERROR, (int)code, "%.*s", (int)strcspn(message, "\n"),
                    message);
}

static void lose(Pq *pq, const char *cause)
{
    GQueue lost = pq->queries;

    for (const GList *link = lost.head; link; link = link->next) {
        g_clear_error(&((Query *)link->data)->error);
        set_error(link->data, PQ_ERROR_LOST, cause);
    }
    event_del(pq->event);
    g_clear_pointer(&pq->connection, PQfinish);
    pq->phase = PHASE_CLOSED;
    g_queue_init(&pq->queries);
    while (lost.head)
        finish(g_queue_pop_head(&lost));
}

void pq_reset(Pq *pq)
{
    lose(pq, "the connection was given up");
}

void pq_free(Pq *pq)
{
    pq_reset(pq);
    event_free(pq->event);
    g_free(pq->uri);
    g_free(pq);
}

/* The socket can change while it connects. */
static void await(Pq *pq, short what)
{
    const struct timeval patience = {pq->patience / 1000, pq->patience % 1000 * 1000};

    event_del(pq->event);
    event_assign(pq->event, pq->base, PQsocket(pq->connection), what, on_event, pq);
    event_add(pq->event, pq->phase == PHASE_IDLE ? NULL : &patience);
}

static Query *query_new(const char *sql, PqCall call)
{
    return g_memdup2(&(Query){g_strdup(sql), .call = call}, sizeof(Query));
}

static void start_connecting(Pq *pq)
{
    static const char *const keywords[] = {"fallback_application_name", "dbname", "client_encoding",
                                           NULL};

    pq->connection =
        PQconnectStartParams(keywords, (const char *[]){"inarowd", pq->uri, "UTF8", NULL}, 1);
    pq->phase = PHASE_CONNECTING;
    g_queue_push_head(&pq->queries, query_new(PREAMBLE, (PqCall){0}));
    if (PQstatus(pq->connection) == CONNECTION_BAD)
        lose(pq, PQerrorMessage(pq->connection));
    else
        await(pq, EV_WRITE);
}

/* A failure is left for the next event to find. */
static void send_next(Pq *pq)
{
    if (pq->phase == PHASE_IDLE && pq->queries.head) {
        pq->phase = PHASE_ASKING;
        if (!PQsendQuery(pq->connection, ((const Query *)pq->queries.head->data)->sql)) {
            event_active(pq->event, EV_TIMEOUT, 0);
            return;
        }
        PQsetSingleRowMode(pq->connection);
    }
    await(pq, PQflush(pq->connection) == 0 ? EV_READ : EV_READ | EV_WRITE);
}

static void go_on_connecting(Pq *pq)
{
    const PostgresPollingStatusType status = PQconnectPoll(pq->connection);

    if (status == PGRES_POLLING_FAILED) {
        lose(pq, PQerrorMessage(pq->connection));
    } else if (status == PGRES_POLLING_OK) {
        PQsetnonblocking(pq->connection, 1);
        pq->phase = PHASE_IDLE;
        send_next(pq);
    } else {
        await(pq, status == PGRES_POLLING_READING ? EV_READ : EV_WRITE);
    }
}

static Value get_value(void *context, int index, ValueKind kind)
{
    const Row *row = context;
    const char *text = PQgetvalue(row->result, 0, index);
    Value value = {.kind = PQgetisnull(row->result, 0, index) ? VALUE_NULL : kind};

    if (value.kind == VALUE_INTEGER) {
        value.integer = g_ascii_strtoll(text, NULL, 10);
    } else if (value.kind == VALUE_REAL) {
        value.real = g_ascii_strtod(text, NULL);
    } else if (value.kind == VALUE_TEXT) {
        value.bytes = text;
        value.size = strlen(text);
    } else if (value.kind == VALUE_BYTES) {
        g_ptr_array_add(row->decoded, PQunescapeBytea((const unsigned char *)text, &value.size));
        value.bytes = row->decoded->pdata[row->decoded->len - 1];
    }
    return value;
}

static void take_result(Query *query, PGresult *result)
{
    const ExecStatusType status = PQresultStatus(result);
    const char *state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    const char *message = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);

    if (status == PGRES_SINGLE_TUPLE && query->call.row) {
        g_autoptr(GPtrArray) decoded = g_ptr_array_new_with_free_func(PQfreemem);
        query->call.row(query->call.argument, query->statement,
                        &(Cursor){&(Row){result, decoded}, get_value});
    } else if (status == PGRES_FATAL_ERROR) {
        set_error(query, g_strcmp0(state, "22012") == 0 ? PQ_ERROR_FENCED : PQ_ERROR_REFUSED,
                  message ? message : PQresultErrorMessage(result));
    }
    query->statement += status != PGRES_SINGLE_TUPLE;
    PQclear(result);
}

static void receive(Pq *pq)
{
    bool good = PQconsumeInput(pq->connection);

    while (good && pq->phase == PHASE_ASKING && !PQisBusy(pq->connection)) {
        PGresult *result = PQgetResult(pq->connection);

        if (result) {
            take_result(pq->queries.head->data, result);
        } else if ((good = PQstatus(pq->connection) == CONNECTION_OK)) {
            finish(g_queue_pop_head(&pq->queries));
            pq->phase = PHASE_IDLE;
        }
    }
    if (good)
        send_next(pq);
    else
        lose(pq, PQerrorMessage(pq->connection));
}

static void on_event(evutil_socket_t fd G_GNUC_UNUSED, short what, void *argument)
{
    Pq *pq = argument;

    if (pq->phase == PHASE_CLOSED)
        start_connecting(pq);
    else if (what == EV_TIMEOUT)
        lose(pq, "it does not answer");
    else if (pq->phase == PHASE_CONNECTING)
        go_on_connecting(pq);
    else
        receive(pq);
}

void pq_run(Pq *pq, const char *sql, PqCall call)
{
    g_queue_push_tail(&pq->queries, query_new(sql, call));
    if (pq->phase == PHASE_CLOSED)
        event_active(pq->event, EV_TIMEOUT, 0);
    else if (pq->phase == PHASE_IDLE)
        send_next(pq);
}
