#include "client/screen/table.h"

#include <string.h>

#include "client/locale.h"
#include "client/screen/keys.h"
#include "client/screen/replay.h"
#include "client/screen/scene.h"
#include "common/protocol/parse.h"
#include "common/render/narrate.h"

enum { TYPED_CELL_MAX = 8, RING_AFTER_MS = 10000 };

typedef enum {
    MODE_KEYS,
    MODE_TYPING_CELL,
    MODE_TYPING_CHAT,
    MODE_CONFIRMING_RESIGN,
    MODE_CONFIRMING_QUIT
} Mode;

typedef struct {
    Screen *screen;
    const Model *model;
    char game[GAME_ID_SIZE]; /* the one that the cursor belongs to */
    Scene scene;
    bool was_offered;
    Mode mode;
    GString *line;
} Table;

static bool draw_waiting(Screen *screen)
{
    const TextWriter *writer = frame_writer(screen);
    Waiting waiting = screen->model->waiting;

    waiting.fill_ms = model_fill_left(screen->model);
    narrate_waiting(writer, &waiting);
    if (!frame_begin("inarow"))
        return false;
    frame_paragraph(2, STYLE_PLAIN, writer->out->str);
    return true;
}

static void draw(Table *table)
{
    Screen *screen = table->screen;
    const Model *model = table->model;
    g_autofree char *keys = keys_list(model);

    table->scene.with_cursor = model_is_playing(model);
    table->scene.talking = table->mode == MODE_TYPING_CHAT;
    if (!(model->place == PLACE_GAME ? scene_draw(screen, model, &table->scene)
                                     : draw_waiting(screen)))
        return;
    if (table->mode == MODE_TYPING_CELL || table->mode == MODE_TYPING_CHAT)
        frame_finish_with_line(screen,
                               table->mode == MODE_TYPING_CELL ? tr("Row and column:") : tr("Say:"),
                               table->line);
    else if (table->mode == MODE_CONFIRMING_QUIT)
        frame_finish(screen, tr("Quit, and lose this game?  y yes  n no"));
    else
        frame_finish(screen,
                     table->mode == MODE_CONFIRMING_RESIGN ? tr("Resign?  y yes  n no") : keys);
}

static const char *still_waiting(void)
{
    return tr("The server has yet to answer your last request.");
}

static void play_at(Table *table, Spot spot)
{
    Session *session = table->screen->session;
    const Cell cell = rules_cell(&table->model->state.game.rules, spot.row, spot.col);

    if (cell != CELL_NONE)
        table->scene.focus = cell;
    if (!model_is_playing(table->model))
        return;
    if (session_is_busy(session))
        frame_notice(table->screen, STYLE_ALERT, still_waiting());
    else
        session_move(session, spot);
}

static void play_cell(Table *table, Cell cell)
{
    const Rules *rules = &table->model->state.game.rules;

    if (cell != CELL_NONE)
        play_at(table, rules_spot(rules, cell));
}

static void submit_line(Table *table)
{
    Failure failure = {.lang = locale_lang()};
    Spot spot;

    if (table->line->len == 0)
        return;
    if (table->mode == MODE_TYPING_CHAT)
        session_say(table->screen->session, table->line->str);
    else if (parse_spot(table->line->str, &table->model->state.game.rules, &spot, &failure))
        play_at(table, spot);
    else
        frame_notice(table->screen, STYLE_ALERT, failure.message);
}

static void take_typing(Table *table, Input input)
{
    frame_edit(table->line, input, table->mode == MODE_TYPING_CHAT ? CHAT_MAX : TYPED_CELL_MAX);
    if (input.kind == INPUT_ENTER)
        submit_line(table);
    if (input.kind == INPUT_ENTER || input.kind == INPUT_ESCAPE) {
        table->mode = MODE_KEYS;
        g_string_truncate(table->line, 0);
    }
}

/* One who has no cursor wants the board itself to move, so the focus leaps past the view's edge. */
static int step_focus(int at, int way, bool scrolling, int first_shown, int shown)
{
    if (!scrolling || way == 0)
        return at + way;
    return (way < 0 ? first_shown + 1 : first_shown + shown) + way * shown / 3;
}

static void move_cursor(Table *table, InputKind arrow)
{
    const Rules *rules = &table->model->state.game.rules;
    const Area *shown = &table->scene.grid.shown;
    const bool scrolling = !model_is_playing(table->model);
    const int row =
        step_focus(rules_row(rules, table->scene.focus),
                   (arrow == INPUT_DOWN) - (arrow == INPUT_UP), scrolling, shown->row, shown->rows);
    const int col = step_focus(rules_col(rules, table->scene.focus),
                               (arrow == INPUT_RIGHT) - (arrow == INPUT_LEFT), scrolling,
                               shown->col, shown->cols);

    table->scene.focus = rules_cell(rules, CLAMP(row, 1, rules->rows), CLAMP(col, 1, rules->cols));
}

