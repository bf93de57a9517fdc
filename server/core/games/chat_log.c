#include "server/core/games/chat_log.h"

#include "common/base/json_writer.h"

enum { LINES_MAX = 20 };

static void free_line(gpointer line)
{
    g_free((char *)((Chat *)line)->name);
    g_free((char *)((Chat *)line)->text);
    g_free(line);
}

int64_t chat_log_next_number(ChatLog *log, Millis wall)
{
    return log->last_number = MAX(log->last_number + 1, wall);
}

void chat_log_add(ChatLog *log, const Chat *line)
{
    const Chat kept = {NULL,           line->seat,  g_strdup(line->name), g_strdup(line->text),
                       line->identity, line->number};

    g_queue_push_tail(&log->lines, g_memdup2(&kept, sizeof kept));
    if (log->lines.length > LINES_MAX)
        free_line(g_queue_pop_head(&log->lines));
}

void chat_log_rename(ChatLog *log, bool of_guest, const char *name, const char *new_name)
{
    for (GList *link = log->lines.head; link; link = link->next) {
        Chat *line = link->data;

        if (strcmp(line->name, name) != 0 || (line->identity == IDENTITY_GUEST) != of_guest)
            continue;
        g_free((char *)line->name);
        line->name = g_strdup(new_name);
    }
}

char *chat_log_print(const ChatLog *log)
{
    GString *out = g_string_new("[");

    for (const GList *link = log->lines.head; link; link = link->next) {
        Chat line = *(const Chat *)link->data;

        line.game = "";
        json_write_value(out, NULL, "{");
        chat_encode(out, &line);
        json_close_object(out);
    }
    json_close_array(out);
    return g_string_free(out, FALSE);
}

void chat_log_parse(ChatLog *log, const char *text)
{
    g_autoptr(cJSON) lines = json_parse(text, strlen(text), &(JsonFault){0});

    for (cJSON *json = lines ? lines->child : NULL; json; json = json->next) {
        g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func(g_free);
        Chat line = {0};

        if (!chat_decode(&(Decoder){json, owned}, &line))
            continue;
        chat_log_add(log, &line);
        log->last_number = line.number;
    }
}

void chat_log_clear(ChatLog *log)
{
    g_queue_clear_full(&log->lines, free_line);
}
