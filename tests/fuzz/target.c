#include "tests/fuzz/target.h"

#include <string.h>

#include "common/base/text.h"
#include "common/formats/records.h"
#include "common/protocol/message.h"
#include "common/render/narrate.h"
#include "server/config/file.h"
#include "server/config/settings.h"
#include "server/net/proxy_header.h"
#include "server/web/routes.h"
#include "server/web/websocket.h"
#include "tests/rig/rig.h"

enum { CLIENTS = 3 };

static void check_is_text(char *text)
{
    g_assert(text_is_clean(g_strdelimit(text, "\n", ' ')));
}

/* As the client would, were the line from a server. */
static void read_as_client(const char *line, size_t length)
{
    g_autoptr(GString) out = g_string_new(NULL);
    g_auto(Decoded) decoded = {0};

    if (decode_line(&decoded, line, length) && decoded.message.type != MESSAGE_HELP)
        narrate_message(&(TextWriter){out, LANG_ENGLISH, {"*", "#"}, .you = decoded.you},
                        &decoded.message);
    check_is_text(out->str);
}

static void check_output(RigClient *client)
{
    for (char *next; (next = rig_take_line(client));) {
        g_autofree char *line = next;
        g_auto(Decoded) decoded = {0};

        if (*line == '{')
            g_assert(decode_line(&decoded, line, strlen(line)));
        else
            check_is_text(line);
    }
}

static bool check_record(void *context G_GNUC_UNUSED, const FoundGame *game)
{
    const Record *record = &game->record;
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(Board) board = record_board(record, record->game.ply);

    g_assert(board->ply == record->game.ply);
    for (FileFormat format = FILE_JSON; format <= FILE_PSQ; format++)
        records_write(out, record, game->tree, format);
    check_is_text(g_strdelimit(out->str, "\r", ' '));
    return true;
}

static void read_as_file(const char *bytes, size_t length)
{
    g_autoptr(GError) error = NULL;

    records_read_bytes(bytes, length, &(FileReading){.found = check_record}, &error);
}

static void check_message(void *context G_GNUC_UNUSED, Opcode opcode, const char *bytes,
                          size_t length)
{
    g_assert(length <= REQUEST_BYTES_MAX && (opcode != OPCODE_TEXT || memchr(bytes, 0, length) ||
                                             g_utf8_validate_len(bytes, length, NULL)));
}

static void answer_request(const HttpRequest *request)
{
    g_autoptr(GArray) everyone = g_array_new(FALSE, TRUE, sizeof(Prefix));
    const Network network = {.trusted = g_array_set_size(everyone, 1), .proxies = everyone};
    const Visitor visitor = visitor_identify(&network, &(Endpoint){0}, false, request);
    g_auto(HttpResponse) response = http_response_new(404);
    g_autoptr(GString) out = g_string_new(NULL);

    routes_answer(&network, &visitor, request, &response);
    http_response_write(out, &response, request->method, request->last);
    g_assert(!strstr(response.headers->str, "\r\n\r\n"));
}

/* In pieces, whose size follows from the input's. */
static void read_as_web(const char *bytes, size_t length)
{
    g_autoptr(HttpReader) reader = http_reader_new(UPLOAD_BYTES_MAX);
    WebSocketReader frames = {0};
    const size_t piece = 1 + length % 61;

    for (size_t at = 0; at < length; at += piece) {
        http_reader_feed(reader, bytes + at, MIN(piece, length - at));
        for (const HttpRequest *request; (request = http_reader_next(reader));)
            answer_request(request);
        websocket_feed(&frames, bytes + at, MIN(piece, length - at), REQUEST_BYTES_MAX,
                       check_message, NULL);
    }
    websocket_clear(&frames);
}

/* A fuzzer cannot guess an id or a token, so "$g" and "$t" stand for the last that were sent. */
typedef struct {
    Rig *rig;
    RigClient *clients[CLIENTS];
    int current;
    char game[GAME_ID_SIZE];
    char token[TOKEN_SIZE];
} Scene;

