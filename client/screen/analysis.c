#include "client/screen/analysis.h"

#include "client/base/locale.h"
#include "client/screen/scene.h"
#include "client/views/menu.h"
#include "common/base/text.h"
#include "common/protocol/parse.h"
#include "common/render/review.h"

enum {
    COMMENT_MAX = 1000,
    TYPED_MAX = 8,
    JUDGING_STEPS = 8,
    NEAR_ENOUGH_POINTS = 10,
    MOVES_SHOWN = 9
};

typedef struct {
    Screen *screen;
    Study *study;
    Scene scene;
    GString *line;            /* a cell or a key, which acts on Enter */
    const Exercise *exercise; /* until it is solved; meanwhile the computer's view is hidden */
    int exercise_ply;
    bool plays_on;
    const char *warning; /* that the last key brought, about unsaved work; or NULL */
} Analyser;

static const Rules *rules_of(const Analyser *analyser)
{
    return &analyser->study->walk.line.game.rules;
}

static TextWriter writer_for(const Analyser *analyser)
{
    TextWriter writer = *frame_writer(analyser->screen);

    writer.notation = model_notation_for(analyser->screen->model, rules_of(analyser));
    return writer;
}

static void put_panel(const Analyser *analyser, const TextWriter *writer, const BestLines *best)
{
    if (analyser->exercise)
        write_line(
            writer, "Find a better move for %s than %s.",
            writer->marks[record_stone_at(&analyser->study->walk.line, analyser->exercise_ply)],
            phrase_cell(writer, rules_of(analyser), analyser->exercise->played).text);
    for (int i = 0; best && i < best->count; i++) {
        g_string_append_printf(writer->out, "%d  %s: ", i + 1,
                               phrase_prospect(writer, &best->lines[i]).text);
        phrase_variation(writer, rules_of(analyser), &best->lines[i].variation, MOVES_SHOWN);
        write_end_line(writer);
    }
    if (best && !best->final)
        write_line(writer, "Depth %d", best->depth);
    if (!analyser->exercise)
        walk_describe(&analyser->study->walk, writer);
}

static void draw(Analyser *analyser)
{
    Screen *screen = analyser->screen;
    const Walk *walk = &analyser->study->walk;
    const BestLines *best = analyser->exercise ? NULL : study_best(analyser->study);
    const TextWriter writer = writer_for(analyser);
    int16_t ranks[CELLS_MAX] = {0};
    Model shown;

    for (int i = 0; best && i < best->count; i++)
        ranks[best->lines[i].variation.moves[0]] = (int16_t)(i + 1);
    put_panel(analyser, &writer, best);
    g_autofree char *panel = g_strdup(writer.out->str);
    model_init(&shown, screen->model->options);
    model_show_record(&shown, &walk->line, walk->ply);
    analyser->scene.panel = panel;
    analyser->scene.grid.numbers = ranks;
    const bool fits = scene_draw(screen, &shown, &analyser->scene);
    analyser->scene.panel = NULL;
    analyser->scene.grid.numbers = NULL;
    if (fits && analyser->line->len > 0)
        frame_finish_with_line(screen, ">", analyser->line->str, tr("done"));
    else if (fits)
        frame_finish(screen, analyser->exercise
                                 ? tr("Arrows move  Enter play  ? show the answer  Esc close")
                                 : tr("Arrows move  Enter play  , back  . forward  ? best move  v "
                                      "variation  c comment  x/o/e "
                                      "set up  t turn  s save  p play on  Esc close"));
}

static void play(Analyser *analyser, Cell cell)
{
    const guint nodes = analyser->study->walk.tree->len;

    if (cell == CELL_NONE)
        return;
    analyser->scene.focus = cell;
    if (study_play(analyser->study, cell))
        analyser->study->is_unsaved |=
            analyser->study->walk.tree->len > nodes && !analyser->exercise;
    else
        frame_notice(analyser->screen, STYLE_ALERT, tr("That move is not legal here."));
}

static void set_up(Analyser *analyser, Cell cell, Side mark)
{
    Study *next = study_set_up(analyser->study, cell, mark);

    analyser->study = next ? next : analyser->study;
    frame_notice(analyser->screen, next ? STYLE_PLAIN : STYLE_ALERT,
                 next ? tr("The board now begins here, with this as its starting position. Go back "
                           "to undo the change.")
                      : tr("The game would be over in that position."));
}

/* Unsaved work goes only at the second try. */
static bool may_drop(Analyser *analyser, bool is_unsaved, const char *warning)
{
    if (!is_unsaved || analyser->warning == warning)
        return true;
    frame_notice(analyser->screen, STYLE_ALERT, warning);
    analyser->warning = warning;
    return false;
}

