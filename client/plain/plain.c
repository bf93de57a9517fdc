#include "client/plain/plain.h"

#include <string.h>

#include "client/base/locale.h"
#include "client/base/preferences.h"
#include "client/net/correspondence.h"
#include "client/net/requests.h"
#include "client/plain/dialog_view.h"
#include "client/plain/files.h"
#include "client/plain/game_view.h"
#include "client/plain/lobby.h"
#include "client/plain/replay.h"
#include "client/views/guide.h"
#include "client/views/menu.h"
#include "client/views/own_games.h"
#include "common/base/text.h"
#include "common/render/narrate.h"
#include "common/render/phrase.h"

typedef struct {
    Console console;
    char *words; /* the board, clock and so on for new games */
    bool single; /* started for one game, so without the rest of the menu */
} Menu;

static void visit(Menu *menu, Visit kind)
{
    g_autofree char *line =
        console_ask_firmly(&menu->console, tr("The game's id, or Enter to go back:"));
    g_autofree char *folded = text_fold(line ? line : "");
    g_autofree char *id = text_safe(folded, GAME_ID_SIZE);

    if (*id)
        session_visit(menu->console.session, kind, id);
}

static void choose_setup(Menu *menu)
{
    narrate_play_words(&menu->console.writer, N_("any, human"));
    for (;;) {
        g_autofree char *line = console_ask_firmly(
            &menu->console, tr("Words, such as gomoku hard 3+2, or Enter to go back:"));
        g_auto(PlayRequest) play = {0};
        Failure failure = {.lang = locale_lang()};

        if (!line || !*line)
            return;
        if (play_request_read(&play, line, &failure)) {
            preferences_save(line);
            g_free(menu->words);
            menu->words = g_steal_pointer(&line);
            return;
        }
        write_line(&menu->console.writer, "Sorry: %s.", failure.message);
    }
}

static void play_gomoku(Console *console)
{
    g_autofree char *line =
        console_ask_firmly(console, tr("Enter to play, or words such as renju, caro, taraguchi10, "
                                       "exact swap2, friend, hard, 5+3:"));
    g_autofree char *words = g_strconcat("gomoku ", line, NULL);
    g_auto(PlayRequest) play = {0};
    Failure failure = {.lang = locale_lang()};

    if (line && menu_read_settings(&play, words, &failure))
        session_play(console->session, &play);
    else if (line)
        write_line(&console->writer, "Sorry: %s.", failure.message);
}

static void analyse(Console *console)
{
    g_autofree char *line = console_ask_firmly(
        console, tr("The moves, such as h8 i9 j7 or renju from h8 i9, or Enter to go back:"));
    g_autofree char *request = g_strconcat("analyze ", line, NULL);

    if (line && *line && !plain_take_request(console, request))
        write_line(&console->writer, "That is none of the choices.");
}

static void choose(Menu *menu, const MenuItem *item)
{
    Console *console = &menu->console;
    const DialogView dialogs = plain_dialog_view(console);
    g_auto(PlayRequest) play = {0};

    menu_read_settings(&play, menu->words, &(Failure){0});
    switch (item->action) {
    case MENU_PLAY:
        menu_play(console->session, item, &play);
        break;
    case MENU_JOIN:
    case MENU_WATCH:
        visit(menu, item->action == MENU_JOIN ? VISIT_JOIN : VISIT_WATCH);
        break;
    case MENU_BROWSE:
    case MENU_MY_GAMES:
        lobby_browse(console, item->action == MENU_BROWSE ? GAME_LIST_LIVE : GAME_LIST_MINE,
                     play.request.room);
        break;
    case MENU_CORRESPONDENCE:
        own_games_choose(&dialogs);
        break;
    case MENU_ACCOUNTS:
        dialogs_accounts(&dialogs, &play);
        break;
    case MENU_TOURNAMENTS:
        dialogs_tournaments(&dialogs);
        break;
    case MENU_OPEN_FILE:
        plain_open_file(console);
        break;
    case MENU_LADDER:
        menu_climb_ladder(console->session);
        break;
    case MENU_PUZZLE:
        session_puzzle(console->session, "", &(Failure){0});
        break;
    case MENU_ANALYSIS:
        analyse(console);
        break;
    case MENU_GOMOKU:
        play_gomoku(console);
        break;
    case MENU_SET_UP:
        choose_setup(menu);
        break;
    case MENU_RESUME:
        session_resume(console->session);
        break;
    case MENU_GUIDE:
        guide_write_rules(&console->writer);
        write_end_line(&console->writer);
        game_view_command(console, "help");
        break;
    case MENU_EXIT:
        console->ended = true;
        break;
    }
}

static int list_items(const Menu *menu, const MenuItem **items)
{
    const int count = menu_list(menu->console.session, items);

    if (menu->single)
        items[0] = items[count - 1];
    return menu->single ? 1 : count;
}

static void put_tally(const TextWriter *writer, const Model *model)
{
    const Side own = model->tally.own;
    const Player *players = model->state.game.players;

    write_line(writer, "Score: %s %g, %s %g.", phrase_player(writer, &players[own]).text,
               model_points(model, own), phrase_player(writer, &players[side_other(own)]).text,
               model_points(model, side_other(own)));
}

