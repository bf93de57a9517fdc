#include "client/plain/game_view.h"

#include <string.h>

#include "client/base/locale.h"
#include "client/net/correspondence.h"
#include "client/net/requests.h"
#include "client/plain/dialog_view.h"
#include "client/plain/replay.h"
#include "client/views/own_games.h"
#include "common/base/text.h"
#include "common/protocol/parse.h"
#include "common/render/phrase.h"
#include "common/render/prompt.h"

/* The requests of netcat that work at the board here too. */
static bool is_for_the_board(const char *type)
{
    static const char *const others[] = {"move",   "choose", "declare", "say",
                                         "puzzle", "report", "quit",    NULL};

    return session_find_ask(type) >= 0 || g_strv_contains(others, type);
}

static void add_help_row(GPtrArray *cells, const char *usage, const char *summary)
{
    g_ptr_array_add(cells, (gpointer)usage);
    g_ptr_array_add(cells, (gpointer)summary);
}

static void show_help(const Console *console)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new();

    for (const RequestSpec *spec = REQUESTS; spec->type; spec++)
        if (is_for_the_board(spec->type))
            add_help_row(cells, spec->usage, tr(spec->summary));
    add_help_row(cells, "replay", tr("step through the moves"));
    add_help_row(cells, "Ctrl-D", tr("exit, and keep your seat for --resume"));
    text_append_table(console->writer.out, cells, 2);
}

static void quit(Console *console)
{
    session_ask(console->session, ASK_LEAVE);
    if (!model_is_halted(console->model))
        console_settle(console);
    console->ended = true;
}

/* A whole `choose` or `declare`. */
static void take_step(Console *console, const char *line)
{
    g_auto(Parsed) parsed = {0};
    Failure failure = {.lang = locale_lang()};

    if (!parse_typed(&parsed, line, strlen(line), &(TypedContext){0}, &failure))
        write_line(&console->writer, "Sorry: %s.", failure.message);
    else if (strcmp(parsed.spec->type, "choose") == 0)
        session_act(console->session, game_event_of(GAME_EVENT_CHOICE, (int)parsed.request.take),
                    false);
    else
        session_act(console->session,
                    game_event_of(GAME_EVENT_DECLARE, CLAMP(parsed.request.count, 0, INT16_MAX)),
                    false);
}

/* When such a step is due, its word or its number alone will do. */
static void take_step_by_word(Console *console, const char *word)
{
    g_autofree char *line = g_strjoin(" ", STEP_WORDS[console->model->state.due.kind], word, NULL);

    take_step(console, line);
}

static void replay(Console *console)
{
    if (model_is_playing(console->model)) {
        write_line(&console->writer, "The replay is for watchers, and for after the game.");
        return;
    }
    session_visit(console->session, VISIT_RECORD, console->model->state.game.id);
    replay_reply(console);
}

static void ask_for_puzzle(Console *console, const char *words)
{
    Failure failure = {.lang = locale_lang()};

    if (!session_puzzle(console->session, words, &failure))
        write_line(&console->writer, "Sorry: %s.", failure.message);
}

static void choose_own_game(Console *console)
{
    const DialogView dialogs = plain_dialog_view(console);

    correspondence_refresh(console->session, true);
    console_settle(console);
    if (correspondence_games(console->session)->len > 0)
        own_games_choose(&dialogs);
    else
        write_line(&console->writer, "There are no games here now.");
}

bool game_view_command(Console *console, const char *line)
{
    g_auto(TypedLine) typed = {0};

    typed_split(&typed, line, strlen(line));
    const RequestSpec *spec = request_find(typed.word, true);
    const char *type = spec ? spec->type : typed.word;

    if (strcmp(type, "say") == 0) {
        g_autofree char *text = text_safe(typed.rest, CHAT_MAX + 1);
        session_say(console->session, text);
    } else if (!*typed.rest && session_find_ask(type) >= 0) {
        session_ask(console->session, (Ask)session_find_ask(type));
    } else if (strcmp(type, "puzzle") == 0) {
        ask_for_puzzle(console, typed.words);
    } else if (strcmp(type, "mine") == 0) {
        choose_own_game(console);
    } else if (strcmp(type, "report") == 0) {
        return plain_take_request(console, line);
    } else if (strcmp(type, "help") == 0) {
        show_help(console);
    } else if (strcmp(type, "choose") == 0 || strcmp(type, "declare") == 0) {
        take_step(console, line);
    } else if ((strcmp(type, "replay") == 0 || strcmp(type, "record") == 0) &&
               console->model->place == PLACE_GAME) {
        replay(console);
    } else if (!*typed.rest && strcmp(type, "quit") == 0) {
        quit(console);
    } else {
        return false;
    }
    return true;
}

