#include "client/bridge/gomocup.h"

#include <string.h>
#include <sys/wait.h>

#include "client/base/child.h"
#include "client/base/locale.h"
#include "client/base/signals.h"
#include "client/bridge/forfeit.h"
#include "client/bridge/pipes.h"
#include "common/base/error.h"
#include "common/base/text.h"

enum {
    WARM_UP_MS = 30,
    RESTART_MS = 2000,
    GRACE_MS = 1000,
    END_MS = 1000,
    AFTER_COMPLAINT_MS = 500,
    FLOOD_BYTES = 8 << 20,
    LAST_LINE_SIZE = 120,
    REMARKS_MAX = 20, /* shown for one answer */
    MEMORY_BYTES = 350 << 20,
};

struct Gomocup {
    Session *session;
    const Options *options;
    Program *program;
    bool warm;        /* this process has made a move, so it has loaded all that it needs */
    bool tried;       /* some process of it has been asked for a trial move */
    bool starts_cold; /* a trial has failed, as where it knows no RESTART */
    Pipes pipes;
    int plies_known; /* of the present game; -1 until it has been asked for a move */
};

/* The wait for one answer. */
typedef struct {
    Millis patience;
    Meter meter;
    Millis complaint_ends; /* on that meter; 0 without a complaint */
    bool in_game;
    size_t bytes;
    int remarks;
    Millis after_complaint; /* an answer may yet follow ERROR or UNKNOWN, within this time */
    bool complained;
    bool quiet;
    char last_line[LAST_LINE_SIZE]; /* the last that was no remark */
} Wait;

bool gomocup_can_express(const Rules *rules, GError **error)
{
    if (rules_variant(rules)->line_loses)
        return problem(error, "%s", tr("the Gomocup protocol cannot express misere"));
    return rules->k == GOMOKU_K ||
           problem(error, tr("the Gomocup protocol plays only 5 in a row, not %d"), rules->k);
}

Gomocup *gomocup_new(Session *session, Program *program)
{
    Gomocup *engine = g_new(Gomocup, 1);

    *engine = (Gomocup){.session = session, session_model(session)->options, .program = program};
    return engine;
}

/* Its input stays open until it is gone, since some engines spin at the end of input. */
static int end_engine(Pipes *pipes)
{
    if (pipes->child)
        pipes_send(pipes, "END");
    return pipes_close(pipes, END_MS);
}

void gomocup_free(Gomocup *engine)
{
    end_engine(&engine->pipes);
    g_free(engine);
}

static bool fail_exited(Gomocup *engine, GError **error)
{
    const int status = end_engine(&engine->pipes);

    if (WIFSIGNALED(status))
        return problem(error, tr("the engine crashed (%s)"), g_strsignal(WTERMSIG(status)));
    return problem(error, tr("the engine exited with status %d"), WEXITSTATUS(status));
}

static bool fail_unanswered(const Wait *wait, GError **error)
{
    const double seconds = (double)wait->patience / 1000;

    if (wait->complained)
        return problem(error, tr("the engine refused, with \"%s\""), wait->last_line);
    if (*wait->last_line)
        return forfeit(error, FORFEIT_TIMEOUT,
                       tr("the engine gave no valid answer within %g s; its last line was \"%s\""),
                       seconds, wait->last_line);
    return forfeit(error, FORFEIT_TIMEOUT, tr("the engine hung: no answer within %g s"), seconds);
}

static bool wait_for_output(Gomocup *engine, Wait *wait, GError **error)
{
    /* Its output need not end with it, since a child of its own may hold the pipe. */
    const bool exited =
        wait->meter.looked_at > wait->meter.began && child_has_exited(engine->pipes.child);

    if (engine->pipes.lines.ended)
        return fail_exited(engine, error);
    if (wait->bytes > FLOOD_BYTES)
        return forfeit(error, FORFEIT_OUTPUT,
                       tr("the engine flooded its output: over %d MB without an answer"),
                       FLOOD_BYTES >> 20);
    const SessionEvent event =
        session_wait(engine->session, engine->pipes.from, meter_next_look(&wait->meter));
    if (event.sentence)
        locale_print(stderr, "%s", event.sentence);
    if (event.kind == SESSION_INPUT)
        wait->bytes += pipes_read(&engine->pipes);
    if (event.kind == SESSION_TIME && exited)
        return fail_exited(engine, error);
    if (event.kind == SESSION_END ||
        (wait->in_game && !model_is_running(session_model(engine->session))))
        return false;
    const Millis limit =
        wait->complained ? MIN(wait->patience, wait->complaint_ends) : wait->patience;
    return !meter_is_past(&wait->meter, limit)
               ? forfeit_unless_within_memory(engine->program, &wait->meter, error)
               : fail_unanswered(wait, error);
}

