#include "client/screen/scene.h"

#include <string.h>

#include "client/base/locale.h"
#include "common/base/text.h"
#include "common/render/narrate.h"
#include "common/render/phrase.h"
#include "common/render/review.h"
#include "common/render/steps.h"

enum { BOARD_ROW = 3, CHAT_COLS_MIN = 20, PANEL_ROWS = 5, LOW_TIME_MS = 10000 };

static void draw_player(const TextWriter *writer, const Model *model, const State *state, Side side)
{
    const Player *player = &state->game.players[side];
    const bool to_move = state->turn == side;
    const int row = 1 + (int)side;
    int col = terminal_put(row, 1, STYLE_STRONG, to_move ? "> " : "  ");

    terminal_put(row, col, STYLE_STRONG | (side == SIDE_X ? STYLE_FIRST : STYLE_SECOND),
                 writer->marks[side]);
    col += 3;
    if (state->timed) {
        g_autofree char *clock = g_strdup_printf("%5s", phrase_time(state->clock_ms[side]).text);
        col = terminal_put(row, col,
                           (to_move ? STYLE_CHOSEN : STYLE_PLAIN) |
                               (state->clock_ms[side] < LOW_TIME_MS ? STYLE_ALERT : STYLE_PLAIN),
                           clock) +
              2;
    }
    col = terminal_put(row, col, to_move ? STYLE_STRONG : STYLE_PLAIN,
                       phrase_player(writer, player).text) +
          1;
    col = terminal_put(row, col, STYLE_PLAIN,
                       side == writer->you ? tr("(you)")
                       : player->connected ? ""
                                           : tr("(away)"));
    if (model_has_tally(model)) {
        g_autofree char *points = g_strdup_printf(tr("score %g"), model_points(model, side));
        terminal_put(row, col + 2, STYLE_STRONG, points);
    }
}

static void put_turn(const TextWriter *writer, const Model *model, const State *state)
{
    if (state->puzzle.number > 0 && model->sending == CELL_NONE)
        phrase_puzzle(writer, state);
    else if (state->turn == SIDE_NONE)
        phrase_result(writer, &state->game, &state->result);
    else if (model->sending != CELL_NONE)
        write_text(writer, "Sending %s...",
                   phrase_cell(writer, &state->game.rules, model->sending).text);
    else if (state->due.kind != STEP_FREE)
        steps_describe(writer, state);
    else if (state->turn == writer->you)
        write_text(writer, "Your move.");
    else
        write_text(writer, "%s to move.", writer->marks[state->turn]);
}

static void put_status(const TextWriter *writer, const Model *model, const State *state)
{
    const bool running = state->turn != SIDE_NONE;
    const Rules *rules = &state->game.rules;

    put_turn(writer, model, state);
    g_string_append_c(writer->out, ' ');
    if (running && state->game.control.turn_ms > 0)
        g_string_append_printf(writer->out, "(%s) ",
                               phrase_long_time(writer, state->deadline_ms).text);
    if (state->offer.kind != OFFER_NONE)
        phrase_offer(writer, &state->offer);
    else if (model->hint != CELL_NONE && running)
        write_text(writer, "Hint: %s.", phrase_cell(writer, rules, model->hint).text);
    else if (!phrase_absence(writer, state) && !phrase_pass(writer, state) &&
             state->due.kind == STEP_FREE && state->last != CELL_NONE && running)
        write_text(writer, "Last move: %s.", phrase_cell(writer, rules, state->last).text);
}

static void draw_moves(const TextWriter *writer, const Record *record, int ply, Area area)
{
    const int first = CLAMP(ply - area.rows / 2, 0, MAX(record->game.ply - area.rows, 0));

    for (int move = first; move < MIN(record->game.ply, first + area.rows); move++) {
        g_autofree char *text = narrate_move(writer, record, move);
        terminal_put(area.row + move - first, area.col,
                     move == ply - 1 ? STYLE_CHOSEN
                     : move < ply    ? STYLE_PLAIN
                                     : STYLE_FAINT,
                     text);
    }
}

/* What runs on is indented, so that it cannot pass for another's line. */
static void draw_chat(const Model *model, Area area)
{
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_free);

    for (const GList *said = model->chat.tail; said && (int)rows->len < area.rows;
         said = said->prev) {
        g_autoptr(GPtrArray) lines = terminal_wrap(said->data, area.cols - 1);
        for (int i = MIN((int)lines->len, area.rows) - 1; i >= 0 && (int)rows->len < area.rows; i--)
            g_ptr_array_add(rows, g_strconcat(i > 0 ? " " : "", lines->pdata[i], NULL));
    }
    for (int i = 0; i < (int)rows->len; i++)
        terminal_put(area.row + i, area.col, STYLE_PLAIN, rows->pdata[(int)rows->len - 1 - i]);
}