static void go_back(Analyser *analyser)
{
    if (analyser->study->walk.ply > 0)
        analyser->study->walk.ply--;
    else if (analyser->study->earlier &&
             (!study_has_tree(analyser->study) ||
              may_drop(analyser, analyser->study->is_unsaved,
                       tr("Going further back drops the moves since the set-up. Press s to save, "
                          "or comma to drop them."))))
        analyser->study = study_undo_set_up(analyser->study);
}

static void edit_comment(Analyser *analyser)
{
    g_autofree char *text =
        frame_ask_exactly(analyser->screen, tr("Comment"), ">", COMMENT_MAX, false);

    if (text)
        study_comment(analyser->study, text);
}

static void save(Screen *screen, Study *study)
{
    g_autofree char *sentences = study_save(study);

    frame_notice(screen, STYLE_STRONG, sentences);
}

/* False if it is no key. */
static bool run_key(Analyser *analyser, char key)
{
    const Walk *walk = &analyser->study->walk;

    if (key == 'x' || key == 'o' || key == 'e')
        set_up(analyser, analyser->scene.focus,
               key == 'x'   ? SIDE_X
               : key == 'o' ? SIDE_O
                            : SIDE_NONE);
    else if (key == 't')
        set_up(analyser, CELL_NONE, SIDE_NONE);
    else if (key == 'v')
        walk_vary(&analyser->study->walk);
    else if (key == 'c')
        edit_comment(analyser);
    else if (key == 's')
        save(analyser->screen, analyser->study);
    else if (key == 'p')
        analyser->plays_on =
            menu_play_on(analyser->screen->session, &walk->line, walk->ply, OPPONENT_COMPUTER);
    else
        return false;
    return true;
}

static void submit(Analyser *analyser)
{
    g_autofree char *typed = text_fold(analyser->line->str);
    Notation notation = NOTATION_NUMBERS;
    Spot spot = {0};

    g_string_truncate(analyser->line, 0);
    if (!*typed)
        play(analyser, analyser->scene.focus);
    else if (parse_spot(typed, rules_of(analyser), &spot, &notation, &(Failure){0}) &&
             rules_cell(rules_of(analyser), spot.row, spot.col) != CELL_NONE)
        play(analyser, rules_cell(rules_of(analyser), spot.row, spot.col));
    else if (typed[1] || analyser->exercise || !run_key(analyser, *typed))
        frame_notice(analyser->screen, STYLE_ALERT,
                     tr("That is neither a cell, such as 2 3 or h8, nor a key listed below."));
}

static void play_best(Analyser *analyser)
{
    const Exercise *exercise = g_steal_pointer(&analyser->exercise);
    const BestLines *best = study_best(analyser->study);

    if (exercise)
        analyser->study->walk.ply = analyser->exercise_ply;
    if (exercise || best)
        play(analyser,
             (Cell)(exercise ? exercise->judgement.best : best->lines[0].variation.moves[0]));
}

static void move_cursor(Analyser *analyser, InputKind arrow)
{
    const Spot from = rules_spot(rules_of(analyser), analyser->scene.focus);
    const Cell to =
        rules_cell(rules_of(analyser), from.row + (arrow == INPUT_DOWN) - (arrow == INPUT_UP),
                   from.col + (arrow == INPUT_RIGHT) - (arrow == INPUT_LEFT));

    analyser->scene.focus = (Cell)(to == CELL_NONE ? analyser->scene.focus : to);
}

/* False if it is none of the keys that step through the moves. */
static bool step(Analyser *analyser, Input input)
{
    Walk *walk = &analyser->study->walk;

    if (input.character == ',' || input.kind == INPUT_ERASE)
        go_back(analyser);
    else if (input.character == '.' || input.character == ' ')
        walk->ply = MIN(walk->ply + 1, walk->line.game.ply);
    else if (input.kind == INPUT_HOME || input.kind == INPUT_END)
        walk->ply = input.kind == INPUT_HOME ? 0 : walk->line.game.ply;
    else
        return false;
    return true;
}

static void take_input(Analyser *analyser, Input input)
{
    const bool is_typing = analyser->line->len > 0;

    if (input.kind == INPUT_ENTER)
        submit(analyser);
    else if (input.kind == INPUT_ESCAPE)
        g_string_truncate(analyser->line, 0);
    else if (input.kind == INPUT_CLICK)
        play(analyser, grid_cell_at(&analyser->scene.grid, rules_of(analyser), input));
    else if (input.kind >= INPUT_UP && input.kind <= INPUT_RIGHT)
        move_cursor(analyser, input.kind);
    else if (input.character == '?')
        play_best(analyser);
    else if (is_typing || analyser->exercise || !step(analyser, input))
        frame_edit(analyser->line, input, TYPED_MAX);
}