static void run_key(Table *table, gunichar key)
{
    Session *session = table->screen->session;
    const Binding *binding = keys_find(table->model, key);

    switch (binding ? binding->action : ACTION_NONE) {
    case ACTION_ASK:
        session_ask(session, binding->ask);
        break;
    case ACTION_RESIGN:
        table->mode = MODE_CONFIRMING_RESIGN;
        break;
    case ACTION_TALK:
        table->mode = MODE_TYPING_CHAT;
        break;
    case ACTION_REVIEW:
        session_visit(session, VISIT_RECORD, table->model->state.game.id);
        break;
    case ACTION_QUIT:
        /* No seat is kept in a game without a server. */
        if (table->model->options->local && model_is_playing(table->model))
            table->mode = MODE_CONFIRMING_QUIT;
        else
            table->screen->ended = true;
        break;
    case ACTION_NONE:
        break;
    }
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
        play_cell(table, table->scene.focus);
    } else if (at_board && input.kind == INPUT_CLICK) {
        play_cell(table, grid_cell_at(&table->scene.grid, &table->model->state.game.rules, input));
    } else if (model_is_playing(table->model) && key >= '0' && key <= '9') {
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
    } else if (table->mode == MODE_TYPING_CELL || table->mode == MODE_TYPING_CHAT) {
        take_typing(table, input);
    } else {
        if (command.character == 'y' && table->mode == MODE_CONFIRMING_RESIGN)
            session_ask(table->screen->session, ASK_RESIGN);
        else if (command.character == 'y')
            table->screen->ended = true;
        table->mode = MODE_KEYS;
    }
}

static bool is_in_view(const Table *table, Cell cell)
{
    const Rules *rules = &table->model->state.game.rules;
    const Area *shown = &table->scene.grid.shown;
    const int row = rules_row(rules, cell) - 1 - shown->row;
    const int col = rules_col(rules, cell) - 1 - shown->col;

    return row >= 0 && row < shown->rows && col >= 0 && col < shown->cols;
}

/* One who has pressed no key for a while may be looking elsewhere. */
static bool needs_waking(const Table *table)
{
    const Model *model = table->model;
    const Event event = model->state.event;

    return model_is_seated(model) && model_now() - table->screen->pressed_at > RING_AFTER_MS &&
           (event == EVENT_START || (event == EVENT_MOVE && model_is_my_turn(model)) ||
            (event == EVENT_OFFER && model_is_offered(model)));
}

static void follow_state(Table *table, const State *state)
{
    const bool declined =
        state->event == EVENT_OFFER && state->offer.kind == OFFER_NONE && !table->was_offered;

    if (state->event == EVENT_MOVE && state->last != CELL_NONE && !is_in_view(table, state->last))
        table->scene.focus = state->last;
    frame_notice(table->screen, STYLE_STRONG, declined ? tr("The offer was declined.") : NULL);
    table->was_offered = model_is_offered(table->model);
    if (needs_waking(table))
        terminal_ring();
}

static void follow_message(Table *table, const Message *message)
{
    if (!session_is_busy(table->screen->session) &&
        g_strcmp0(table->screen->notice, still_waiting()) == 0)
        frame_notice(table->screen, STYLE_PLAIN, NULL);
    if (message->type == MESSAGE_STATE) {
        follow_state(table, &table->model->state);
    } else if (message->type == MESSAGE_HINT && table->model->hint != CELL_NONE) {
        table->scene.focus = table->model->hint;
    } else if (message->type == MESSAGE_RECORD) {
        const Record record = message->record;
        screen_replay(table->screen, &record);
    }
}

static void follow_game(Table *table)
{
    const Summary *game = &table->model->state.game;
    const Rules *rules = &game->rules;

    if (table->model->place != PLACE_GAME)
        return;
    if (strcmp(table->game, game->id) != 0 || table->scene.focus >= rules_cell_count(rules)) {
        g_strlcpy(table->game, game->id, sizeof table->game);
        table->scene.grid = (Grid){0};
        table->scene.focus = rules_centre(rules);
    }
    if (table->mode != MODE_TYPING_CHAT && !model_is_playing(table->model)) {
        table->mode = MODE_KEYS;
        g_string_truncate(table->line, 0);
    }
}

static Millis next_change(const Model *model)
{
    return model->place == PLACE_GAME ? scene_next_change(model)
                                      : model_next_second(model_fill_left(model));
}

void screen_table(Screen *screen)
{
    g_autoptr(GString) line = g_string_new(NULL);
    Table table = {.screen = screen, .model = screen->model, .line = line};

    while (!screen->ended && screen->model->place != PLACE_NOWHERE) {
        follow_game(&table);
        if (screen->message && screen->model->place == PLACE_GAME) {
            follow_message(&table, g_steal_pointer(&screen->message));
            continue;
        }
        draw(&table);
        take_input(&table, frame_wait(screen, next_change(screen->model)));
    }
}
