#include "client/bridge/bot.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>

#include "client/base/locale.h"
#include "client/bridge/bot_trial.h"
#include "client/bridge/forfeit.h"
#include "common/base/error.h"
#include "common/base/text.h"

enum { REMARKS_MAX = 20, FLOOD_BYTES = 1 << 20, END_MS = 500, QUOTED_SIZE = 80 };

/* Two whole numbers and spaces. Anything else, such as (1, 1), may be the author's debugging. */
static bool read_spot(const char *line, Spot *spot)
{
    g_autofree char *plain = text_fold(line);
    char *space = strchr(plain, ' ');
    gint64 row = 0;
    gint64 col = 0;

    if (!space)
        return false;
    *space = '\0';
    const bool is_spot =
        g_ascii_string_to_signed(plain, 10, INT_MIN, INT_MAX, &row, NULL) &&
        g_ascii_string_to_signed(g_strchug(space + 1), 10, INT_MIN, INT_MAX, &col, NULL);
    *spot = (Spot){(int)row, (int)col};
    return is_spot;
}

/* What it has printed since its last move is no answer to the next state. */
static void show_leftovers(Bot *bot)
{
    bool warned = false;

    if (!bot->pipes.child)
        return;
    pipes_read(&bot->pipes);
    for (int remarks = 0;; remarks++) {
        g_autofree char *line = pipes_take_line(&bot->pipes);

        if (!line)
            return;
        if (bot->has_answered && !warned && read_spot(line, &(Spot){0})) {
            program_warn(bot->program,
                         tr("The bot printed two moves for one state. The first was played, and "
                            "\"%s\" was not; print anything else to standard error."),
                         line);
            warned = true;
        } else if (remarks < REMARKS_MAX) {
            program_remark(bot->program, line);
        }
    }
}

static bool launch(Bot *bot, GError **error)
{
    if (bot->pipes.child)
        return true;
    bot->has_answered = false;
    return pipes_open(&bot->pipes, bot->program, error);
}

bool bot_prepare(Bot *bot, GError **error)
{
    /* Otherwise Python would hold back what a beginner's loop prints. */
    g_setenv("PYTHONUNBUFFERED", "1", FALSE);
    bot->tried =
        bot->tried ||
        bot_trial_run(bot->program, session_model(bot->session)->options->start_time, error);
    return bot->tried && launch(bot, error);
}

void bot_stop(Bot *bot)
{
    show_leftovers(bot);
    pipes_end_input(&bot->pipes);
    pipes_close(&bot->pipes, END_MS);
}

static bool send_state(Bot *bot, GError **error)
{
    const Model *model = session_model(bot->session);
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GString) line = g_string_new(NULL);

    if (!launch(bot, error))
        return false;
    encode_body(body, &(Message){MESSAGE_STATE, .state = model_state_now(model)});
    encode_line(line, MESSAGE_STATE,
                &(Envelope){.you = model->you, .actions = model_actions(model)}, body);
    pipes_write(&bot->pipes, line);
    return true;
}

/* False, without an error, if the line is no answer. */
static bool read_answer(const Model *model, const char *line, GameEvent *decision, GError **error)
{
    const State *state = &model->state;
    g_autofree char *word = text_fold(line);
    const Rules *rules = &state->game.rules;
    Spot spot;

    if (state->due.kind == STEP_CHOOSE) {
        *decision = (GameEvent){.kind = GAME_EVENT_CHOICE,
                                .value = (int16_t)vocabulary_find(TAKE_WORDS, word, TAKES)};
        return due_offers(state->due, (Take)decision->value);
    }
    if (state->due.kind == STEP_DECLARE) {
        guint64 count = 0;
        const bool is_count =
            state->due.count > 0 &&
            g_ascii_string_to_unsigned(word, 10, 1, (guint64)state->due.count, &count, NULL);

        *decision = game_event_of(GAME_EVENT_DECLARE, (int)count);
        return is_count;
    }
    *decision = game_event_of(GAME_EVENT_PASS, 0);
    if (!read_spot(line, &spot))
        return strcmp(word, "pass") == 0 && model_may(model, ACTION_PASS);
    const Cell cell = rules_cell(rules, spot.row, spot.col);
    *decision = (GameEvent){.kind = GAME_EVENT_STONE, .value = cell};
    if (cell == CELL_NONE)
        return forfeit(
            error, FORFEIT_ILLEGAL,
            tr("the bot played %d %d, which is off the board; rows and columns count from 1"),
            spot.row, spot.col);
    return state_allows(state, cell) ||
           forfeit(error, FORFEIT_ILLEGAL, tr("the bot played %d %d, which is taken or forbidden"),
                   spot.row, spot.col);
}