/* The move that the player has tried is good if it keeps about the chances that there were. */
static void judge_try(Analyser *analyser)
{
    Study *study = analyser->study;
    const Exercise *exercise = analyser->exercise;
    const Cell tried = study->walk.line.moves[analyser->exercise_ply];
    const Side mover = record_stone_at(&study->walk.line, analyser->exercise_ply);

    for (int steps = 0; steps < JUDGING_STEPS && study_think(study); steps++)
        continue;
    g_autoptr(Board) board = study_board(study);
    const AnalysisLine *best = study_best(study) ? study_best(study)->lines : NULL;
    const Side winner = best ? best->winner : board_winner(board);
    const int loss =
        (exercise->chance_before - (best ? best->chance : 50)) * (mover == SIDE_X ? 1 : -1);
    /* Where a line could be made at once, a slower win misses it just as the played move did. */
    const bool wins = winner == mover && (!best || exercise->judgement.overlooked != TACTIC_LINE);
    const bool holds = winner == SIDE_NONE && exercise->judgement.verdict != VERDICT_MISSED_WIN &&
                       loss <= NEAR_ENOUGH_POINTS;
    const bool is_good =
        tried == exercise->judgement.best || (tried != exercise->played && (wins || holds));

    frame_notice(analyser->screen, is_good ? STYLE_STRONG : STYLE_ALERT,
                 is_good ? tr("Yes, that is better.") : tr("That is no better. Try another move."));
    if (is_good)
        analyser->exercise = NULL;
    else
        study->walk.ply = analyser->exercise_ply;
}

/* There is room for one board, so an older one goes into a file. If that fails, it stays behind the
 * new one. */
static void set_aside(Screen *screen, Study *study)
{
    Study *first = study;

    if (!study_is_unsaved(study)) {
        study_free(study);
        return;
    }
    frame_notice(screen, STYLE_PLAIN,
                 tr("Your unsaved board waits under \"Analysis board\" in the menu."));
    if (screen->set_aside)
        save(screen, screen->set_aside);
    while (first->earlier)
        first = first->earlier;
    if (study_is_unsaved(screen->set_aside))
        first->earlier = screen->set_aside;
    else
        study_free(screen->set_aside);
    screen->set_aside = study;
}

bool screen_analyse(Screen *screen, Study *study, const Exercise *exercise)
{
    g_autoptr(GString) line = g_string_new(NULL);
    Analyser analyser = {screen, study,    {.with_cursor = true},
                         line,   exercise, .exercise_ply = study->walk.ply};

    analyser.scene.focus = rules_centre(rules_of(&analyser));
    /* A game that begins meanwhile must not go unseen, nor be analysed. */
    while (!screen->ended && !analyser.plays_on &&
           (!model_is_playing(screen->model) || model_in_puzzle(screen->model))) {
        const bool goes_on =
            !analyser.exercise && !terminal_has_input() && study_think(analyser.study);

        draw(&analyser);
        const Input input = frame_wait(screen, goes_on ? 0 : MILLIS_NEVER);
        const char *warning = analyser.warning;

        if (input.kind != INPUT_ESCAPE || line->len > 0)
            take_input(&analyser, input);
        else if (may_drop(&analyser, study_is_unsaved(analyser.study),
                          tr("This board is not saved. s saves it; Esc again drops it."))) {
            study_free(analyser.study);
            return false;
        }
        if (input.kind != INPUT_NONE && analyser.warning == warning)
            analyser.warning = NULL;
        if (analyser.exercise && analyser.study->walk.ply > analyser.exercise_ply)
            judge_try(&analyser);
    }
    set_aside(screen, analyser.study);
    return analyser.plays_on;
}

void screen_analyse_from_menu(Screen *screen)
{
    if (screen->set_aside) {
        screen_analyse(screen, g_steal_pointer(&screen->set_aside), NULL);
        return;
    }
    for (;;) {
        g_autofree char *words =
            frame_ask(screen, tr("Analysis board"),
                      tr("Enter for gomoku, or rules such as renju or 7x7x4:"), COMMENT_MAX);
        g_auto(PlayRequest) play = {0};
        Failure failure = {.lang = locale_lang()};

        if (words && play_request_read(&play, *words ? words : "gomoku", &failure))
            screen_analyse(screen, study_new_empty(&play.request.rules), NULL);
        if (!*failure.message)
            return;
        frame_notice(screen, STYLE_ALERT, failure.message);
    }
}
