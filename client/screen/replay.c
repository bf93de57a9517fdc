#include "client/screen/replay.h"

#include <string.h>

#include "client/base/game_file.h"
#include "client/base/locale.h"
#include "client/net/requests.h"
#include "client/screen/analysis.h"
#include "client/screen/pages.h"
#include "client/screen/scene.h"
#include "client/views/menu.h"
#include "client/views/verdicts.h"
#include "client/views/walk.h"
#include "common/base/text.h"
#include "common/render/review.h"

enum { COMMENT_ROWS = 2 };

typedef struct {
    Screen *screen;
    Walk walk;
    bool from_file;
    bool numbered;
    Scene scene;
    Verdicts verdicts;
} Replay;

static int step(Input input, int ply, int last)
{
    if (input.kind == INPUT_HOME || input.kind == INPUT_UP)
        return 0;
    if (input.kind == INPUT_END || input.kind == INPUT_DOWN)
        return last;
    if (input.kind == INPUT_LEFT || input.kind == INPUT_ERASE)
        return MAX(ply - 1, 0);
    if (input.kind == INPUT_RIGHT || input.kind == INPUT_ENTER || input.character == ' ')
        return MIN(ply + 1, last);
    return ply;
}

static TextWriter writer_for(const Replay *replay)
{
    TextWriter writer = *frame_writer(replay->screen);

    writer.width = terminal_cols() - 2;
    writer.notation = model_notation_for(replay->screen->model, &replay->walk.line.game.rules);
    return writer;
}

static void draw(Replay *replay)
{
    Screen *screen = replay->screen;
    const Record *record = &replay->walk.line;
    const bool from_game = screen->model->place != PLACE_NOWHERE;
    g_autofree char *keys =
        g_strdup_printf(tr("Home start  End finish  Right forward  Left back  n numbers  r review  "
                           "a analyse  s save  c/f "
                           "play on: "
                           "computer/friend  %d/%d moves  %s"),
                        replay->walk.ply, record->game.ply,
                        replay->walk.tree ? tr("v variation  m whole comment  Esc close")
                        : from_game       ? tr("Esc back to the game")
                                          : tr("Esc close"));
    int16_t numbers[CELLS_MAX] = {0};
    Model shown;

    for (int ply = 0; ply < replay->walk.ply; ply++)
        if (record->moves[ply] != CELL_PASS)
            numbers[record->moves[ply]] = (int16_t)(ply + 1);
    model_init(&shown, screen->model->options);
    model_show_record(&shown, record, replay->walk.ply);
    const Judgement *judged =
        replay->walk.on_main_line ? verdicts_at(&replay->verdicts, replay->walk.ply) : NULL;
    const TextWriter *writer = (TextWriter[]){writer_for(replay)};
    if (!screen->notice && walk_describe(&replay->walk, writer)) {
        g_autofree char *shortened = text_shorten(writer->out->str, COMMENT_ROWS * writer->width);
        frame_notice(screen, STYLE_PLAIN, shortened);
    } else if (judged) {

        phrase_lesson(writer, &replay->verdicts.view, replay->walk.ply - 1);
        if (judged->verdict != VERDICT_NONE)
            g_string_append_printf(writer->out, " %s",
                                   tr("Press t to try a better move, or w to see why."));
        frame_notice(screen, judged->verdict == VERDICT_NONE ? STYLE_PLAIN : STYLE_ALERT,
                     writer->out->str);
    }
    replay->scene.record = record;
    replay->scene.grid.numbers = replay->numbered ? numbers : NULL;
    replay->scene.focus = (Cell)(shown.state.last != CELL_NONE ? shown.state.last
                                                               : rules_centre(&record->game.rules));
    if (model_may(screen->model, ACTION_DECLINE))
        frame_notice(screen, STYLE_ALERT,
                     tr("Your opponent has made an offer. Press Esc to answer it."));
    if (scene_draw(screen, &shown, &replay->scene))
        frame_finish(screen, keys);
    replay->scene.grid.numbers = NULL;
}

/* The list grows while a watched game goes on. */
static void follow_game(Replay *replay)
{
    const Screen *screen = replay->screen;
    const Summary *live = &screen->model->state.game;
    const Summary *shown = &replay->walk.line.game;

    if (screen->message && screen->message->type == MESSAGE_RECORD && !replay->from_file)
        walk_init(&replay->walk, &screen->message->record, NULL,
                  MIN(replay->walk.ply, screen->message->record.game.ply));
    if (screen->message && screen->model->place == PLACE_GAME && strcmp(live->id, shown->id) == 0 &&
        (live->seq > shown->seq || live->status > shown->status) &&
        !session_is_busy(screen->session))
        session_visit(screen->session, VISIT_RECORD, shown->id);
}

