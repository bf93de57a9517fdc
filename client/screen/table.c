#include "client/screen/table.h"

#include <string.h>

#include "client/locale.h"
#include "client/screen/scene.h"
#include "common/narrate.h"
#include "common/typed.h"

enum { TYPED_CELL_MOST = 8 };

typedef enum { MODE_KEYS, MODE_TYPING_CELL, MODE_TYPING_CHAT, MODE_CONFIRMING } Mode;

typedef struct {
    Screen *screen;
    const Model *model;
    char game[GAME_ID_SIZE]; /* the one that the cursor belongs to */
    Cell cursor;
    Grid grid;
    Mode mode;
    GString *line;
} Table;

static bool is_playing(const Model *model)
{
    return model_is_running(model) && model_is_seated(model);
}

static bool can_offer_draw(const Model *model)
{
    return is_playing(model) && model->state.offer.kind == OFFER_NONE;
}

static bool can_offer_rematch(const Model *model)
{
    return model_can_rematch(model) && model->state.offer.kind == OFFER_NONE;
}

static bool can_get_hint(const Model *model)
{
    return model_against_computer(model) && model_is_my_turn(model);
}

static bool can_chat(const Model *model)
{
    return model->place == PLACE_GAME && !model->options->local;
}

static bool can_go_to_menu(const Model *model)
{
    return !is_playing(model);
}

static bool always(const Model *model G_GNUC_UNUSED)
{
    return true;
}

static void accept_offer(Table *table)
{
    session_ask(table->screen->session, model_is_running(table->model) ? ASK_DRAW : ASK_REMATCH);
}

static void start_chat(Table *table)
{
    table->mode = MODE_TYPING_CHAT;
}

static void confirm_resigning(Table *table)
{
    table->mode = MODE_CONFIRMING;
}

static void quit(Table *table)
{
    table->screen->ended = true;
}

/* A key either makes a request or does something here. */
static const struct {
    gunichar key;
    Ask ask;
    const char *label;
    bool (*works)(const Model *model);
    void (*run)(Table *table);
} KEYS[] = {
    {'y', 0, N_("y accept"), model_is_offered, accept_offer},
    {'n', ASK_DECLINE, N_("n decline"), model_is_offered, NULL},
    {'?', ASK_HINT, N_("? hint"), can_get_hint, NULL},
    {'d', ASK_DRAW, N_("d draw"), can_offer_draw, NULL},
    {'r', 0, N_("r resign"), is_playing, confirm_resigning},
    {'r', ASK_REMATCH, N_("r rematch"), can_offer_rematch, NULL},
    {'t', 0, N_("t talk"), can_chat, start_chat},
    {'m', ASK_LEAVE, N_("m menu"), can_go_to_menu, NULL},
    {'q', 0, N_("q quit"), always, quit},
};

static char *list_keys(const Model *model)
{
    GString *keys = g_string_new(NULL);

    if (model_is_my_turn(model))
        g_string_append_printf(keys, "%s  ", tr("Arrows move  Enter play  1-9 type a cell"));
    else if (model->place == PLACE_GAME)
        g_string_append_printf(keys, "%s  ", tr("Arrows look"));
    for (size_t i = 0; i < G_N_ELEMENTS(KEYS); i++)
        if (KEYS[i].works(model))
            g_string_append_printf(keys, "%s  ", tr(KEYS[i].label));
    return g_strchomp(g_string_free(keys, FALSE));
}

static bool draw_waiting(Screen *screen)
{
    const Page *page = frame_page(screen);
    Waiting waiting = screen->model->waiting;

    waiting.fill_ms = model_fill_left(screen->model);
    narrate_waiting(page, &waiting);
    if (!frame_begin("inarow"))
        return false;
    frame_paragraph(2, STYLE_PLAIN, page->out->str);
    return true;
}

static void draw(Table *table)
{
    Screen *screen = table->screen;
    const Model *model = table->model;
    g_autofree char *keys = list_keys(model);

    if (!(model->place == PLACE_GAME
              ? scene_draw(screen, model, &table->grid, table->cursor, is_playing(model))
              : draw_waiting(screen)))
        return;
    if (table->mode == MODE_TYPING_CELL || table->mode == MODE_TYPING_CHAT)
        frame_finish_with_line(screen,
                               table->mode == MODE_TYPING_CELL ? tr("Row and column:") : tr("Say:"),
                               table->line);
    else
        frame_finish(screen, table->mode == MODE_CONFIRMING ? tr("Resign?  y yes  n no") : keys);
}

static void play_at(Table *table, Spot spot)
{
    Session *session = table->screen->session;
    const Cell cell = rules_cell(&table->model->state.game.rules, spot.row, spot.col);

    if (cell != CELL_NONE)
        table->cursor = cell;
    if (is_playing(table->model) && !session_is_busy(session))
        session_move(session, spot);
}

static void play_cell(Table *table, Cell cell)
{
    const Rules *rules = &table->model->state.game.rules;

    if (cell != CELL_NONE)
        play_at(table, (Spot){rules_row(rules, cell), rules_col(rules, cell)});
}

static void submit_line(Table *table)
{
    Failure failure = {.lang = locale_lang()};
    Spot spot;

    if (table->line->len == 0)
        return;
    if (table->mode == MODE_TYPING_CHAT)
        session_say(table->screen->session, table->line->str);
    else if (typed_spot(table->line->str, &table->model->state.game.rules, &spot, &failure))
        play_at(table, spot);
    else
        frame_notice(table->screen, failure.message);
}