/* True if the line may be an answer. The others are shown. */
static bool sift(const Gomocup *engine, Wait *wait, const char *line, const char *upper)
{
    const bool remark = g_str_has_prefix(upper, "MESSAGE") || g_str_has_prefix(upper, "DEBUG");
    const bool complaint = g_str_has_prefix(upper, "ERROR") || g_str_has_prefix(upper, "UNKNOWN");

    if (!remark && (complaint || !wait->complained))
        text_copy_safe(wait->last_line, sizeof wait->last_line, line);
    if (complaint && !wait->complained) {
        wait->complaint_ends = meter_read(&wait->meter) + wait->after_complaint;
        wait->complained = true;
    }
    if ((remark || complaint) && !wait->quiet && wait->remarks++ < REMARKS_MAX)
        program_remark(engine->program, line);
    return !remark && !complaint;
}

/* The next line that may be an answer, in upper case. NULL if none will come. */
static char *next_line(Gomocup *engine, Wait *wait, GError **error)
{
    for (;;) {
        g_autofree char *line = pipes_take_line(&engine->pipes);
        g_autofree char *upper = line ? g_ascii_strup(line, -1) : NULL;

        if (line && sift(engine, wait, line, upper))
            return g_steal_pointer(&upper);
        if (!line && !wait_for_output(engine, wait, error))
            return NULL;
    }
}

static bool await_ok(Gomocup *engine, Wait wait, GError **error)
{
    for (wait.meter = meter_start(engine->pipes.child);;) {
        g_autofree char *line = next_line(engine, &wait, error);

        if (!line || strcmp(line, "OK") == 0)
            return line != NULL;
    }
}

static void send_limits(Gomocup *engine, const Rules *rules, const TimeLimits *limits)
{
    Pipes *pipes = &engine->pipes;

    if (engine->plies_known < 0) {
        pipes_queue(pipes, "INFO rule %d", rules_gomocup_number(rules));
        pipes_queue(pipes, "INFO max_memory %d", MEMORY_BYTES);
        pipes_queue(pipes, "INFO timeout_match %d", (int)limits->match);
    }
    /* Some engines take 0 for their own default. */
    pipes_queue(pipes, "INFO timeout_turn %d", (int)MAX(limits->turn, 1));
    pipes_queue(pipes, "INFO time_left %d", (int)MIN(limits->left, INT32_MAX));
}

static bool knows_all_but_last(const Gomocup *engine, const Board *board)
{
    return board_last(board) != CELL_NONE && board->ply == MAX(engine->plies_known, 0) + 1 &&
           (engine->plies_known >= 0 || board->stones == 1);
}

static void send_stone(Gomocup *engine, const Board *board, Cell cell)
{
    pipes_queue(&engine->pipes, "%d,%d,%d", rules_col(&board->rules, cell) - 1,
                rules_row(&board->rules, cell) - 1,
                board->marks[cell] == board_next_stone(board) ? 1 : 2);
}

/* Some engines go by the order, so a position's stones come in turns as far as they can, x first.
 */
static void send_stones(Gomocup *engine, const Board *board)
{
    const Cell cells = rules_cell_count(&board->rules);
    g_autoptr(Board) start = board_copy(board);

    while (start->ply > 0)
        board_undo(start);
    for (Cell next[2] = {0}; next[SIDE_X] < cells || next[SIDE_O] < cells;) {
        for (Side side = SIDE_X; side <= SIDE_O; side++) {
            while (next[side] < cells && start->marks[next[side]] != side)
                next[side]++;
            if (next[side] < cells)
                send_stone(engine, board, next[side]++);
        }
    }
    for (int ply = 0; ply < board->ply; ply++)
        if (board->moves[ply] != CELL_PASS)
            send_stone(engine, board, board->moves[ply]);
}

