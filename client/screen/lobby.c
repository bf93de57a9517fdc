#include "client/screen/lobby.h"

#include "client/base/locale.h"
#include "client/screen/chooser.h"
#include "common/render/narrate.h"

enum { REFRESH_MS = 3000 };

typedef struct {
    Screen *screen;
    Setup *setup;
    Summary rows[LIST_PAGE];
    int count; /* -1 until the first list has come */
    char after[TOKEN_SIZE];
    char next[TOKEN_SIZE];
    Millis refresh_at;
    Chooser chooser;
} Lobby;

static void draw(Lobby *lobby)
{
    const TextWriter *writer = frame_writer(lobby->screen);
    const char *room = lobby->setup->room;
    g_autofree char *title = g_strdup_printf("%s%s%s", tr("Lobby"), *room ? " @" : "", room);
    g_autofree char *keys = g_strdup_printf(
        "%s%s%s%s%s", lobby->count > 0 ? tr("Up/Down choose  Enter join or watch  ") : "",
        *lobby->next ? tr("n next page  ") : "", *lobby->after ? tr("f first page  ") : "",
        tr("r room  "), tr("Esc back"));

    if (!frame_begin(title))
        return;
    if (lobby->count >= 0) {
        narrate_games(writer, &(GameList){lobby->rows, .count = lobby->count}, false);
        g_auto(GStrv) lines = g_strsplit(writer->out->str, "\n", -1);
        terminal_put(2, CHOOSER_TEXT_COL, STYLE_STRONG, lines[0]);
        chooser_draw(&lobby->chooser, 3, (const char *const *)lines + 1, lobby->count);
    }
    frame_finish(lobby->screen, keys);
}

static void take_list(Lobby *lobby, const GameList *list)
{
    const Summary chosen = lobby->rows[lobby->chooser.chosen];

    lobby->count = list->count;
    g_strlcpy(lobby->next, list->next ? list->next : "", sizeof lobby->next);
    for (int i = 0; i < list->count; i++) {
        lobby->rows[i] = list->rows[i];
        if (g_strcmp0(list->rows[i].id, chosen.id) == 0)
            lobby->chooser.chosen = i;
    }
}

static void turn_to(Lobby *lobby, const char *after)
{
    g_strlcpy(lobby->after, after, sizeof lobby->after);
    lobby->chooser.chosen = 0;
    lobby->refresh_at = 0;
}

/* False once the player is done here. */
static bool take_command(Lobby *lobby, Input input)
{
    if (chooser_take(&lobby->chooser, input)) {
        const Summary *row = &lobby->rows[lobby->chooser.chosen];
        session_visit(lobby->screen->session,
                      row->status == STATUS_WAITING ? VISIT_JOIN : VISIT_WATCH, row->id);
        return false;
    }
    if (input.character == 'r')
        setup_ask_room(lobby->screen, lobby->setup);
    if (input.character == 'r' || input.character == 'f')
        turn_to(lobby, "");
    if (input.character == 'n' && *lobby->next)
        turn_to(lobby, lobby->next);
    return input.kind != INPUT_ESCAPE && input.character != 'q' && input.character != 'm';
}

void screen_lobby(Screen *screen, Setup *setup)
{
    Lobby lobby = {.screen = screen, .setup = setup, .count = -1};

    for (bool staying = true; staying && !screen->ended;) {
        if (model_now() >= lobby.refresh_at && !session_is_busy(screen->session)) {
            session_list(screen->session, *setup->room ? setup->room : NULL,
                         *lobby.after ? lobby.after : NULL);
            lobby.refresh_at = model_now() + REFRESH_MS;
        }
        draw(&lobby);
        const Input input =
            frame_wait(screen, session_is_busy(screen->session) ? MILLIS_NEVER : lobby.refresh_at);
        if (screen->message && screen->message->type == MESSAGE_GAMES)
            take_list(&lobby, &screen->message->games);
        staying = take_command(&lobby, terminal_as_command(input));
    }
}
