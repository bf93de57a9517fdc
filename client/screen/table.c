#include "client/screen/table.h"

#include <string.h>

#include "client/base/locale.h"
#include "client/screen/entry.h"
#include "client/screen/pages.h"
#include "client/screen/replay.h"
#include "client/screen/scene.h"
#include "common/render/narrate.h"
#include "common/render/standings.h"

enum { RING_AFTER_MS = 10000 };

typedef struct {
    Screen *screen;
    const Model *model;
    char game[GAME_ID_SIZE]; /* the one that the cursor belongs to */
    Scene scene;
    bool was_offered;
    Entry *entry;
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

    table->scene.with_cursor = model_is_playing(model);
    table->scene.talking = table->entry->talking;
    if (model->place == PLACE_GAME ? scene_draw(screen, model, &table->scene)
                                   : draw_waiting(screen))
        entry_finish(table->entry, screen);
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
    else if (model_may(table->model, ACTION_CHOOSE))
        frame_notice(table->screen, STYLE_ALERT,
                     tr("Choose first, with one of the keys below and Enter."));
    else
        session_move(session, spot, frame_writer(table->screen)->notation);
}

static void play_cell(Table *table, Cell cell)
{
    const Rules *rules = &table->model->state.game.rules;

    if (cell != CELL_NONE)
        play_at(table, rules_spot(rules, cell));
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

static void run_key(Table *table, const Binding *binding)
{
    Session *session = table->screen->session;

    switch (binding->effect) {
    case EFFECT_ASK:
        session_ask(session, binding->ask);
        break;
    case EFFECT_CHOOSE:
        session_choose(session, binding->take);
        break;
    case EFFECT_TALK:
        table->entry->talking = true;
        break;
    case EFFECT_REVIEW:
        session_visit(session, VISIT_RECORD, table->model->state.game.id);
        break;
    case EFFECT_GUIDE:
        screen_guide(table->screen);
        break;
    case EFFECT_QUIT:
        table->screen->ended = true;
        break;
    }
}

static void take_at_board(Table *table, Input input)
{
    const Binding *menu = keys_find(table->model, 'm');

    if (input.kind >= INPUT_UP && input.kind <= INPUT_RIGHT)
        move_cursor(table, input.kind);
    else if (input.kind == INPUT_ENTER)
        play_cell(table, table->scene.focus);
    else if (input.kind == INPUT_CLICK)
        play_cell(table, grid_cell_at(&table->scene.grid, &table->model->state.game.rules, input));
    /* One who sat at the board would lose the rematch, to an Esc too many or half a sequence. */
    else if (input.kind == INPUT_ESCAPE && menu && !model_may(table->model, ACTION_REMATCH))
        run_key(table, menu);
}

static void take_input(Table *table, Input input)
{
    const EntryResult result = entry_take(table->entry, table->screen, input);

    if (result.kind == ENTRY_KEY)
        run_key(table, result.binding);
    else if (result.kind == ENTRY_CELL)
        play_at(table, result.spot);
    else if (result.kind == ENTRY_UNUSED && table->model->place == PLACE_GAME)
        take_at_board(table, input);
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

    return model_is_seated(model) && millis_steady() - table->screen->pressed_at > RING_AFTER_MS &&
           (event == EVENT_START ||
            ((event == EVENT_MOVE || event == EVENT_CHOOSE) && model_is_my_turn(model)) ||
            (event == EVENT_OFFER && model_may(model, ACTION_DECLINE)));
}

static void follow_state(Table *table, const State *state)
{
    const bool declined =
        state->event == EVENT_OFFER && state->offer.kind == OFFER_NONE && !table->was_offered;

    if (state->event == EVENT_MOVE && state->last != CELL_NONE && !is_in_view(table, state->last))
        table->scene.focus = state->last;
    frame_notice(table->screen, STYLE_STRONG,
                 declined                         ? tr("The offer was declined.")
                 : state->event == EVENT_TAKEBACK ? tr("The move is taken back.")
                 : state->event == EVENT_CHOOSE && state->due.kind == STEP_FREE
                     ? tr("The sides are settled.")
                     : NULL);
    table->was_offered = model_may(table->model, ACTION_DECLINE);
    if (table->model->entered && model_is_over(table->model))
        frame_notice(table->screen, STYLE_STRONG, tr("Your next game starts by itself."));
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
        screen_replay(table->screen, &message->record);
    } else if (message->type == MESSAGE_TOURNAMENT && !model_is_running(table->model)) {
        const TextWriter *writer = frame_writer(table->screen);

        narrate_tournament(writer, &message->tournament);
        g_autofree char *text = g_strdup(writer->out->str);
        if (table->model->entered)
            return;
        frame_notice(table->screen, STYLE_PLAIN, NULL);
        screen_page(table->screen, tr("Standings"), text);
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
}

static Millis next_change(const Model *model)
{
    return model->place == PLACE_GAME ? scene_next_change(model)
                                      : model_next_second(model_fill_left(model));
}

void screen_table(Screen *screen)
{
    g_auto(Entry) entry = {0};
    Table table = {.screen = screen, .model = screen->model, .entry = &entry};

    entry_init(&entry);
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