static void remember(const GString *received, const char *key, char *value, size_t size)
{
    const char *found = g_strrstr(received->str, key);

    if (found)
        g_strlcpy(value, found + strlen(key), MIN(strcspn(found + strlen(key), "\"") + 1, size));
}

/* A line of one of these characters acts on the world in place of being sent. */
static bool direct(Scene *scene, char command)
{
    Rig *rig = scene->rig;

    if (command == '>')
        scene->current = (scene->current + 1) % CLIENTS;
    else if (command == '+')
        rig_advance(rig, 61000);
    else if (command == '!')
        rig_crash(rig);
    else if (command == '~')
        edge_hang_up(hub_edge(rig->hub), scene->clients[scene->current]->peer);
    else if (command == '=' && rig->searches->len > 0)
        rig_finish_search(rig, 0);
    else
        return false;
    return true;
}

static void feed(Scene *scene, const char *bytes, size_t length)
{
    g_autoptr(GString) line = g_string_new_len(bytes, (gssize)length);
    RigClient **client = &scene->clients[scene->current];

    if (!*client || !(*client)->peer)
        *client = rig_connect(scene->rig, 0);
    g_string_replace(line, "$g", scene->game, 1);
    g_string_replace(line, "$t", scene->token, 1);
    if (length != 2 || !direct(scene, *bytes))
        rig_send((*client), line->str, line->len);
    rig_run(scene->rig);
    remember((*client)->received, "\"game\":\"", scene->game, sizeof scene->game);
    remember((*client)->received, "\"token\":\"", scene->token, sizeof scene->token);
    for (guint i = 0; i < scene->rig->clients->len; i++)
        check_output(scene->rig->clients->pdata[i]);
}

static void read_as_proxy_header(const uint8_t *data, size_t size)
{
    size_t used = 0;

    if (proxy_header_parse(data, size, &used, &(Endpoint){0}) == PROXY_WHOLE)
        g_assert(used > 0 && used <= size);
}

static void read_as_configuration(const char *bytes, size_t length)
{
    g_autofree char *text = g_utf8_make_valid(bytes, (gssize)length);
    g_autoptr(GError) error = NULL;
    Settings *settings = settings_new();

    g_assert(config_text_read(settings, text, "conf", "/", &error) == !error);
    settings_free(settings);
}

/* Both ends of a link between servers get each packet, with a connection open between them. */
static void read_as_packets(const char *bytes, size_t length)
{
    const Policy policy = rig_policy();
    g_autoptr(GString) in = g_string_new_len(bytes, (gssize)length);
    size_t at = 0;

    if (!packet_next(in, &(size_t){0}, &(Packet){0}))
        return;
    Rig *rig = rig_new(&policy, NULL);
    rig_add_nodes(rig);
    for (int i = 0; i < 2 * NODES; i++)
        rig_connect(rig, 0);
    rig_run(rig);
    for (Packet packet; packet_next(in, &at, &packet); rig_run(rig)) {
        owner_link_take(rig->nodes->nodes[0].owner_link, &packet);
        relay_take(rig->nodes->nodes[1].relay, &packet);
    }
    rig_free(rig);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const Policy policy = rig_policy();
    Scene scene = {.rig = rig_new(&policy, NULL)};

    read_as_file((const char *)data, size);
    read_as_web((const char *)data, size);
    read_as_proxy_header(data, size);
    read_as_configuration((const char *)data, size);
    read_as_packets((const char *)data, size);
    for (const char *at = (const char *)data, *end = at + size; at < end;) {
        const char *newline = memchr(at, '\n', (size_t)(end - at));
        const size_t length = newline ? (size_t)(newline + 1 - at) : (size_t)(end - at);

        read_as_client(at, length - (newline != NULL));
        feed(&scene, at, length);
        at += length;
    }
    rig_free(scene.rig);
    return 0;
}