static bool fail_unanswered(Millis patience, const char *last_line, GError **error)
{
    const double seconds = (double)patience / 1000;

    if (*last_line)
        return forfeit(error, FORFEIT_TIMEOUT,
                       tr("the bot gave no move within %g s; its last line was \"%s\", but a move "
                          "is a row and a column, such as 2 3"),
                       seconds, last_line);
    return forfeit(error, FORFEIT_TIMEOUT,
                   tr("the bot gave no move within %g s; it may be in an endless loop, or may not "
                      "flush its output"),
                   seconds);
}

static bool await_answer(Bot *bot, Millis patience, GameEvent *decision, GError **error)
{
    const Model *model = session_model(bot->session);
    Meter meter = meter_start(bot->pipes.child);
    const Summary asked = model->state.game;
    char last_line[QUOTED_SIZE] = "";
    size_t bytes = 0;

    for (int remarks = 0;;) {
        g_autofree char *line = pipes_take_line(&bot->pipes);

        bot->program->spent = bot->has_answered ? meter_read(&meter) : 0;
        if (line && (read_answer(model, line, decision, error) || *error))
            return !*error;
        if (line && remarks++ < REMARKS_MAX)
            program_remark(bot->program, line);
        if (line) {
            text_copy_safe(last_line, sizeof last_line, line);
            continue;
        }
        if (bot->pipes.lines.ended)
            return problem(error, "%s", tr("the bot exited without a move"));
        if (bytes > FLOOD_BYTES)
            return forfeit(error, FORFEIT_OUTPUT, tr("the bot printed over %d MB without a move"),
                           FLOOD_BYTES >> 20);
        if (meter_is_past(&meter, patience))
            return fail_unanswered(patience, last_line, error);
        if (!forfeit_unless_within_memory(bot->program, &meter, error))
            return false;
        const SessionEvent event =
            session_wait(bot->session, bot->pipes.from, meter_next_look(&meter));
        if (event.sentence)
            locale_print(stderr, "%s", event.sentence);
        if (event.kind == SESSION_INPUT)
            bytes += pipes_read(&bot->pipes);
        if (event.kind == SESSION_END || !model_is_my_turn(model) ||
            strcmp(model->state.game.id, asked.id) != 0)
            return false;
    }
}

/* A shell or a sandbox reports its child's signal as a status above 128. */
static void name_signal(int status, GError **error)
{
    enum { BY_SIGNAL = 128 };
    const int number = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status) - BY_SIGNAL;

    if (*error && number > 0 && number < NSIG)
        g_prefix_error(error, "%s: ", g_strsignal(number));
}

bool bot_decide(Bot *bot, Millis patience, GameEvent *decision, GError **error)
{
    const bool was_running = bot->pipes.child != 0;
    const Millis to_start = (was_running && bot->has_answered) || bot->hangs_at_start
                                ? 0
                                : session_model(bot->session)->options->start_time;

    show_leftovers(bot);
    if (send_state(bot, error) && await_answer(bot, patience + to_start, decision, error)) {
        bot->has_answered = true;
        bot->hangs_at_start = false;
        return true;
    }
    bot->hangs_at_start = !bot->has_answered && *error && forfeit_cause(*error) == FORFEIT_TIMEOUT;
    /* It may exit after each answer. One that was started ahead may have answered unasked. */
    const bool has_ended = bot->pipes.lines.ended;
    const bool may_have_finished = was_running && has_ended;
    const int status = pipes_close(&bot->pipes, has_ended ? END_MS : 0);
    if (!may_have_finished || (!bot->has_answered && status != 0)) {
        name_signal(has_ended ? status : 0, error);
        return false;
    }
    g_clear_error(error);
    return bot_decide(bot, patience, decision, error);
}