static void take_typing(Table *table, Input input)
{
    frame_edit(table->line, input, table->mode == MODE_TYPING_CHAT ? CHAT_MOST : TYPED_CELL_MOST);
    if (input.kind == INPUT_ENTER)
        submit_line(table);
    if (input.kind == INPUT_ENTER || input.kind == INPUT_ESCAPE) {
        table->mode = MODE_KEYS;
        g_string_truncate(table->line, 0);
    }
}

static void move_cursor(Table *table, InputKind arrow)
{
    const Rules *rules = &table->model->state.game.rules;
    const Area *shown = &table->grid.shown;
    /* One who has no cursor wants the board itself to move. */
    const Step stride =
        is_playing(table->model) ? (Step){1, 1} : (Step){shown->rows / 2, shown->cols / 2};
    const int row = rules_row(rules, table->cursor) +
                    stride.rows * ((arrow == INPUT_DOWN) - (arrow == INPUT_UP));
    const int col = rules_col(rules, table->cursor) +
                    stride.cols * ((arrow == INPUT_RIGHT) - (arrow == INPUT_LEFT));

    table->cursor = rules_cell(rules, CLAMP(row, 1, rules->rows), CLAMP(col, 1, rules->cols));
}

static void run_key(Table *table, gunichar key)
{
    for (size_t i = 0; i < G_N_ELEMENTS(KEYS); i++) {
        if (KEYS[i].key != key || !KEYS[i].works(table->model))
            continue;
        if (KEYS[i].run)
            KEYS[i].run(table);
        else
            session_ask(table->screen->session, KEYS[i].ask);
        return;
    }
    if (key == 'r' && model_is_offered(table->model))
        accept_offer(table);
}

static void take_command(Table *table, Input input)
{
    const bool at_board = table->model->place == PLACE_GAME;
    const gunichar key = input.kind == INPUT_CHARACTER ? input.character
                         : input.kind == INPUT_ESCAPE  ? 'm'
                                                       : 0;

    if (at_board && input.kind >= INPUT_UP && input.kind <= INPUT_RIGHT) {
        move_cursor(table, input.kind);
    } else if (at_board && (input.kind == INPUT_ENTER || key == ' ')) {
        play_cell(table, table->cursor);
    } else if (at_board && input.kind == INPUT_CLICK) {
        play_cell(table, grid_cell_at(&table->grid, &table->model->state.game.rules, input));
    } else if (is_playing(table->model) && key >= '0' && key <= '9') {
        table->mode = MODE_TYPING_CELL;
        take_typing(table, input);
    } else {
        run_key(table, key);
    }
}

static void take_input(Table *table, Input input)
{
    const Input command = terminal_as_command(input);

    if (input.kind == INPUT_NONE || input.kind == INPUT_OTHER)
        return;
    if (table->mode == MODE_KEYS) {
        take_command(table, command);
    } else if (table->mode == MODE_CONFIRMING) {
        table->mode = MODE_KEYS;
        if (command.character == 'y')
            session_ask(table->screen->session, ASK_RESIGN);
    } else {
        take_typing(table, input);
    }
}

static bool is_in_view(const Table *table, Cell cell)
{
    const Rules *rules = &table->model->state.game.rules;
    const Area *shown = &table->grid.shown;
    const int row = rules_row(rules, cell) - 1 - shown->row;
    const int col = rules_col(rules, cell) - 1 - shown->col;

    return row >= 0 && row < shown->rows && col >= 0 && col < shown->cols;
}

static void follow_message(Table *table, const Message *message)
{
    const Model *model = table->model;
    const State *state = &model->state;

    if (message->type == MESSAGE_HINT && model->hint != CELL_NONE)
        table->cursor = model->hint;
    if (message->type != MESSAGE_STATE)
        return;
    if (state->event == EVENT_MOVE && state->last != CELL_NONE && !is_in_view(table, state->last))
        table->cursor = state->last;
    if (state->event == EVENT_OFFER && state->offer.kind == OFFER_NONE)
        frame_notice(table->screen, tr("The offer was declined."));
    else if (state->event == EVENT_MOVE || state->event == EVENT_START)
        frame_notice(table->screen, NULL);
}

static void follow_game(Table *table)
{
    const Summary *game = &table->model->state.game;
    const Rules *rules = &game->rules;

    if (table->model->place != PLACE_GAME)
        return;
    if (strcmp(table->game, game->id) != 0 || table->cursor >= rules_cell_count(rules)) {
        g_strlcpy(table->game, game->id, sizeof table->game);
        table->grid = (Grid){0};
        table->cursor = rules_cell(rules, (rules->rows + 1) / 2, (rules->cols + 1) / 2);
    }
    if (table->mode != MODE_TYPING_CHAT && !is_playing(table->model)) {
        table->mode = MODE_KEYS;
        g_string_truncate(table->line, 0);
    }
    if (table->screen->message)
        follow_message(table, table->screen->message);
}

static Millis next_change(const Model *model)
{
    const Millis fill = model_fill_left(model);

    if (model->place == PLACE_GAME)
        return scene_next_change(model);
    return fill == MILLIS_NEVER || fill == 0 ? MILLIS_NEVER : model_now() + (fill - 1) % 1000 + 1;
}

void screen_table(Screen *screen)
{
    g_autoptr(GString) line = g_string_new(NULL);
    Table table = {.screen = screen, .model = screen->model, .line = line};

    while (!screen->ended && screen->model->place != PLACE_NOWHERE) {
        follow_game(&table);
        draw(&table);
        take_input(&table, frame_wait(screen, next_change(screen->model)));
    }
}
