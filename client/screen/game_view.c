#include "client/screen/game_view.h"

#include <string.h>

#include "client/base/locale.h"
#include "client/net/correspondence.h"
#include "client/net/requests.h"
#include "client/screen/analysis.h"
#include "client/screen/entry.h"
#include "client/screen/pages.h"
#include "client/screen/replay.h"
#include "client/screen/scene.h"
#include "common/computer/puzzles.h"
#include "common/render/narrate.h"
#include "common/render/phrase.h"
#include "common/render/standings.h"

enum { RING_AFTER_MS = 10000 };

typedef struct {
    Screen *screen;
    const Model *model;
    char game[GAME_ID_SIZE]; /* the one that the cursor belongs to */
    Scene scene;
    Cell unconfirmed; /* the move of a correspondence game that Enter would send */
    bool was_offered;
    Entry *entry;
} GameView;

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

static void draw(GameView *view)
{
    Screen *screen = view->screen;
    const Model *model = view->model;

    view->scene.with_cursor = model_is_playing(model);
    view->scene.talking = view->entry->talking;
    if (model->place == PLACE_GAME ? scene_draw(screen, model, &view->scene) : draw_waiting(screen))
        entry_finish(view->entry, screen);
}

static const char *still_waiting(void)
{
    return tr("The server has yet to answer your last request.");
}

/* Only Enter confirms, so that a double click sends nothing. */
static void ask_to_confirm(GameView *view, Cell cell)
{
    g_autofree char *question = g_strdup_printf(
        tr("Press Enter to send %s."),
        phrase_cell(frame_writer(view->screen), &view->model->state.game.rules, cell).text);

    view->unconfirmed = cell;
    frame_notice(view->screen, STYLE_STRONG, question);
}

static void play_at(GameView *view, Spot spot, bool confirmed)
{
    Session *session = view->screen->session;
    const Cell cell = rules_cell(&view->model->state.game.rules, spot.row, spot.col);

    if (cell != CELL_NONE)
        view->scene.focus = cell;
    if (!model_is_playing(view->model))
        return;
    if (session_is_busy(session))
        frame_notice(view->screen, STYLE_ALERT, still_waiting());
    else if (model_may(view->model, ACTION_CHOOSE) || model_may(view->model, ACTION_DECLARE))
        frame_notice(view->screen, STYLE_ALERT,
                     tr("Choose first, with one of the keys below and Enter."));
    else if (model_corresponds(view->model) && model_is_my_turn(view->model) && !confirmed &&
             cell != CELL_NONE)
        ask_to_confirm(view, cell);
    else
        session_move(session, spot, frame_writer(view->screen)->notation);
}

static void play_cell(GameView *view, Cell cell, bool confirmed)
{
    const Rules *rules = &view->model->state.game.rules;

    if (cell != CELL_NONE)
        play_at(view, rules_spot(rules, cell), confirmed);
}

/* One who has no cursor wants the board itself to move, so the focus leaps past the view's edge. */
static int step_focus(int at, int way, bool scrolling, int first_shown, int shown)
{
    if (!scrolling || way == 0)
        return at + way;
    return (way < 0 ? first_shown + 1 : first_shown + shown) + way * shown / 3;
}

static void move_cursor(GameView *view, InputKind arrow)
{
    const Rules *rules = &view->model->state.game.rules;
    const Area *shown = &view->scene.grid.shown;
    const bool scrolling = !model_is_playing(view->model);
    const int row =
        step_focus(rules_row(rules, view->scene.focus), (arrow == INPUT_DOWN) - (arrow == INPUT_UP),
                   scrolling, shown->row, shown->rows);
    const int col = step_focus(rules_col(rules, view->scene.focus),
                               (arrow == INPUT_RIGHT) - (arrow == INPUT_LEFT), scrolling,
                               shown->col, shown->cols);

    view->scene.focus = rules_cell(rules, CLAMP(row, 1, rules->rows), CLAMP(col, 1, rules->cols));
}