static void show_menu(const Menu *menu)
{
    const TextWriter *writer = &menu->console.writer;
    const MenuItem *items[MENU_ITEMS_MAX];
    const int count = list_items(menu, items);
    g_auto(PlayRequest) play = {0};

    write_end_line(writer);
    if (model_has_tally(menu->console.model))
        put_tally(writer, menu->console.model);
    if (!menu->single && menu_read_settings(&play, menu->words, &(Failure){0})) {
        menu_put_settings(writer, menu->console.model, &play);
        write_end_line(writer);
    }
    if (model_may(menu->console.model, ACTION_REMATCH))
        g_string_append_printf(writer->out, "  r  %s\n",
                               model_in_puzzle(menu->console.model) ? tr("Try again")
                                                                    : tr("Rematch"));
    if (model_is_over(menu->console.model))
        g_string_append_printf(writer->out, "  v  %s\n", tr("Replay"));
    if (model_in_puzzle(menu->console.model))
        g_string_append_printf(writer->out, "  n  %s\n  s  %s\n", tr("Next puzzle"),
                               tr("Solution"));
    if (menu->console.model->next_level > 0) {
        g_string_append(writer->out, "  n  ");
        write_line(writer, "Play level %d", menu->console.model->next_level);
    }
    for (int i = 0; i < count; i++) {
        g_autofree char *label = menu_label(menu->console.session, items[i]);

        g_string_append_printf(writer->out, "  %c  %s\n", items[i]->key, label);
    }
}

/* What one would type in netcat works here too. False if the line is none of those. */
static bool take_request(Menu *menu, const char *line)
{
    Session *session = menu->console.session;
    g_auto(TypedLine) typed = {0};
    g_auto(PlayRequest) play = {0};
    Failure failure = {.lang = locale_lang()};

    typed_split(&typed, line, strlen(line));
    if (*typed.words && (strcmp(typed.word, "join") == 0 || strcmp(typed.word, "watch") == 0)) {
        g_autofree char *id = text_safe(typed.words, GAME_ID_SIZE);
        session_visit(session, *typed.word == 'j' ? VISIT_JOIN : VISIT_WATCH, id);
        return true;
    }
    if (strcmp(typed.word, "history") == 0 && g_str_has_prefix(typed.words, "of ")) {
        lobby_browse(&menu->console, GAME_LIST_PLAYER, typed.words + strlen("of "));
        return true;
    }
    if (strcmp(typed.word, "history") == 0) {
        play_request_read(&play, *typed.words ? typed.words : menu->words, &failure);
        lobby_browse(&menu->console, GAME_LIST_FINISHED, play.request.room);
        return true;
    }
    if (strcmp(typed.word, "play") != 0)
        return false;
    if (play_request_read(&play, *typed.words ? typed.words : menu->words, &failure))
        session_play(session, &play);
    else
        write_line(&menu->console.writer, "Sorry: %s.", failure.message);
    return true;
}

/* The command that a key of the last game stands for, or else the line itself. */
static const char *command_for(const Model *model, const char *key, const char *line)
{
    static const char *const commands[][2] = {
        {"r", "rematch"}, {"v", "replay"}, {"n", "puzzle"}, {"s", "solution"}};

    for (size_t i = 0; i < (model_in_puzzle(model) ? G_N_ELEMENTS(commands) : 2); i++)
        if (strcmp(key, commands[i][0]) == 0)
            return commands[i][1];
    return line;
}

/* True if it was one of the menu's entries. */
static bool take_choice(Menu *menu, const char *line)
{
    Console *console = &menu->console;
    g_autofree char *key = text_fold(line);
    const MenuItem *items[MENU_ITEMS_MAX];
    const int count = list_items(menu, items);

    for (int i = 0; i < count; i++) {
        if (key[0] == items[i]->key && !key[1]) {
            choose(menu, items[i]);
            return true;
        }
    }
    if (!*key && console->interactive && !menu->single && session_can_resume(console->session))
        return session_resume(console->session);
    if (strcmp(key, "n") == 0 && console->model->next_level > 0) {
        session_play_next_level(console->session);
        return true;
    }
    if (take_request(menu, line))
        return true;
    if (*key && !game_view_command(console, command_for(console->model, key, line)) &&
        !plain_take_request(console, line))
        write_line(&console->writer, "That is none of the choices.");
    return false;
}

static const char *prompt_for(const Model *model)
{
    if (model_may(model, ACTION_DECLINE))
        return tr("Type r to accept, or decline:");
    return model_has_own_offer(model) ? tr("Wait for the answer, or choose:") : tr("Your choice:");
}

/* The player stays with a finished game meanwhile, for chat and for a rematch. */
static void run_menu(Menu *menu)
{
    Console *console = &menu->console;
    const Model *model = console->model;

    if (!menu->single) {
        correspondence_refresh(console->session, true);
        console_settle(console);
    }
    show_menu(menu);
    while (!console->ended && !game_view_is_occupied(console)) {
        g_autofree char *line =
            console_ask(console, prompt_for(model), !model_has_own_offer(model));

        if (line && take_choice(menu, line))
            return;
        console_settle(console);
    }
}

static void show_place(Console *console)
{
    const Model *model = console->model;

    if (model->place == PLACE_WAITING)
        console_show(console, &(Message){MESSAGE_WAITING, .waiting = model->waiting});
    else if (model->place == PLACE_GAME)
        console_show(console, &(Message){MESSAGE_STATE, .state = model->state});
}

void plain_run(Session *session, const Record *record, GameFile *file)
{
    Menu menu = {.words = preferences_load()};
    Console *console = &menu.console;

    console_open(console, session);
    menu.single = console->model->options->task != TASK_MENU;
    show_place(console);
    if ((record && !replay_run(console, record, 0)) || (file && !plain_file(console, file)))
        console->ended = true;
    while (!console->ended) {
        game_view_play(console);
        if (console->ended ||
            (menu.single && (!console->interactive || console->model->place == PLACE_NOWHERE)))
            break;
        run_menu(&menu);
    }
    console_close(console);
    g_free(menu.words);
}
