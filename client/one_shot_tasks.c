#include "client/one_shot_tasks.h"

#include <string.h>
#include <unistd.h>

#include "client/base/locale.h"
#include "client/base/secrets.h"
#include "client/base/signals.h"
#include "client/bridge/openings.h"
#include "client/net/correspondence.h"
#include "client/net/requests.h"
#include "client/views/one_shot_request.h"
#include "common/base/error.h"
#include "common/base/text.h"
#include "common/formats/csv.h"
#include "common/protocol/parse.h"
#include "common/render/own_games.h"

/* One line of standard input, as a new string; NULL at its end, or after a signal. */
static char *read_line(void)
{
    g_autoptr(GString) line = g_string_new(NULL);
    struct pollfd input = {STDIN_FILENO, POLLIN, 0};
    char byte = 0;

    while (byte != '\n' && line->len < REQUEST_BYTES_MAX && !signals_ask_to_end()) {
        if (!signals_poll(&input, 1, MILLIS_NEVER))
            continue;
        if (read(STDIN_FILENO, &byte, 1) != 1)
            break;
        g_string_append_c(line, byte);
    }
    if (signals_ask_to_end() || line->len == 0)
        return NULL;
    g_autofree char *decoded = locale_decode(line->str);
    const char *text = decoded + (g_str_has_prefix(decoded, "\xef\xbb\xbf") ? 3 : 0);
    return g_strndup(text, strcspn(text, "\r\n"));
}

static char *ask_password(const char *prompt)
{
    g_autofree char *text = locale_encode(prompt);

    secrets_hide_typing(true);
    if (isatty(STDIN_FILENO))
        fprintf(stderr, "%s ", text);
    char *password = read_line();
    secrets_hide_typing(false);
    return password;
}

static bool send_login(Session *session, const Options *options, GError **error)
{
    const bool is_new = options->task == TASK_REGISTER;
    g_autofree char *password = ask_password(is_new ? tr("New password:") : tr("Password:"));
    g_autofree char *again = password && is_new && isatty(STDIN_FILENO)
                                 ? ask_password(tr("The same again:"))
                                 : g_strdup(password);

    if (!again || g_strcmp0(password, again) != 0)
        return problem(error, "%s",
                       again ? tr("The two passwords differ.") : tr("no password was given"));
    cJSON *fields = cJSON_CreateObject();
    cJSON_AddStringToObject(fields, "name", options->subject);
    cJSON_AddStringToObject(fields, "password", password);
    return session_send(session, is_new ? "register" : "login", fields);
}

/* As many as one request holds and, unless `games` is given, as a pairing can play with both
 * colours. */
static void add_setups(cJSON *setups, const GPtrArray *boards, const Parsed *request)
{
    enum { ENVELOPE_BYTES = 100 };
    const guint most = request_has(&request->request, "games")
                           ? boards->len
                           : MIN(boards->len, GAMES_A_PAIRING_MAX / 2);
    g_autoptr(GString) text = g_string_new(NULL);
    guint count = 0;

    for (json_print(text, request->json); count < most; count++) {
        g_autoptr(cJSON) moves = play_request_moves(boards->pdata[count]);

        json_print(g_string_append_c(text, ','), moves);
        if (text->len + ENVELOPE_BYTES > REQUEST_BYTES_MAX && count > 0)
            break;
        cJSON_AddItemToArray(setups, g_steal_pointer(&moves));
    }
    if (count < boards->len)
        locale_print(stderr,
                     tr("The file has %u openings, and this tournament has room for the first %u."),
                     boards->len, count);
}

static cJSON *read_setups(const Options *options, const char *line, GError **error)
{
    g_auto(Parsed) parsed = {0};
    Failure failure = {.lang = locale_lang()};

    if (!parse_typed(&parsed, line, strlen(line), &(TypedContext){0}, &failure)) {
        problem_of_kind(error, PROBLEM_USAGE, "%s", failure.message);
        return NULL;
    }
    g_autoptr(GPtrArray) boards = openings_read(options, &parsed.request.rules, error);
    for (guint i = 0; boards && i < boards->len; i++) {
        if (((const Board *)boards->pdata[i])->has_position) {
            problem(error,
                    tr("%s: opening %u cannot be reached by alternating moves, so a tournament "
                       "cannot use it"),
                    options->openings, i + 1);
            return NULL;
        }
    }
    cJSON *setups = boards ? cJSON_CreateArray() : NULL;
    if (boards)
        add_setups(setups, boards, &parsed);
    return setups;
}

