#include "server/control.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/protocol/message.h"
#include "common/protocol/parse.h"
#include "server/net/control_socket.h"
#include "server/store/directory.h"

enum { PATIENCE_SECONDS = 30 };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

static FILE *reach_server(const Settings *settings, GError **error)
{
    const int directory = open(settings->data_dir, O_PATH | O_DIRECTORY | O_CLOEXEC);
    const int fd = directory < 0 ? -1 : control_socket_connect(directory);

    if (fd < 0 && (errno == ENOENT || errno == ECONNREFUSED))
        problem(error,
                "no server runs on the data directory %s; give the same --config or --data-dir "
                "that the server was started with",
                settings->data_dir);
    else if (fd < 0)
        problem_errno(
            error,
            "cannot reach the server in %s (--control must run as the server's user or root)",
            settings->data_dir);
    if (directory >= 0)
        close(directory);
    if (fd < 0)
        return NULL;
    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = PATIENCE_SECONDS},
               sizeof(struct timeval));
    return fdopen(fd, "r");
}

/* Sends the line, and passes over whatever is no reply. */
static bool ask(FILE *server, const char *line, Decoded *reply, GError **error)
{
    g_autofree char *sent = g_strconcat(line, "\n", NULL);
    g_autofree char *received = NULL;
    size_t size = 0;

    send(fileno(server), sent, strlen(sent), MSG_NOSIGNAL);
    do {
        const ssize_t length = getline(&received, &size, server);

        decode_clear(reply);
        if (length <= 0 || !decode_line(reply, received, (size_t)length - 1))
            return problem(
                error,
                "the server gave no answer; the command may or may not have been carried out");
    } while (reply->message.type == MESSAGE_WELCOME || reply->message.type == MESSAGE_NOTICE);
    return (reply->message.type != MESSAGE_ERROR && reply->message.type != MESSAGE_BYE) ||
           problem(error, "%s", reply->message.text);
}

static char *request_for_page(const Parsed *parsed, const char *after)
{
    g_autoptr(cJSON) fields = cJSON_Duplicate(parsed->json, true);
    GString *line = g_string_new(NULL);

    cJSON_DeleteItemFromObjectCaseSensitive(fields, "after");
    cJSON_DeleteItemFromObjectCaseSensitive(fields, "type");
    json_add_text(fields, "type", parsed->spec->type);
    json_add_text(fields, "after", after);
    json_print(line, fields);
    return g_string_free(line, FALSE);
}

static bool gather_report(FILE *server, const Parsed *parsed, const char *command, GString *answer,
                          GError **error)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *line = g_strdup(command);
    int columns = 1;

    while (line) {
        g_auto(Decoded) reply = {0};
        const Report *report = &reply.message.report;

        if (!ask(server, line, &reply, error))
            return false;
        g_clear_pointer(&line, g_free);
        if (reply.message.type != MESSAGE_REPORT)
            break;
        for (int i = 0; i < report->count; i++)
            g_ptr_array_add(cells, g_strdup(report->cells[i]));
        columns = report->count > 0 ? report->columns : columns;
        line = report->next ? request_for_page(parsed, report->next) : NULL;
    }
    text_append_table(answer, cells, columns);
    return true;
}

static void list_commands(GString *answer)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new();

    for (const RequestSpec *spec = REQUESTS; spec->type; spec++) {
        if (spec->role != ROLE_OPERATOR)
            continue;
        g_ptr_array_add(cells, (gpointer)spec->usage);
        g_ptr_array_add(cells, (gpointer)spec->summary);
    }
    text_append_table(answer, cells, 2);
}

static bool back_up(const Settings *settings, const char *target, GString *answer, GError **error)
{
    g_autofree char *path = directory_database(settings->data_dir);
    g_autoptr(GError) cause = NULL;

    if (settings->database || !g_file_test(path, G_FILE_TEST_EXISTS))
        return problem(error,
                       "the games are not in the data directory; back PostgreSQL up with pg_dump");
    if (!store_back_up(path, target, &cause))
        return problem(error, "no backup was made: %s", cause->message);
    g_string_append_printf(answer, "wrote %s\n", target);
    return true;
}

bool control_run(const Settings *settings, const char *command, GString *answer, GError **error)
{
    g_autofree char *line = g_strdelimit(g_strdup(command), "\r\n", ' ');
    g_auto(Parsed) parsed = {0};
    g_auto(Decoded) greeted = {0};
    Failure failure = {.lang = LANG_ENGLISH};

    if (!parse_typed(&parsed, line, strlen(line), &(TypedContext){.running = true}, &failure))
        return problem(error, "%s", failure.message);
    if (strcmp(parsed.spec->type, "help") == 0) {
        list_commands(answer);
        return true;
    }
    if (parsed.spec->role != ROLE_OPERATOR)
        return problem(error, "that is a player's request; help lists the operator's");
    if (settings->no_store)
        return problem(error, "--control cannot reach a server with no-store, since the control "
                              "socket is in the data directory");

    g_autoptr(FILE) server = reach_server(settings, error);
    return server && ask(server, "{\"type\":\"hello\"}", &greeted, error) &&
           gather_report(server, &parsed, line, answer, error) &&
           (strcmp(parsed.spec->type, "backup") != 0 ||
            back_up(settings, parsed.request.target, answer, error));
}
