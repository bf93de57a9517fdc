#include "server/store/postgres/pq.h"

#include <libpq-fe.h>
#include <string.h>

#include "common/base/error.h"
#include "server/store/postgres/dial.h"

/* Whatever the database's own settings say, now or after a reload of them. An asynchronous commit
 * would not survive its crash. The last two end a backend that waits for a client that has gone. */
static const char SESSION_SETTINGS[] =
    "SELECT set_config(name, value, false) FROM (VALUES ('bytea_output', 'hex'), "
    "('extra_float_digits', '3'), ('client_min_messages', 'error'), ('jit', 'off'), "
    "('default_transaction_isolation', 'read committed'), ('statement_timeout', '0'), "
    "('synchronous_commit', CASE current_setting('synchronous_commit') WHEN 'remote_apply' THEN "
    "'remote_apply' ELSE 'on' END), ('lock_timeout', ($1::bigint * 2)::text), "
    "('client_connection_check_interval', '500')) AS settings (name, value) "
    "WHERE current_setting(name, true) IS NOT NULL";

/* A session that already bears our mark has been lent to another of our connections too, and so
 * would not keep its settings and prepared statements. */
static const char CLAIM_SESSION[] =
    "DO $$ BEGIN IF current_setting('inarow.claimed', true) = 'yes' THEN RAISE 'a pooler shares "
    "its sessions between connections; put the pooler in session mode'; END IF; "
    "PERFORM set_config('inarow.claimed', 'yes', false); END $$";

typedef struct {
    Transaction *transaction;
    PqCall call;
    int statement;    /* whose results come next */
    GQueue preparing; /* for each request that is unanswered, the text that it prepares, or NULL */
    GError *error;
    bool sets_up; /* the connection is of no use if it fails */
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
    GHashTable *prepared; /* on this connection: the statements' names, by their text */
    int last_name;
    DialPlan plan;
    int hosts_tried;
};