static bool send_request(Session *session, const Options *options, GError **error)
{
    g_autofree char *line = g_strconcat(options->task == TASK_ORGANIZE    ? "organize "
                                        : options->task == TASK_STANDINGS ? "standings "
                                                                          : "",
                                        options->subject, NULL);
    cJSON *setups = options->openings ? read_setups(options, line, error) : NULL;
    Failure failure = {.lang = locale_lang()};

    return !*error && (one_shot_send(session, line, setups, &failure) ||
                       problem_of_kind(error, PROBLEM_USAGE, "%s", failure.message));
}

static void describe(const Session *session, FILE *stream, const Message *message)
{
    g_autoptr(GString) text = g_string_new(NULL);
    const TextWriter writer = model_writer(session_model(session), text);

    one_shot_describe(&writer, session_model(session), message);
    locale_print(stream, "%s", g_strchomp(text->str));
    fflush(stream);
}

static void print_reply(const Session *session, const Options *options, const Message *reply)
{
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GString) text = g_string_new(NULL);

    if (options->as_csv && reply->type == MESSAGE_TOURNAMENT) {
        csv_write_standings(text, &reply->tournament);
    } else if (options->has_format) {
        encode_body(body, reply);
        encode_line(text, reply->type, &(Envelope){0}, body);
    } else if (options->print_key && reply->type == MESSAGE_ACCOUNT) {
        g_string_printf(text, "%s\n", reply->account.key);
    } else if (options->task == TASK_ORGANIZE && reply->type == MESSAGE_TOURNAMENT &&
               !isatty(STDOUT_FILENO)) {
        describe(session, stderr, reply);
        g_string_printf(text, "%s\n", reply->tournament.id);
    } else {
        describe(session, stdout, reply);
    }
    fputs(text->str, stdout);
}

/* cron mails whatever a job prints, so nothing is printed there until a move is due. */
static bool print_own_games(Session *session, GError **error)
{
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func(g_free);

    correspondence_refresh(session, true);
    while (session_is_busy(session)) {
        const SessionEvent event = session_wait(session, -1, MILLIS_NEVER);

        if (event.kind == SESSION_END || event.kind == SESSION_REFUSAL)
            return event.kind == SESSION_END || problem(error, "%s", event.sentence);
        if (event.sentence)
            locale_print(stderr, "%s", event.sentence);
    }
    const Message reply = {MESSAGE_GAMES, .games = correspondence_listed(session, owned)};
    if (isatty(STDOUT_FILENO) || own_games_due(&reply.games) > 0)
        print_reply(session, session_model(session)->options, &reply);
    return true;
}

/* Until it ends. Its organiser, at a terminal, begins it with Enter. */
static void follow(Session *session, const TournamentView *first, bool may_begin)
{
    g_autofree char *begin = g_strconcat("begin ", first->id, NULL);

    for (Stage stage = first->stage; stage <= STAGE_RUNNING;) {
        const bool asks = may_begin && stage == STAGE_OPEN;

        if (asks)
            locale_print(stdout, "%s", tr("Press Enter to begin it, or Ctrl-C to leave it open."));
        const SessionEvent event = session_wait(session, asks ? STDIN_FILENO : -1, MILLIS_NEVER);
        g_autofree char *line = event.kind == SESSION_INPUT ? read_line() : NULL;
        if (event.kind == SESSION_END || (event.kind == SESSION_INPUT && !line))
            return;
        if (line)
            one_shot_send(session, begin, NULL, &(Failure){0});
        may_begin &= !line;
        may_begin |= event.kind == SESSION_REFUSAL;
        if (event.sentence)
            locale_print(stderr, "%s", event.sentence);
        if (!event.message || event.message->type != MESSAGE_TOURNAMENT)
            continue;
        describe(session, stdout, event.message);
        stage = event.message->tournament.stage;
    }
}

bool one_shot_tasks_run(Session *session, GError **error)
{
    const Options *options = session_model(session)->options;
    g_autofree char *folded = text_fold(options->subject);

    if (options->task == TASK_ASK && strcmp(g_strstrip(folded), "mine") == 0)
        return print_own_games(session, error);
    if (!(options->task >= TASK_REGISTER ? send_login : send_request)(session, options, error))
        return false;
    const SessionEvent reply = session_await_reply(session);
    if (reply.kind != SESSION_MESSAGE)
        return reply.kind == SESSION_END || problem(error, "%s", reply.sentence);
    print_reply(session, options, reply.message);
    const bool presides =
        options->task == TASK_ORGANIZE && isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
    if (reply.message->type == MESSAGE_TOURNAMENT &&
        (presides || (options->task == TASK_ASK && g_str_has_prefix(folded, "follow"))))
        follow(session, &reply.message->tournament, presides);
    return fflush(stdout) == 0 || problem_errno(error, "stdout");
}
