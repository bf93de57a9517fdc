#include "server/core/games/chat_log.h"

enum { LINES_MAX = 10 };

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

void chat_log_clear(ChatLog *log)
{
    g_queue_clear_full(&log->lines, free_line);
}
