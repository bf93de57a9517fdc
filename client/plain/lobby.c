#include "client/plain/lobby.h"

#include <string.h>

#include "client/base/locale.h"
#include "client/plain/replay.h"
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

typedef enum { WISH_BACK, WISH_NEXT_PAGE, WISH_FINISHED } Wish;

static Wish choose(Console *console, GameListKind list_kind, const GameList *list)
{
    /* The list itself is gone with the next message. */
    g_autofree Summary *rows = g_memdup2(list->rows, (size_t)list->count * sizeof *rows);
    const int count = list->count;
    const bool has_more = list->next != NULL;

    if (has_more)
        write_line(&console->writer, "Type n for the next page.");
    if (list_kind == GAME_LIST_LIVE)
        write_line(&console->writer, "Type d for the games that are done.");
    for (;;) {
        g_autofree char *line =
            console_ask_firmly(console, list_kind == GAME_LIST_LIVE
                                            ? tr("A number to join or watch, or Enter to go back:")
                                            : tr("A number to replay, or Enter to go back:"));
        g_autofree char *answer = text_fold(line ? line : "");
        const Summary *row = find_row(rows, count, answer);

        if (row)
            game_lists_open(console->session, row);
        if (row && row->status == STATUS_OVER)
            replay_reply(console);
        if (row || !*answer || strcmp(answer, "0") == 0)
            return WISH_BACK;
        if (has_more && strcmp(answer, "n") == 0)
            return WISH_NEXT_PAGE;
        if (list_kind == GAME_LIST_LIVE && strcmp(answer, "d") == 0)
            return WISH_FINISHED;
        write_line(&console->writer, "That is none of the choices.");
    }
}

void lobby_browse(Console *console, GameListKind list_kind, const char *room)
{
    char after[TOKEN_SIZE] = "";

    for (Wish wish = WISH_NEXT_PAGE; wish != WISH_BACK;) {
        g_auto(Decoded) mine = {0};
        const Message *reply =
            game_lists_ask(console->session, list_kind, room, *after ? after : NULL, &mine)
                ? &mine.message
                : console_settle(console);

        if (!reply || reply->type != MESSAGE_GAMES)
            return;
        narrate_games(&console->writer, &reply->games, true);
        g_strlcpy(after, reply->games.next ? reply->games.next : "", sizeof after);
        if (reply->games.count == 0 && list_kind == GAME_LIST_LIVE)
            write_line(&console->writer, "Type history for the games that are done.");
        wish = reply->games.count > 0 ? choose(console, list_kind, &reply->games) : WISH_BACK;
        if (wish == WISH_FINISHED) {
            list_kind = GAME_LIST_FINISHED;
            *after = '\0';
        }
    }
}
