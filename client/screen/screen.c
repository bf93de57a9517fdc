#include "client/screen/screen.h"

#include "client/base/locale.h"
#include "client/net/correspondence.h"
#include "client/net/requests.h"
#include "client/screen/analysis.h"
#include "client/screen/chooser.h"
#include "client/screen/dialog_view.h"
#include "client/screen/files.h"
#include "client/screen/game_view.h"
#include "client/screen/lobby.h"
#include "client/screen/pages.h"
#include "client/screen/replay.h"
#include "client/views/menu.h"
#include "client/views/own_games.h"

typedef struct {
    Screen screen;
    Setup setup;
    Chooser chooser;
    Millis refresh_at; /* of the correspondence games */
    bool touched;      /* the player has been offered a choice before */
} Menu;

/* Without an entry, it is the game as the form has it. */
static void start_game(Menu *menu, const MenuItem *item)
{
    g_auto(PlayRequest) play = {0};

    setup_request(&menu->setup, &play);
    if (item)
        menu_play(menu->screen.session, item, &play);
    else
        session_play(menu->screen.session, &play);
}

static void play_gomoku(Menu *menu)
{
    Setup setup = setup_for_gomoku(&menu->setup);
    g_auto(PlayRequest) play = {0};

    if (!setup_edit(&menu->screen, &setup))
        return;
    setup_request(&setup, &play);
    session_play(menu->screen.session, &play);
}

static void visit(Menu *menu, Visit kind, const char *title)
{
    g_autofree char *id = frame_ask(&menu->screen, title, tr("The game's id:"), GAME_ID_SIZE);

    if (id && *id)
        session_visit(menu->screen.session, kind, id);
}

static void visit_desk(Menu *menu, MenuAction action)
{
    const DialogView dialogs = screen_dialog_view(&menu->screen);
    g_auto(PlayRequest) play = {0};

    setup_request(&menu->setup, &play);
    menu->refresh_at = 0;
    if (action == MENU_ACCOUNTS)
        dialogs_accounts(&dialogs, &play);
    else if (action == MENU_CORRESPONDENCE)
        own_games_choose(&dialogs);
    else
        dialogs_tournaments(&dialogs);
}

static void choose(Menu *menu, const MenuItem *item)
{
    switch (item->action) {
    case MENU_PLAY:
        start_game(menu, item);
        break;
    case MENU_JOIN:
    case MENU_WATCH:
        visit(menu, item->action == MENU_JOIN ? VISIT_JOIN : VISIT_WATCH, tr(item->label));
        break;
    case MENU_BROWSE:
    case MENU_MY_GAMES:
        screen_lobby(&menu->screen, &menu->setup,
                     item->action == MENU_BROWSE ? GAME_LIST_LIVE : GAME_LIST_MINE, NULL);
        break;
    case MENU_CORRESPONDENCE:
    case MENU_ACCOUNTS:
    case MENU_TOURNAMENTS:
        visit_desk(menu, item->action);
        break;
    case MENU_OPEN_FILE:
        screen_open_file(&menu->screen);
        break;
    case MENU_LADDER:
        menu_climb_ladder(menu->screen.session);
        break;
    case MENU_PUZZLE:
        session_puzzle(menu->screen.session, "", &(Failure){0});
        break;
    case MENU_ANALYSIS:
        screen_analyse_from_menu(&menu->screen);
        break;
    case MENU_GOMOKU:
        play_gomoku(menu);
        break;
    case MENU_SET_UP:
        if (setup_edit(&menu->screen, &menu->setup))
            start_game(menu, NULL);
        break;
    case MENU_RESUME:
        session_resume(menu->screen.session);
        break;
    case MENU_GUIDE:
        screen_guide(&menu->screen);
        break;
    case MENU_EXIT:
        menu->screen.ended = true;
        break;
    }
}

