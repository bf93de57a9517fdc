#include "client/bridge/bot.h"

#include <string.h>

#include "client/base/locale.h"
#include "common/base/error.h"
#include "common/base/text.h"
#include "common/protocol/parse.h"

enum { REMARKS_MAX = 20, FLOOD_BYTES = 1 << 20, END_MS = 500 };

void bot_stop(Bot *bot)
{
    pipes_end_input(&bot->pipes);
    pipes_close(&bot->pipes, END_MS);
}

static bool send_state(Bot *bot, GError **error)
{
    const Model *model = session_model(bot->session);
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GString) line = g_string_new(NULL);

    /* Otherwise Python would hold back what a beginner's loop prints. */
    g_setenv("PYTHONUNBUFFERED", "1", FALSE);
    if (!bot->pipes.child &&
        !pipes_open(&bot->pipes, model->options->engine, model->options->quiet, error))
        return false;
    encode_body(body, &(Message){MESSAGE_STATE, .state = model_state_now(model)});
    encode_line(line, MESSAGE_STATE, &(Envelope){.you = model->you}, body);
    pipes_write(&bot->pipes, line);
    return true;
}

/* False, without an error, if the line is no answer. */
static bool read_answer(const State *state, const char *line, GameEvent *decision, GError **error)
{
    g_autofree char *word = text_fold(line);
    const Rules *rules = &state->game.rules;
    Spot spot;

    if (swap2_is_choice(state->step)) {
        *decision = (GameEvent){.kind = GAME_EVENT_CHOICE,
                                .value = (int16_t)vocabulary_find(TAKE_WORDS, word, TAKES)};
        return swap2_offers(state->step, (Take)decision->value);
    }
    if (!parse_spot(line, rules, &spot, &(Notation){0}, &(Failure){0}))
        return false;
    const Cell cell = rules_cell(rules, spot.row, spot.col);
    *decision = (GameEvent){.kind = GAME_EVENT_STONE, .value = cell};
    if (cell == CELL_NONE)
        return problem(
            error,
            tr("the bot played %d %d, which is off the board; rows and columns count from 1"),
            spot.row, spot.col);
    return (state->marks[cell] == SIDE_NONE && !state_forbids(state, cell)) ||
           problem(error, tr("the bot played %d %d, which is taken or forbidden"), spot.row,
                   spot.col);
}

static bool await_answer(Bot *bot, Millis patience, GameEvent *decision, GError **error)
{
    const Model *model = session_model(bot->session);
    const Millis until = millis_steady() + patience;
    const Summary asked = model->state.game;
    size_t bytes = 0;

    for (int remarks = 0;;) {
        g_autofree char *line = pipes_take_line(&bot->pipes);

        if (line && (read_answer(&model->state, line, decision, error) || *error))
            return !*error;
        if (line && !model->options->quiet && remarks++ < REMARKS_MAX)
            locale_print(stderr, "  %s", line);
        if (line)
            continue;
        if (bot->pipes.lines.ended)
            return problem(error, "%s", tr("the bot exited without a move"));
        if (millis_steady() >= until || bytes > FLOOD_BYTES)
            return problem(error,
                           tr("the bot gave no move within %g seconds; does it flush its output?"),
                           (double)patience / 1000);
        const SessionEvent event = session_wait(bot->session, bot->pipes.from, until);
        if (event.sentence)
            locale_print(stderr, "%s", event.sentence);
        if (event.kind == SESSION_INPUT)
            bytes += pipes_read(&bot->pipes);
        if (event.kind == SESSION_END || !model_is_my_turn(model) ||
            strcmp(model->state.game.id, asked.id) != 0)
            return false;
    }
}

bool bot_decide(Bot *bot, Millis patience, GameEvent *decision, GError **error)
{
    const bool was_running = bot->pipes.child != 0;

    /* What it printed after its last move is no answer to this state. */
    if (was_running)
        pipes_read(&bot->pipes);
    for (char *stale; was_running && (stale = pipes_take_line(&bot->pipes));)
        g_free(stale);
    if (send_state(bot, error) && await_answer(bot, patience, decision, error))
        return true;
    const bool answers_once = was_running && bot->pipes.lines.ended;
    pipes_close(&bot->pipes, 0);
    if (answers_once)
        g_clear_error(error);
    return answers_once && bot_decide(bot, patience, decision, error);
}
