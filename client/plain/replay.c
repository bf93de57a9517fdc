#include "client/plain/replay.h"

#include <string.h>

#include "client/base/game_file.h"
#include "client/base/locale.h"
#include "client/net/requests.h"
#include "client/views/menu.h"
#include "client/views/verdicts.h"
#include "client/views/walk.h"
#include "common/base/text.h"
#include "common/render/narrate.h"
#include "common/render/phrase.h"
#include "common/render/review.h"

static void show_ply(Console *console, const Walk *walk, Event event)
{
    const Record *record = &walk->line;
    const int ply = walk->ply;
    Model shown;

    model_init(&shown, console->model->options);
    model_show_record(&shown, record, ply);
    shown.state.event = event;
    narrate_state(&console->writer, &shown.state);
    if (ply > record->setup && record->has_times)
        write_line(&console->writer, "That move took %s.",
                   phrase_spent(record->times_ms[ply - 1]).text);
    if (walk_describe(walk, &console->writer))
        write_end_line(&console->writer);
}

/* The ply that the answer asks for, or -1 if it is not understood. */
static int read_step(const char *answer, int ply, int last)
{
    guint64 number = 0;

    if (!*answer || strcmp(answer, "n") == 0)
        return MIN(ply + 1, last);
    if (strcmp(answer, "p") == 0 || strcmp(answer, "b") == 0)
        return MAX(ply - 1, 0);
    return g_ascii_string_to_unsigned(answer, 10, 0, (guint64)last, &number, NULL) ? (int)number
                                                                                   : -1;
}

/* False if the answer is none of those that leave the position as it is. */
static bool take_command(Console *console, const Walk *walk, const char *answer)
{
    if (strcmp(answer, "l") == 0) {
        narrate_record(&console->writer, &walk->line);
    } else if (strcmp(answer, "s") == 0) {
        g_autofree char *sentence = game_file_save(&walk->game, walk->tree, NULL);
        write_line(&console->writer, "%s", sentence);
    } else {
        return false;
    }
    return true;
}

static void review(Console *console, const Record *record, bool from_file, Verdicts *verdicts)
{
    verdicts_ask(console->session, record, from_file);
    const Message *reply = console_settle(console);
    if (!reply || reply->type != MESSAGE_REVIEW)
        return;
    verdicts_keep(verdicts, &reply->review);
    narrate_review(&console->writer, &reply->review);
    write_line(&console->writer, "In the replay, r leads to the next turning point.");
}

static bool play_on(Console *console, const Record *record, int ply, const char *answer)
{
    if (menu_play_on(console->session, record, ply,
                     *answer == 'f' ? OPPONENT_FRIEND : OPPONENT_COMPUTER))
        return true;
    write_line(&console->writer, "The game is over here. Go back a move first.");
    return false;
}

static bool run(Console *console, Walk *walk, bool from_file)
{
    const Record *record = &walk->line;
    g_autofree Verdicts *verdicts = g_new0(Verdicts, 1);

    write_line(&console->writer,
               "Type l for the list of moves, r for a review, s to save it as SGF, and c or f to "
               "play on from a position, against the computer or a friend.");
    show_ply(console, walk, walk->ply == 0 ? EVENT_START : EVENT_MOVE);
    for (;;) {
        const int last = record->game.ply;
        const int ply = walk->ply;
        g_autofree char *prompt =
            g_strdup_printf(tr("Move %d of %d (Enter next, p back, a number, q quit):"), ply, last);
        g_autofree char *line = console_ask_firmly(console, prompt);
        g_autofree char *answer = line ? text_fold(line) : NULL;

        if (!answer || strcmp(answer, "q") == 0 || strcmp(answer, "quit") == 0 ||
            model_is_playing(console->model))
            break;
        const bool reviews = strcmp(answer, "r") == 0;
        const int wanted = reviews && verdicts->view.moves
                               ? MIN(verdicts_next_turn(verdicts, ply), last)
                               : read_step(answer, ply, last);
        if (strcmp(answer, "c") == 0 || strcmp(answer, "f") == 0) {
            if (play_on(console, record, ply, answer))
                return true;
        } else if (wanted >= 0) {
            walk->ply = wanted;
            show_ply(console, walk, EVENT_MOVE);
            if (verdicts_at(verdicts, wanted)) {
                phrase_judgement(&console->writer, &verdicts->view, wanted - 1);
                write_end_line(&console->writer);
            }
        } else if (strcmp(answer, "v") == 0 && walk_vary(walk)) {
            show_ply(console, walk, EVENT_MOVE);
        } else if (reviews) {
            review(console, record, from_file, verdicts);
        } else if (!take_command(console, walk, answer)) {
            write_line(&console->writer, "That is none of the choices.");
        }
    }
    /* With no one to step through it, the game is played out. */
    while (!console->interactive && console->input.ended && walk->ply < record->game.ply) {
        walk->ply++;
        show_ply(console, walk, EVENT_MOVE);
    }
    return false;
}

bool replay_run(Console *console, const Record *record, int ply)
{
    g_autofree Walk *walk = g_new(Walk, 1);

    walk_init(walk, record, NULL, ply);
    return run(console, walk, false);
}

bool replay_found(Console *console, const FoundGame *game, bool among_others)
{
    const char *path = console->model->options->file;
    const char *warning =
        among_others ? tr("the file has several games; this is the first") : game->warning;
    g_autofree Walk *walk = g_new(Walk, 1);

    if (warning)
        locale_print(stderr, "inarow: %s%s%s", path ? path : "", path ? ": " : "", warning);
    walk_init(walk, &game->record, game->tree, 0);
    return run(console, walk, true);
}

void replay_reply(Console *console)
{
    const Message *reply = console_settle(console);

    if (!reply || reply->type != MESSAGE_RECORD)
        return;
    const Record record = reply->record;
    replay_run(console, &record, record.game.status == STATUS_OVER ? 0 : record.game.ply);
}