typedef struct {
    PGresult *result;
    int number;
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

    *pq = (Pq){base, g_strdup(uri), patience, .event = event_new(base, -1, 0, on_event, pq),
               .prepared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    return pq;
}

static void finish(Query *query)
{
    if (query->call.done)
        query->call.done(query->call.argument, query->error);
    g_clear_error(&query->error);
    g_queue_clear(&query->preparing);
    g_ptr_array_unref(query->transaction);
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
    g_hash_table_remove_all(pq->prepared);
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
    g_hash_table_unref(pq->prepared);
    g_free(pq->uri);
    g_free(pq);
}

/* The socket can change while it connects. */
static void await(Pq *pq, short what)
{
    const Millis wait =
        pq->phase == PHASE_CONNECTING && pq->plan.hosts > 1 ? pq->plan.timeout : pq->patience;
    const struct timeval patience = {wait / 1000, wait % 1000 * 1000};

    event_del(pq->event);
    event_assign(pq->event, pq->base, PQsocket(pq->connection), what, on_event, pq);
    event_add(pq->event, pq->phase == PHASE_IDLE ? NULL : &patience);
}

static Query *query_new(Transaction *transaction, PqCall call)
{
    return g_memdup2(&(Query){transaction, .call = call}, sizeof(Query));
}

static void dial(Pq *pq)
{
    PQfinish(pq->connection);
    pq->connection = dial_start(pq->uri, &pq->plan);
    pq->phase = PHASE_CONNECTING;
    if (PQstatus(pq->connection) == CONNECTION_BAD)
        lose(pq, PQerrorMessage(pq->connection));
    else
        await(pq, EV_WRITE);
}

static void start_connecting(Pq *pq)
{
    Query *query = query_new(transaction_new(), (PqCall){0});

    query->sets_up = true;
    transaction_add(query->transaction, CLAIM_SESSION);
    transaction_add(query->transaction, SESSION_SETTINGS);
    transaction_bind_integer(query->transaction, MIN(pq->patience, G_MAXINT / 2));
    g_queue_push_head(&pq->queries, query);
    pq->hosts_tried = 0;
    dial(pq);
}

static void time_out(Pq *pq)
{
    if (pq->phase == PHASE_CONNECTING)
        dial_pass_over_host();
    if (pq->phase == PHASE_CONNECTING && ++pq->hosts_tried < pq->plan.hosts)
        dial(pq);
    else
        lose(pq, "it does not answer");
}

/* NULL if it cannot be sent. */
static const char *prepare(Pq *pq, Query *query, PqStatement *statement)
{
    char *name = g_hash_table_lookup(pq->prepared, statement->sql);

    if (name)
        return name;
    name = g_strdup_printf("s%d", ++pq->last_name);
    g_hash_table_insert(pq->prepared, g_strdup(statement->sql), name);
    g_queue_push_tail(&query->preparing, statement->sql);
    return PQsendPrepare(pq->connection, name, statement->sql, 0, NULL) ? name : NULL;
}

static bool send_statement(Pq *pq, Query *query, PqStatement *statement)
{
    const int count = (int)statement->parameters->len;
    g_autofree const char **values = g_new0(const char *, count + 1);
    g_autofree int *lengths = g_new0(int, count + 1);
    g_autofree int *binary = g_new0(int, count + 1);
    const char *name = statement->recurs ? prepare(pq, query, statement) : NULL;

    for (int i = 0; i < count; i++) {
        const GByteArray *bytes = statement->parameters->pdata[i];

        values[i] = bytes ? (const char *)bytes->data : NULL;
        lengths[i] = bytes ? (int)bytes->len : 0;
        binary[i] = 1;
    }
    g_queue_push_tail(&query->preparing, NULL);
    return statement->recurs ? name && PQsendQueryPrepared(pq->connection, name, count, values,
                                                           lengths, binary, 0)
                             : PQsendQueryParams(pq->connection, statement->sql, count, NULL,
                                                 values, lengths, binary, 0);
}

/* All its statements go at once, in libpq's pipeline mode, and the sync commits them. */
static bool send_query(Pq *pq, Query *query)
{
    for (guint i = 0; i < query->transaction->len; i++)
        if (!send_statement(pq, query, query->transaction->pdata[i]))
            return false;
    return PQpipelineSync(pq->connection);
}

/* A failure is left for the next event to find. */
static void send_next(Pq *pq)
{
    if (pq->phase == PHASE_IDLE && pq->queries.head) {
        pq->phase = PHASE_ASKING;
        if (!send_query(pq, pq->queries.head->data)) {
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
        PQenterPipelineMode(pq->connection);
        pq->phase = PHASE_IDLE;
        send_next(pq);
    } else {
        await(pq, status == PGRES_POLLING_READING ? EV_READ : EV_WRITE);
    }
}

static Value get_value(void *context, int index, ValueKind kind)
{
    const Row *row = context;
    const char *text = PQgetvalue(row->result, row->number, index);
    Value value = {.kind = PQgetisnull(row->result, row->number, index) ? VALUE_NULL : kind};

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

static void take_result(Pq *pq, Query *query, PGresult *result)
{
    const ExecStatusType status = PQresultStatus(result);
    const char *state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    const char *message = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    const char *prepared = g_queue_peek_head(&query->preparing);

    for (int number = 0; query->call.row && number < PQntuples(result); number++) {
        g_autoptr(GPtrArray) decoded = g_ptr_array_new_with_free_func(PQfreemem);

        query->call.row(query->call.argument, query->statement,
                        &(Cursor){&(Row){result, number, decoded}, get_value});
    }
    if (status == PGRES_FATAL_ERROR)
        set_error(query, g_strcmp0(state, "22012") == 0 ? PQ_ERROR_FENCED : PQ_ERROR_REFUSED,
                  message ? message : PQresultErrorMessage(result));
    if (prepared && status != PGRES_COMMAND_OK)
        g_hash_table_remove(pq->prepared, prepared);
}

/* NULL ends the results of each request, and a sync's ends them all. */
static void take_next(Pq *pq)
{
    Query *query = pq->queries.head->data;
    PGresult *result = PQgetResult(pq->connection);

    if (!result) {
        query->statement += !g_queue_pop_head(&query->preparing);
        PQsetSingleRowMode(pq->connection);
    } else if (PQresultStatus(result) == PGRES_PIPELINE_SYNC) {
        finish(g_queue_pop_head(&pq->queries));
        pq->phase = PHASE_IDLE;
    } else {
        take_result(pq, query, result);
    }
    PQclear(result);
}

static void receive(Pq *pq)
{
    bool good = PQconsumeInput(pq->connection);

    while (good && pq->phase == PHASE_ASKING && !PQisBusy(pq->connection)) {
        const Query *query = pq->queries.head->data;

        if (query->sets_up && query->error) {
            g_autofree char *cause = g_strdup(query->error->message);

            lose(pq, cause);
            return;
        }
        take_next(pq);
        good = PQstatus(pq->connection) == CONNECTION_OK;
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
        time_out(pq);
    else if (pq->phase == PHASE_CONNECTING)
        go_on_connecting(pq);
    else
        receive(pq);
}

void pq_run(Pq *pq, Transaction *transaction, PqCall call)
{
    g_queue_push_tail(&pq->queries, query_new(transaction, call));
    if (pq->phase == PHASE_CLOSED)
        event_active(pq->event, EV_TIMEOUT, 0);
    else if (pq->phase == PHASE_IDLE)
        send_next(pq);
}