static bool is_confirmed(Console *console, Spot spot)
{
    if (!console->interactive || !model_corresponds(console->model))
        return true;

    TextWriter writer = console->writer;
    writer.notation = console->model->notation;
    g_autofree char *question =
        g_strdup_printf(tr("Send %s? Type y:"),
                        phrase_spot(&writer, spot, console->model->state.game.rules.rows).text);
    g_autofree char *line = console_ask_firmly(console, question);
    g_autofree char *answer = text_fold(line ? line : "");
    return *answer == 'y';
}

/* A lone number is a row, whose column is asked for next. It is kept in *row. */
static void read_move(Console *console, const char *line, int *row)
{
    const Rules *rules = &console->model->state.game.rules;
    g_autofree char *plain = text_fold(line);
    const bool lone = *plain && !plain[strspn(plain, G_CSET_DIGITS)];
    g_autofree char *whole =
        lone && *row > 0 ? g_strdup_printf("%d %s", *row, plain) : g_strdup(line);
    const guint64 number = lone && *row == 0 ? g_ascii_strtoull(plain, NULL, 10) : 0;
    Failure failure = {.lang = locale_lang()};
    Notation notation = NOTATION_NUMBERS;
    Spot spot;

    *row = number <= (guint64)rules->rows ? (int)number : 0;
    if (*row > 0)
        return;
    const bool is_cell = parse_spot(whole, rules, &spot, &notation, &failure);
    session_note_notation(console->session, notation);
    if (is_cell && !is_confirmed(console, spot))
        write_line(&console->writer, "The move is not sent.");
    else if (is_cell)
        session_move(console->session, spot, console->model->notation);
    else if (lone)
        write_line(&console->writer, "Sorry: there is no such cell: rows go from 1 to %d.",
                   rules->rows);
    else
        write_line(&console->writer, "Type a cell, such as 2 3 or h8, or help.");
}

static char *prompt_for(const Console *console, int row)
{
    const Model *model = console->model;

    if (session_is_busy(console->session) || model_is_halted(model))
        return NULL;
    if (model->place == PLACE_WAITING && model_corresponds(model))
        return console->interactive
                   ? g_strdup(tr("Type leave to come back later, or resign to call the game off."))
                   : NULL;
    if (model->place == PLACE_WAITING)
        return console->interactive ? g_strdup(tr("Wait here, or type leave.")) : NULL;
    if (!model_is_running(model))
        return console->interactive
                   ? g_strdup(tr("Wait here for your next game, or type withdraw."))
                   : NULL;
    return row > 0 && model_may(model, ACTION_MOVE)
               ? g_strdup_printf(tr("Row %d, column:"), row)
               : prompt_in_game(&console->writer, &model->state, model->you, model_actions(model));
}

static void take_line(Console *console, const char *line, int *row)
{
    if (game_view_command(console, line))
        *row = 0;
    else if (model_may(console->model, ACTION_CHOOSE) || model_may(console->model, ACTION_DECLARE))
        take_step_by_word(console, line);
    else if (model_may(console->model, ACTION_MOVE))
        read_move(console, line, row);
    else if (model_is_running(console->model))
        write_line(&console->writer, "Sorry: %s.",
                   model_is_seated(console->model) ? tr("it is not your turn")
                                                   : tr("you are only watching this game"));
    else
        write_line(&console->writer, "The game has not started yet.");
}

bool game_view_is_occupied(const Console *console)
{
    return console->model->place == PLACE_WAITING || model_is_running(console->model) ||
           console->model->entered || session_is_busy(console->session);
}

void game_view_play(Console *console)
{
    const Model *model = console->model;
    int row = 0;

    while (!console->ended && game_view_is_occupied(console)) {
        g_autofree char *prompt = prompt_for(console, row);
        /* A script must not wait days for its turn before it may leave. */
        const bool may_leave =
            model_corresponds(model) && !console->interactive && !session_is_busy(console->session);
        g_autofree char *line =
            console_ask(console, prompt, may_leave || (prompt && model_is_my_turn(model)));

        if (line && !*line)
            row = 0;
        if (!line || !*line)
            continue;
        take_line(console, line, &row);
        /* A move that was typed ahead must answer the state that comes of this one. */
        if (!model_is_halted(model))
            console_settle(console);
    }
}