static void send_position(Gomocup *engine, const Board *board)
{
    const Rules *rules = &board->rules;

    if (board->stones == 0) {
        pipes_send(&engine->pipes, "BEGIN");
    } else if (knows_all_but_last(engine, board)) {
        pipes_send(&engine->pipes, "TURN %d,%d", rules_col(rules, board_last(board)) - 1,
                   rules_row(rules, board_last(board)) - 1);
    } else {
        pipes_queue(&engine->pipes, "BOARD");
        send_stones(engine, board);
        pipes_send(&engine->pipes, "DONE");
    }
}

static bool read_pair(const char *text, gint64 *x, gint64 *y)
{
    g_auto(GStrv) parts = g_strsplit(text, ",", 2);

    return parts[0] && parts[1] &&
           g_ascii_string_to_signed(g_strstrip(parts[0]), 10, -INT32_MAX, INT32_MAX - 1, x, NULL) &&
           g_ascii_string_to_signed(g_strstrip(parts[1]), 10, -INT32_MAX, INT32_MAX - 1, y, NULL);
}

static Cell judge(const Board *board, int x, int y, GError **error)
{
    const Cell cell = rules_cell(&board->rules, y + 1, x + 1);

    if (board_can_play(board, cell))
        return cell;
    forfeit(error, FORFEIT_ILLEGAL,
            cell == CELL_NONE ? tr("the engine played an illegal move: %d,%d is off the board")
            : board->marks[cell] == SIDE_NONE
                ? tr("the engine played an illegal move: renju forbids %d,%d")
                : tr("the engine played an illegal move: %d,%d is taken"),
            x, y);
    return CELL_NONE;
}

static Cell await_move(Gomocup *engine, const Board *board, Wait *wait, GError **error)
{
    for (gint64 x = 0, y = 0;;) {
        g_autofree char *line = next_line(engine, wait, error);

        if (!line)
            return CELL_NONE;
        if (read_pair(line, &x, &y))
            return judge(board, (int)x, (int)y, error);
        if (g_str_has_prefix(line, "SUGGEST") && read_pair(line + strlen("SUGGEST"), &x, &y))
            pipes_send(&engine->pipes, "PLAY %d,%d", (int)x, (int)y);
    }
}

static bool launch(Gomocup *engine, const Rules *rules, GError **error)
{
    const Options *options = engine->options;
    Pipes *pipes = &engine->pipes;

    end_engine(pipes);
    engine->warm = false;
    if (!pipes_open(pipes, engine->program, error))
        return false;
    if (rules->rows == rules->cols)
        pipes_send(pipes, "START %d", rules->rows);
    else
        pipes_send(pipes, "RECTSTART %d,%d", rules->cols, rules->rows);
    if (await_ok(engine,
                 (Wait){.patience = options->start_time, .after_complaint = AFTER_COMPLAINT_MS},
                 error))
        return true;
    g_prefix_error(error, tr("no game on %dx%d: "), rules->rows, rules->cols);
    return false;
}

static bool restart(Gomocup *engine)
{
    if (!engine->pipes.child)
        return false;
    pipes_send(&engine->pipes, "RESTART");
    return await_ok(engine, (Wait){.patience = RESTART_MS, .quiet = true}, NULL);
}

/* An engine may refuse its rules only when it is asked for a move, and may load its weights only
 * then, which must not be on a game's clock. It answers a stone, since an empty board may need no
 * thought. A fault other than a refusal may not come again in a game, so it keeps the engine
 * only out of a tournament. */
static bool try_a_move(Gomocup *engine, const Rules *rules, GError **error)
{
    const Millis patience = engine->options->start_time;
    Wait wait = {.patience = patience,
                 .meter = meter_start(engine->pipes.child),
                 .after_complaint = GRACE_MS,
                 .quiet = true};
    g_autoptr(Board) board = board_new_free(rules);
    g_autoptr(GError) fault = NULL;
    const bool is_first = !engine->tried;

    board_play(board, rules_centre(rules));
    send_limits(engine, rules, &(TimeLimits){WARM_UP_MS, MILLIS_NEVER, 0});
    send_position(engine, board);
    engine->tried = true;
    engine->warm = await_move(engine, board, &wait, &fault) != CELL_NONE;
    if (!engine->warm && wait.complained)
        return problem(error, tr("the engine refused, with \"%s\""), wait.last_line);
    if (fault && is_first && engine->options->task == TASK_ENTER)
        return problem(error, "%s", fault->message);
    return engine->warm && restart(engine);
}