static void report(Screen *screen)
{
    g_autofree char *reason = frame_ask_exactly(screen, tr("Report to the operator"),
                                                tr("What is wrong?"), REPORT_TEXT_MAX, false);
    cJSON *fields = reason && *reason ? cJSON_CreateObject() : NULL;

    if (fields && cJSON_AddStringToObject(fields, "text", reason))
        session_send(screen->session, "report", fields);
}

static void run_key(GameView *view, const Binding *binding)
{
    Session *session = view->screen->session;

    switch (binding->effect) {
    case EFFECT_ASK:
        session_ask(session, binding->ask);
        break;
    case EFFECT_CHOOSE:
        session_act(session, game_event_of(GAME_EVENT_CHOICE, (int)binding->take), false);
        break;
    case EFFECT_DECLARE:
        session_act(session, game_event_of(GAME_EVENT_DECLARE, (int)binding->key - '0'), false);
        break;
    case EFFECT_TALK:
        view->entry->talking = true;
        break;
    case EFFECT_REVIEW:
        session_visit(session, VISIT_RECORD, view->model->state.game.id);
        break;
    case EFFECT_NEXT_LEVEL:
        session_play_next_level(session);
        break;
    case EFFECT_NEXT_GAME:
        if (correspondence_next(session))
            correspondence_open(session, correspondence_next(session));
        break;
    case EFFECT_CALL_OFF:
        session_ask(session, ASK_RESIGN);
        break;
    case EFFECT_PUZZLE:
    case EFFECT_DAILY_PUZZLE:
        session_puzzle(session, binding->effect == EFFECT_PUZZLE ? "" : "daily", &(Failure){0});
        break;
    case EFFECT_REPORT:
        report(view->screen);
        break;
    case EFFECT_GUIDE:
        screen_guide(view->screen);
        break;
    case EFFECT_QUIT:
        view->screen->ended = true;
        break;
    }
}

static void take_at_board(GameView *view, Input input)
{
    const Binding *menu = keys_find(view->model, 'm');

    if (input.kind >= INPUT_UP && input.kind <= INPUT_RIGHT)
        move_cursor(view, input.kind);
    else if (input.kind == INPUT_ENTER)
        play_cell(view, view->scene.focus, view->scene.focus == view->unconfirmed);
    else if (input.kind == INPUT_CLICK)
        play_cell(view, grid_cell_at(&view->scene.grid, &view->model->state.game.rules, input),
                  false);
    /* One who sat at the board would lose the rematch, to an Esc too many or half a sequence. */
    else if (input.kind == INPUT_ESCAPE && menu && !model_may(view->model, ACTION_REMATCH))
        run_key(view, menu);
}

static void take_input(GameView *view, Input input)
{
    const EntryResult result = entry_take(view->entry, view->screen, input);

    if (result.kind == ENTRY_KEY)
        run_key(view, result.binding);
    else if (result.kind == ENTRY_CELL)
        play_at(view, result.spot, false);
    else if (result.kind == ENTRY_UNUSED && view->model->place == PLACE_GAME)
        take_at_board(view, input);
}

static bool is_in_view(const GameView *view, Cell cell)
{
    const Rules *rules = &view->model->state.game.rules;
    const Area *shown = &view->scene.grid.shown;
    const int row = rules_row(rules, cell) - 1 - shown->row;
    const int col = rules_col(rules, cell) - 1 - shown->col;

    return row >= 0 && row < shown->rows && col >= 0 && col < shown->cols;
}

/* One who has pressed no key for a while may be looking elsewhere. */
static bool needs_waking(const GameView *view)
{
    const Model *model = view->model;
    const Event event = model->state.event;

    return model_is_seated(model) && millis_steady() - view->screen->pressed_at > RING_AFTER_MS &&
           (event == EVENT_START ||
            ((event == EVENT_MOVE || event == EVENT_CHOOSE) && model_is_my_turn(model)) ||
            (event == EVENT_OFFER && model_may(model, ACTION_DECLINE)));
}

