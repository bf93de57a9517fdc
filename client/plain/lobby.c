#include "client/plain/lobby.h"

#include <string.h>

#include "client/base/locale.h"
#include "common/base/text.h"
#include "common/render/narrate.h"

static const Summary *find_row(const Summary *rows, int count, const char *answer)
{
    guint64 number = 0;

    if (count > 0 && g_ascii_string_to_unsigned(answer, 10, 1, (guint64)count, &number, NULL))
        return &rows[number - 1];
    for (int i = 0; i < count; i++)
        if (g_ascii_strcasecmp(rows[i].id, answer) == 0)
            return &rows[i];
    return NULL;
}

/* True if the player wants the next page. */
static bool choose(Console *console, const GameList *list)
{
    /* The list itself is gone with the next message. */
    g_autofree Summary *rows = g_memdup2(list->rows, (size_t)list->count * sizeof *rows);
    const int count = list->count;
    const bool has_more = list->next != NULL;

    if (has_more)
        write_line(&console->writer, "Type n for the next page.");
    for (;;) {
        g_autofree char *line =
            console_ask_firmly(console, tr("A number to join or watch, or Enter to go back:"));
        g_autofree char *answer = text_fold(line ? line : "");
        const Summary *row = find_row(rows, count, answer);

        if (row)
            session_visit(console->session,
                          row->status == STATUS_WAITING ? VISIT_JOIN : VISIT_WATCH, row->id);
        if (row || !*answer || strcmp(answer, "0") == 0)
            return false;
        if (has_more && strcmp(answer, "n") == 0)
            return true;
        write_line(&console->writer, "That is none of the choices.");
    }
}

void lobby_browse(Console *console, const char *room)
{
    char after[TOKEN_SIZE] = "";

    for (bool more = true; more;) {
        session_list(console->session, room, *after ? after : NULL);
        const Message *reply = console_settle(console);
        if (!reply || reply->type != MESSAGE_GAMES)
            return;
        narrate_games(&console->writer, &reply->games, true);
        g_strlcpy(after, reply->games.next ? reply->games.next : "", sizeof after);
        more = reply->games.count > 0 && choose(console, &reply->games);
    }
}