bool gomocup_start(Gomocup *engine, const Rules *rules, bool timed, GError **error)
{
    engine->plies_known = -1;
    if (restart(engine))
        return true;
    if (!launch(engine, rules, error))
        return false;
    if ((engine->tried && !timed) || engine->starts_cold || try_a_move(engine, rules, error))
        return true;
    if (*error)
        return false;
    engine->starts_cold = true;
    return !signals_ask_to_end() && launch(engine, rules, error);
}

static Wait wait_in_game(const Gomocup *engine, const TimeLimits *limits)
{
    /* Under a clock, it is the clock that decides how long is too long. */
    const Millis patience = (limits->left == MILLIS_NEVER ? limits->turn : limits->left) +
                            GRACE_MS + (engine->warm ? 0 : engine->options->start_time);

    return (Wait){.patience = patience,
                  .meter = meter_start(engine->pipes.child),
                  .in_game = model_is_running(session_model(engine->session)),
                  .after_complaint = limits->turn + GRACE_MS};
}

Cell gomocup_move(Gomocup *engine, const Board *board, const TimeLimits *limits, GError **error)
{
    /* After a pass it must be told the whole board, which it takes only at a game's start. */
    if (engine->plies_known >= 0 && !knows_all_but_last(engine, board) &&
        !gomocup_start(engine, &board->rules, false, error))
        return CELL_NONE;
    Wait wait = wait_in_game(engine, limits);
    send_limits(engine, &board->rules, limits);
    send_position(engine, board);
    const Cell cell = await_move(engine, board, &wait, error);
    engine->program->spent = engine->warm ? meter_read(&wait.meter) : 0;
    engine->plies_known = board->ply + 1;
    engine->warm = true;
    /* Its answer could otherwise turn up in the next game. */
    if (cell == CELL_NONE)
        pipes_close(&engine->pipes, 0);
    return cell;
}

/* False, without an error, if the line is no answer. */
static bool read_plan(const char *line, const Board *board, Swap2Plan *plan, GError **error)
{
    g_auto(GStrv) words = g_regex_split_simple("(?<=\\d)\\s+(?=[-\\d])", line, 0, 0);
    g_autoptr(Board) after = board_copy(board);
    const int count = (int)g_strv_length(words);

    *plan = (Swap2Plan){.take = TAKE_X};
    if (board->ply > 0 && strcmp(line, "SWAP") == 0)
        return true;
    if (board->ply == 0 ? count != 3 : count != 1 && (count != 2 || board->ply != 3))
        return false;
    plan->take = count == 1 ? TAKE_O : TAKE_MORE;
    for (gint64 x = 0, y = 0; plan->count < count && read_pair(words[plan->count], &x, &y);) {
        const Cell cell = judge(after, (int)x, (int)y, error);
        if (cell == CELL_NONE)
            return false;
        board_play(after, plan->stones[plan->count++] = cell);
    }
    return plan->count == count;
}

bool gomocup_swap2(Gomocup *engine, const Board *board, const TimeLimits *limits, Swap2Plan *plan,
                   GError **error)
{
    const Rules *rules = &board->rules;
    Wait wait = wait_in_game(engine, limits);

    send_limits(engine, rules, limits);
    pipes_send(&engine->pipes, "SWAP2BOARD");
    for (int ply = 0; ply < board->ply; ply++)
        pipes_send(&engine->pipes, "%d,%d", rules_col(rules, board->moves[ply]) - 1,
                   rules_row(rules, board->moves[ply]) - 1);
    pipes_send(&engine->pipes, "DONE");
    while (!*error) {
        g_autofree char *line = next_line(engine, &wait, error);
        if (!line)
            break;
        /* Engines differ on what their board holds now, so the next question starts afresh. */
        if (read_plan(line, board, plan, error))
            return gomocup_start(engine, rules, false, error);
    }
    pipes_close(&engine->pipes, 0);
    return false;
}