static void follow_state(GameView *view, const State *state)
{
    const bool declined =
        state->event == EVENT_OFFER && state->offer.kind == OFFER_NONE && !view->was_offered;

    if (state->event == EVENT_MOVE && state->last != CELL_NONE && !is_in_view(view, state->last))
        view->scene.focus = state->last;
    /* The notice of a board that this game has set aside stays. */
    if (state->event != EVENT_START || !view->screen->set_aside)
        frame_notice(view->screen, STYLE_STRONG,
                     declined                         ? tr("The offer was declined.")
                     : state->event == EVENT_TAKEBACK ? tr("The move is taken back.")
                     : state_has_just_settled(state)  ? tr("The sides are settled.")
                                                      : NULL);
    view->unconfirmed = CELL_NONE;
    view->was_offered = model_may(view->model, ACTION_DECLINE);
    if (view->model->entered && model_is_over(view->model))
        frame_notice(view->screen, STYLE_STRONG, tr("Your next game starts by itself."));
    if (needs_waking(view))
        terminal_ring();
}

/* On the analysis board, at its first move. */
static void show_solution(const GameView *view, const AnalysisView *solution)
{
    const int number = view->model->state.puzzle.number;

    if (number < 1 || number > PUZZLES_COUNT || solution->best.count == 0)
        return;
    g_autoptr(Board) board = puzzle_board(puzzle_at(number));
    Study *study = study_new_empty(&board->rules);
    for (int ply = 0; ply < board->ply; ply++)
        study_play(study, board->moves[ply]);
    study_add_line(study, &solution->best.lines[0].variation);
    study->walk.ply = MIN(study->walk.ply + 1, study->walk.line.game.ply);
    frame_notice(view->screen, STYLE_STRONG,
                 tr("That is the first move of the solution. Press . for each next one."));
    screen_analyse(view->screen, study, NULL);
}

static void follow_message(GameView *view, const Message *message)
{
    if (!session_is_busy(view->screen->session) &&
        g_strcmp0(view->screen->notice, still_waiting()) == 0)
        frame_notice(view->screen, STYLE_PLAIN, NULL);
    if (message->type == MESSAGE_STATE) {
        follow_state(view, &view->model->state);
    } else if (message->type == MESSAGE_HINT && view->model->hint != CELL_NONE) {
        view->scene.focus = view->model->hint;
    } else if (message->type == MESSAGE_ANALYSIS) {
        show_solution(view, &message->analysis);
    } else if (message->type == MESSAGE_RECORD) {
        screen_replay(view->screen, &message->record);
    } else if (message->type == MESSAGE_TOURNAMENT && !model_is_running(view->model)) {
        const TextWriter *writer = frame_writer(view->screen);

        narrate_tournament(writer, &message->tournament);
        g_autofree char *text = g_strdup(writer->out->str);
        if (view->model->entered)
            return;
        frame_notice(view->screen, STYLE_PLAIN, NULL);
        screen_page(view->screen, tr("Standings"), text);
    }
}

static void follow_game(GameView *view)
{
    const Summary *game = &view->model->state.game;
    const Rules *rules = &game->rules;

    if (view->model->place != PLACE_GAME)
        return;
    if (strcmp(view->game, game->id) != 0 || view->scene.focus >= rules_cell_count(rules)) {
        g_strlcpy(view->game, game->id, sizeof view->game);
        view->scene.grid = (Grid){0};
        view->scene.focus = rules_centre(rules);
    }
}

static Millis next_change(const Model *model)
{
    return model->place == PLACE_GAME ? scene_next_change(model)
                                      : model_next_second(model_fill_left(model));
}

void screen_game_view(Screen *screen)
{
    g_auto(Entry) entry = {0};
    GameView view = {
        .screen = screen, .model = screen->model, .unconfirmed = CELL_NONE, .entry = &entry};

    entry_init(&entry);
    while (!screen->ended && screen->model->place != PLACE_NOWHERE) {
        follow_game(&view);
        if (screen->message && screen->model->place == PLACE_GAME) {
            follow_message(&view, g_steal_pointer(&screen->message));
            continue;
        }
        draw(&view);
        take_input(&view, frame_wait(screen, next_change(screen->model)));
    }
}