static void draw_panel(const char *text, Area area)
{
    g_autoptr(GPtrArray) lines = terminal_wrap(text, area.cols - 1);

    for (int i = 0; i < MIN((int)lines->len, area.rows); i++)
        terminal_put(area.row + i, area.col, STYLE_PLAIN, lines->pdata[i]);
}

/* Without room beside the board, the chat has one line below it, or more while the player talks. */
static void draw_board_and_chat(const TextWriter *writer, const Model *model, const State *state,
                                Scene *scene, Area area)
{
    const int mark_width = write_mark_width(writer);
    const bool beside = area.cols - (state->game.rules.cols * (mark_width + 2) + 4) > CHAT_COLS_MIN;
    const int below = beside                    ? 0
                      : scene->panel            ? MIN(PANEL_ROWS, area.rows / 3)
                      : model->chat.length == 0 ? 0
                      : scene->talking          ? area.rows / 2
                                                : 1;
    const Area board = {area.row, area.col, area.rows - below,
                        area.cols - (beside ? CHAT_COLS_MIN + 1 : 0)};
    const int edge =
        grid_draw(&scene->grid, board, writer, state, scene->focus, scene->with_cursor) + 1;

    const Area rest = beside ? (Area){area.row, edge, area.rows, terminal_cols() - edge}
                             : (Area){area.row + board.rows, 1, below, area.cols};

    if (scene->panel) {
        draw_panel(scene->panel, rest);
    } else if (scene->record && beside) {
        draw_moves(writer, scene->record, state->game.ply, (Area){area.row, edge, area.rows, 0});
    } else if (below == 1) {
        g_autofree char *newest = text_shorten(model->chat.tail->data, area.cols - 1);
        terminal_put(area.row + board.rows, 1, STYLE_PLAIN, newest);
    } else {
        draw_chat(model, rest);
    }
}

/* On a narrow terminal the rules matter most. */
static bool begin_with_title(const TextWriter *writer, const State *state)
{
    const Summary *game = &state->game;
    g_autofree char *whole = g_strdup_printf(
        "inarow  %s  %s  %s",
        state->puzzle.number > 0 ? phrase_puzzle_title(writer, &state->puzzle).text : game->id,
        phrase_rules(writer, &game->rules).text, game->rated ? tr("rated") : "");
    const char *title = whole;

    while (text_width(title) >= terminal_cols() && strstr(title, "  "))
        title = strstr(title, "  ") + 2;
    return frame_begin(title);
}

bool scene_draw(Screen *screen, const Model *model, Scene *scene)
{
    State state = model_state_now(model);
    TextWriter own = *frame_writer(screen);
    const TextWriter *writer = &own;

    /* A replay has a model of its own, in which no one is "you". */
    own.you = model_writer(model, NULL).you;
    own.notation = model_notation_for(screen->model, &state.game.rules);
    if (!begin_with_title(writer, &state))
        return false;
    draw_player(writer, model, &state, SIDE_X);
    draw_player(writer, model, &state, SIDE_O);
    put_status(writer, model, &state);

    g_autoptr(GPtrArray) status = terminal_wrap(g_strchomp(writer->out->str), terminal_cols() - 2);
    const int status_row = terminal_rows() - FRAME_FOOT_ROWS -
                           MIN((int)status->len, state.due.kind == STEP_FREE ? 2 : 4);
    if (model->sending != CELL_NONE && state.marks[model->sending] == SIDE_NONE &&
        model_is_my_turn(model) && state.due.kind != STEP_PROPOSE)
        state.marks[model->sending] = (uint8_t)state.stone;
    draw_board_and_chat(writer, model, &state, scene,
                        (Area){BOARD_ROW, 1, status_row - BOARD_ROW, terminal_cols() - 1});
    frame_paragraph(status_row, STYLE_STRONG, writer->out->str);
    return true;
}

Millis scene_next_change(const Model *model)
{
    const State state = model_state_now(model);
    const Side turn = state.turn;
    const bool someone_away =
        !state.game.players[SIDE_X].connected || !state.game.players[SIDE_O].connected;
    const Millis left = turn == SIDE_NONE || model_is_halted(model) ? MILLIS_NEVER
                        : state.timed && state.clock_running        ? state.clock_ms[turn]
                        : someone_away                              ? state.deadline_ms
                                                                    : MILLIS_NEVER;

    return model_next_second(left);
}