static void show_review(Replay *replay, const ReviewView *review)
{
    const TextWriter *writer = (TextWriter[]){writer_for(replay)};

    verdicts_keep(&replay->verdicts, review);
    narrate_review(writer, review);
    write_line(writer, "In the replay, r leads to the next turning point.");
    g_autofree char *text = g_strdup(writer->out->str);
    frame_notice(replay->screen, STYLE_PLAIN, NULL);
    screen_page(replay->screen, tr("Review"), text);
}

static void show_comment(const Replay *replay)
{
    const Walk *walk = &replay->walk;
    const char *comment =
        walk->tree ? move_tree_at(walk->tree, walk->nodes[walk->ply])->comment : NULL;

    if (comment)
        screen_page(replay->screen, tr("Comment"), comment);
}

/* At the shown position or, with t or w at a turning point, just before its move. */
static bool analyse(Replay *replay, gunichar key)
{
    const Walk *walk = &replay->walk;
    const Judgement *judged =
        walk->on_main_line && key != 'a' ? verdicts_at(&replay->verdicts, walk->ply) : NULL;
    const int ply = walk->ply - (key != 'a');

    if (key != 'a' && (!judged || judged->verdict == VERDICT_NONE))
        return false;
    if (!replay->from_file && walk->game.game.status != STATUS_OVER) {
        frame_notice(replay->screen, STYLE_ALERT, tr("The game is not over yet."));
        return false;
    }
    Study *study = study_new(&walk->game, walk->tree, walk->tree ? walk->nodes[ply] : ply);
    if (key == 't')
        return screen_analyse(
            replay->screen, study,
            &(Exercise){walk->line.moves[ply], *judged, ply > 0 ? judged[-1].chance : 50});
    if (key == 'w') {
        const TextWriter writer = writer_for(replay);

        study_add_line(study, &judged->line);
        phrase_judgement(&writer, &replay->verdicts.view, ply);
        g_string_append_printf(writer.out, " %s", tr("Press . to play the line out."));
        frame_notice(replay->screen, STYLE_STRONG, writer.out->str);
    }
    return screen_analyse(replay->screen, study, NULL);
}

/* True if a game has been asked for. */
static bool take_key(Replay *replay, gunichar key)
{
    Screen *screen = replay->screen;

    replay->numbered ^= key == 'n';
    if (key == 'r' && replay->verdicts.view.moves) {
        replay->walk.ply = MIN(verdicts_next_turn(&replay->verdicts, replay->walk.ply),
                               replay->walk.line.game.ply);
    } else if (key == 'r' && !session_is_busy(screen->session)) {
        verdicts_ask(screen->session, &replay->walk.game, replay->from_file);
    }
    if (key == 'a' || key == 't' || key == 'w')
        return analyse(replay, key);
    if (key == 'v')
        walk_vary(&replay->walk);
    if (key == 'm')
        show_comment(replay);
    if (key == 's') {
        g_autofree char *sentence = game_file_save(&replay->walk.game, replay->walk.tree, NULL);
        frame_notice(screen, STYLE_STRONG, sentence);
    }
    if (key != 'c' && key != 'f')
        return false;
    session_stop_reviewing(screen->session);
    if (menu_play_on(screen->session, &replay->walk.line, replay->walk.ply,
                     key == 'f' ? OPPONENT_FRIEND : OPPONENT_COMPUTER))
        return true;
    frame_notice(screen, STYLE_ALERT, tr("The game is over here. Go back a move first."));
    return false;
}

static bool run(Replay *replay)
{
    Screen *screen = replay->screen;

    /* A rematch that begins meanwhile must not go unseen. */
    while (!screen->ended && !model_is_playing(screen->model)) {
        draw(replay);
        const Input input = terminal_as_command(frame_wait(screen, MILLIS_NEVER));
        if (input.kind == INPUT_ESCAPE || input.character == 'q' || model_is_playing(screen->model))
            break;
        follow_game(replay);
        if (screen->message && screen->message->type == MESSAGE_REVIEW)
            show_review(replay, &screen->message->review);
        screen->message = NULL;
        if (take_key(replay, input.character))
            return true;
        replay->walk.ply = step(input, replay->walk.ply, replay->walk.line.game.ply);
    }
    session_stop_reviewing(screen->session);
    return false;
}

bool screen_replay(Screen *screen, const Record *record)
{
    g_autofree Replay *replay = g_new0(Replay, 1);

    replay->screen = screen;
    walk_init(&replay->walk, record, NULL,
              record->game.status == STATUS_OVER ? 0 : record->game.ply);
    return run(replay);
}

bool screen_replay_found(Screen *screen, const FoundGame *game)
{
    g_autofree Replay *replay = g_new0(Replay, 1);

    replay->screen = screen;
    replay->from_file = true;
    walk_init(&replay->walk, &game->record, game->tree, 0);
    frame_notice(screen, STYLE_ALERT, game->warning);
    return run(replay);
}