static void draw_menu(Menu *menu, const MenuItem *const *items, int count)
{
    const Options *options = menu->screen.model->options;
    const TextWriter *writer = frame_writer(&menu->screen);
    char address[ADDRESS_TEXT_SIZE];
    g_autofree char *title = g_strdup_printf(
        "inarow  %s",
        options->local ? "" : address_format(&options->invite_address.address, address));
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_free);
    g_auto(PlayRequest) play = {0};

    if (!frame_begin(title))
        return;
    setup_request(&menu->setup, &play);
    menu_put_settings(writer, menu->screen.model, &play);
    terminal_put(2, CHOOSER_TEXT_COL, STYLE_PLAIN, writer->out->str);
    for (int i = 0; i < count; i++) {
        g_autofree char *label = menu_label(menu->screen.session, items[i]);

        g_ptr_array_add(rows, g_strdup_printf("%c  %s", items[i]->key, label));
    }
    chooser_draw(&menu->chooser, 4, (const char *const *)rows->pdata, count);
    frame_finish(&menu->screen, tr("Up/Down choose  Enter open  q quit"));
}

static void run_menu(Menu *menu)
{
    enum { REFRESH_MS = 30000 };
    const MenuItem *items[MENU_ITEMS_MAX];

    if (millis_steady() >= menu->refresh_at) {
        correspondence_refresh(menu->screen.session, false);
        menu->refresh_at = millis_steady() + REFRESH_MS;
    }
    const int count = menu_list(menu->screen.session, items);

    for (int i = 0; i < count && !menu->touched; i++)
        if (items[i]->action == MENU_RESUME)
            menu->chooser.chosen = i;
    menu->touched = true;
    draw_menu(menu, items, count);
    const Input input = terminal_as_command(frame_wait(
        &menu->screen,
        correspondence_games(menu->screen.session)->len > 0 ? menu->refresh_at : MILLIS_NEVER));
    if (input.character == 'q')
        menu->screen.ended = true;
    if (input.kind == INPUT_ESCAPE)
        session_stop_awaiting(menu->screen.session);
    /* A key that was pressed twice must not ask for two games. */
    if (session_is_busy(menu->screen.session))
        return;
    if (chooser_take(&menu->chooser, input) && menu->chooser.chosen < count)
        choose(menu, items[menu->chooser.chosen]);
    for (int i = 0; i < count; i++)
        if (input.character == (gunichar)items[i]->key)
            choose(menu, items[i]);
}

/* Marks that this terminal cannot show would both come out as question marks. */
static void choose_marks(TextWriter *writer)
{
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        g_autofree char *shown = locale_encode(writer->marks[side]);
        if (*shown == '?' && *writer->marks[side] != '?') {
            writer->marks[SIDE_X] = MARK_FIRST;
            writer->marks[SIDE_O] = MARK_SECOND;
        }
    }
}

bool screen_run(Session *session, const Record *record, GameFile *file)
{
    const Model *model = session_model(session);
    g_autoptr(GString) scratch = g_string_new(NULL);
    Menu menu = {.screen = {.session = session,
                            .model = model,
                            .writer = model_writer(model, scratch),
                            .pressed_at = millis_steady()}};

    if (!terminal_open())
        return false;
    choose_marks(&menu.screen.writer);
    setup_init(&menu.setup, model->options->local);
    if ((record && !screen_replay(&menu.screen, record)) ||
        (file && !screen_file(&menu.screen, file)))
        menu.screen.ended = true;
    while (!menu.screen.ended) {
        menu.refresh_at = model->place == PLACE_NOWHERE ? menu.refresh_at : 0;
        if (model->place == PLACE_NOWHERE && model->entered)
            screen_tournament(&menu.screen);
        else if (model->place == PLACE_NOWHERE)
            run_menu(&menu);
        else
            screen_game_view(&menu.screen);
    }
    terminal_close();
    if (menu.screen.set_aside) {
        g_autoptr(Study) study = menu.screen.set_aside;
        g_autofree char *sentences = study_save(study);

        locale_print(stdout, "%s", sentences);
    }
    frame_notice(&menu.screen, STYLE_PLAIN, NULL);
    return true;
}
