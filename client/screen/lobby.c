#include "client/screen/lobby.h"

#include <string.h>

#include "client/base/locale.h"
#include "client/net/requests.h"
#include "client/screen/chooser.h"
#include "client/screen/replay.h"
#include "common/render/narrate.h"

enum { REFRESH_MS = 3000 };

typedef struct {
    Screen *screen;
    Setup *setup;
    GameListKind list_kind;
    const char *player;
    Summary rows[LIST_PAGE];
    Ending endings[LIST_PAGE];
    int count; /* -1 until the first list has come */
    char after[TOKEN_SIZE];
    char next[TOKEN_SIZE];
    Millis refresh_at;
    Chooser chooser;
} Lobby;

static void draw(Lobby *lobby)
{
    const TextWriter *writer = frame_writer(lobby->screen);
    static const char *const titles[] = {N_("Lobby"), N_("Finished games"), N_("My games"),
                                         N_("Finished games")};
    static const char *const own_keys[] = {N_("d games that are done  r room  "),
                                           N_("d lobby  r room  "), NULL, NULL};
    const char *room = lobby->player                        ? lobby->player
                       : lobby->list_kind == GAME_LIST_MINE ? ""
                                                            : lobby->setup->room;
    const char *open = lobby->list_kind == GAME_LIST_LIVE
                           ? tr("Up/Down choose  Enter join or watch  ")
                           : tr("Up/Down choose  Enter replay  ");
    g_autofree char *title = g_strdup_printf("%s%s%s", tr(titles[lobby->list_kind]),
                                             lobby->player ? ": "
                                             : *room       ? " @"
                                                           : "",
                                             room);
    g_autofree char *keys = g_strconcat(
        lobby->count > 0 ? open : "", *lobby->next ? tr("n next page  ") : "",
        *lobby->after ? tr("f first page  ") : "",
        own_keys[lobby->list_kind] ? tr(own_keys[lobby->list_kind]) : "", tr("Esc back"), NULL);

    if (!frame_begin(title))
        return;
    if (lobby->count >= 0) {
        narrate_games(
            writer,
            &(GameList){lobby->rows, .count = lobby->count,
                        .endings = lobby->list_kind == GAME_LIST_LIVE ? NULL : lobby->endings},
            false);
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
        lobby->endings[i] = list->endings ? list->endings[i] : (Ending){0};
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
        game_lists_open(lobby->screen->session, &lobby->rows[lobby->chooser.chosen]);
        return lobby->list_kind != GAME_LIST_LIVE;
    }
    if (input.character == 'd' && lobby->list_kind < GAME_LIST_MINE &&
        !session_is_busy(lobby->screen->session)) {
        lobby->list_kind = lobby->list_kind == GAME_LIST_LIVE ? GAME_LIST_FINISHED : GAME_LIST_LIVE;
        lobby->count = -1;
        lobby->chooser.count = 0;
        turn_to(lobby, "");
    }
    if (input.character == 'r' && lobby->list_kind < GAME_LIST_MINE)
        setup_ask_room(lobby->screen, lobby->setup);
    if (input.character == 'r' || input.character == 'f')
        turn_to(lobby, "");
    if (input.character == 'n' && *lobby->next)
        turn_to(lobby, lobby->next);
    return input.kind != INPUT_ESCAPE && input.character != 'q' && input.character != 'm';
}

/* Only the live list is kept fresh, since the others would slide away under the cursor. */
static void refresh(Lobby *lobby)
{
    const char *room = lobby->player ? lobby->player : lobby->setup->room;
    g_auto(Decoded) mine = {0};

    if (game_lists_ask(lobby->screen->session, lobby->list_kind, *room ? room : NULL,
                       *lobby->after ? lobby->after : NULL, &mine))
        take_list(lobby, &mine.message.games);
    lobby->refresh_at =
        lobby->list_kind == GAME_LIST_LIVE ? millis_steady() + REFRESH_MS : MILLIS_NEVER;
}

void screen_lobby(Screen *screen, Setup *setup, GameListKind list_kind, const char *player)
{
    Lobby lobby = {
        .screen = screen, .setup = setup, .list_kind = list_kind, .player = player, .count = -1};

    for (bool staying = true; staying && !screen->ended;) {
        if (millis_steady() >= lobby.refresh_at && !session_is_busy(screen->session))
            refresh(&lobby);
        draw(&lobby);
        const Input input =
            frame_wait(screen, session_is_busy(screen->session) ? MILLIS_NEVER : lobby.refresh_at);
        const Message *message = screen->message;

        if (message && message->type == MESSAGE_GAMES)
            take_list(&lobby, &message->games);
        if (message && message->type == MESSAGE_RECORD && screen_replay(screen, &message->record))
            return;
        staying = take_command(&lobby, terminal_as_command(input));
    }
}
