#include "client/base/my_games.h"

#include <stdio.h>
#include <string.h>

#include "common/base/json_writer.h"
#include "common/base/paths.h"
#include "common/base/text.h"

enum { FILE_BYTES_MAX = 1 << 20 };

static char *path_for(const Address *server)
{
    g_autofree char *state = paths_state_directory();

    return g_strdup_printf("%s/games/%s_%u", state, server->host, server->port);
}

/* The older half goes once it is full. */
static void trim(const char *path)
{
    g_autofree char *text = NULL;
    gsize size = 0;

    if (!g_file_get_contents(path, &text, &size, NULL) || size < FILE_BYTES_MAX)
        return;
    const char *rest = strchr(text + size - FILE_BYTES_MAX / 2, '\n');
    g_file_set_contents(path, rest ? rest + 1 : "", -1, NULL);
}

void my_games_add(const Address *server, const State *state)
{
    g_autofree char *path = path_for(server);
    g_autofree char *directory = g_path_get_dirname(path);
    g_autoptr(GString) line = g_string_new("{");
    FILE *file = g_mkdir_with_parents(directory, 0700) == 0 ? fopen(path, "ae") : NULL;

    if (!file)
        return;
    summary_encode(line, &state->game);
    result_encode(line, &state->game.rules, &state->result);
    moment_encode(line, "ended", g_get_real_time() / 1000);
    json_close_object(line);
    fprintf(file, "%.*s\n", (int)(strrchr(line->str, '}') + 1 - line->str), line->str);
    const bool full = ftell(file) >= FILE_BYTES_MAX;
    fclose(file);
    if (full)
        trim(path);
}

/* Newest first. A game is noted again whenever its player comes back to it. */
static cJSON *read_rows(const char *path)
{
    g_autofree char *text = NULL;
    g_auto(GStrv) lines =
        g_strsplit(g_file_get_contents(path, &text, NULL, NULL) ? text : "", "\n", -1);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    cJSON *rows = cJSON_CreateArray();

    for (char **line = lines; *line; line++) {
        g_autoptr(cJSON) row = cJSON_Parse(*line);
        const char *id = cJSON_GetStringValue(json_get(row, "game"));

        if (id && g_hash_table_add(seen, g_strdup(id)))
            cJSON_InsertItemInArray(rows, 0, g_steal_pointer(&row));
    }
    return rows;
}

void my_games_page(const Address *server, const char *after, Decoded *page)
{
    g_autofree char *path = path_for(server);
    g_autoptr(cJSON) rows = read_rows(path);
    g_autoptr(cJSON) message = cJSON_CreateObject();
    g_autoptr(GString) line = g_string_new(NULL);
    cJSON *games = cJSON_AddArrayToObject(message, "games");
    const int first = after ? (int)g_ascii_strtoll(after, NULL, 10) : 0;
    char digits[TEXT_INTEGER_SIZE];

    for (int i = 0; i < HISTORY_PAGE && cJSON_GetArrayItem(rows, first); i++)
        cJSON_AddItemToArray(games, cJSON_DetachItemFromArray(rows, first));
    json_add_text(message, "type", "games");
    json_add_text(message, "next",
                  cJSON_GetArrayItem(rows, first) ? text_from_integer(digits, first + HISTORY_PAGE)
                                                  : NULL);
    json_print(line, message);
    if (!decode_line(page, line->str, line->len))
        page->message = (Message){MESSAGE_GAMES, .games = {0}};
}
