#include "client/contest/worker.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include "client/base/locale.h"
#include "client/base/signals.h"
#include "client/bridge/forfeit.h"
#include "client/bridge/turns.h"
#include "client/contest/game_line.h"
#include "client/contest/sandbox.h"
#include "client/net/requests.h"
#include "common/base/error.h"
#include "common/render/phrase.h"

enum { PRINTED_BYTES = 1500, LOG_KEPT_BYTES = 1 << 20 };

/* An entrant's program at this board. An engine stays for the next bout, since its protocol can
 * begin a new game. A bot starts afresh, so that its games do not depend on which worker plays
 * them. */
typedef struct {
    const Entrant *entrant;
    Program program;
    Bot bot;
    Gomocup *engine;
    Turns turns;
    GError *fault;
} Runner;

typedef struct {
    const Terms *terms;
    const GArray *entrants;
    Session *session;
    Engine *computer;
    Rng rng;
    Runner runners[2];
} Worker;

static void dismiss(Runner *runner)
{
    pipes_close(&runner->bot.pipes, 0);
    g_clear_pointer(&runner->engine, gomocup_free);
    g_clear_pointer(&runner->program.argv, g_strfreev);
    if (runner->entrant)
        close(runner->program.log);
    runner->entrant = NULL;
}

static void seat(Worker *worker, Runner *runner, const Entrant *entrant)
{
    const bool is_free = worker->terms->options->contest.no_sandbox;

    if (runner->entrant == entrant && runner->engine)
        return;
    dismiss(runner);
    runner->entrant = entrant;
    /* A log of its own, since the last entrant may still write to the old one as it dies. */
    runner->program.log = memfd_create("log", MFD_CLOEXEC);
    if (runner->program.log < 0 || fcntl(runner->program.log, F_SETFL, O_APPEND) != 0)
        g_error("memfd: %s", g_strerror(errno));
    runner->program.argv = entrant->run ? sandbox_command(is_free ? SANDBOX_NONE : SANDBOX_RUNNING,
                                                          entrant->directory, entrant->run)
                                        : NULL;
    runner->program.memory_max = is_free ? 0 : SANDBOX_MEMORY_BYTES;
    runner->bot = (Bot){worker->session, &runner->program, .tried = true};
    runner->engine = entrant->is_engine ? gomocup_new(worker->session, &runner->program) : NULL;
}

/* A failure is kept as its fault, for its first turn. */
static void get_ready(Worker *worker, Runner *runner)
{
    const Terms *terms = worker->terms;
    const Level level = runner->entrant->level;

    g_clear_error(&runner->fault);
    board_free(runner->turns.board);
    runner->turns = (Turns){worker->session,
                            runner->engine,
                            runner->entrant->run && !runner->engine ? &runner->bot : NULL,
                            &runner->program,
                            terms->control,
                            level == LEVEL_NONE ? NULL : worker->computer,
                            level,
                            &worker->rng,
                            terms->control.base_ms,
                            &runner->fault,
                            true,
                            .board = board_new_free(&terms->rules)};
    /* A bot that was started ahead may have written already why it has died. */
    if (level == LEVEL_NONE && (lseek(runner->program.log, 0, SEEK_END) < LOG_KEPT_BYTES ||
                                ftruncate(runner->program.log, 0) == 0))
        turns_prepare(&runner->turns, &terms->rules, &runner->fault);
}

static bool start_game(const Worker *worker, const Board *start, GError **error)
{
    g_autofree char *words = g_strconcat(
        "friend first ", phrase_setup(&worker->terms->rules, &(TimeControl){0}).text, NULL);
    g_auto(PlayRequest) play = {0};

    play_request_read(&play, words, &(Failure){0});
    if (start->stones > 0 || start->has_position)
        play_request_set_position(&play, start);
    session_play(worker->session, &play);
    return session_await_message(worker->session, error) != NULL;
}

/* `players` are by the seats that they begin in. */
static bool play_out(const Worker *worker, Runner *const players[2], const Board *opening,
                     Record *record, GError **error)
{
    const Model *model = session_model(worker->session);

    if (!start_game(worker, opening, error))
        return false;

    while (model_is_running(model)) {
        Runner *runner = players[model->you != model->tally.own];

        if (runner->fault)
            session_forfeit(worker->session, model->state.game.id, forfeit_cause(runner->fault));
        else
            turns_act(&runner->turns);
        if (!session_is_busy(worker->session) || !session_await_message(worker->session, error))
            return false;
    }
    session_visit(worker->session, VISIT_RECORD, model->state.game.id);
    const Message *reply = session_await_message(worker->session, error);
    if (!reply || reply->type != MESSAGE_RECORD)
        return false;
    *record = reply->record;
    return true;
}

/* Engines need none of the server's states, and one can answer in less time than a state takes to
 * make. So their stones go straight onto a board, whose rules are the server's own code. */
static bool play_out_engines(Runner *const players[2], Board *board, Record *record)
{
    Runner *runner = NULL;

    *record = (Record){{STATUS_OVER, .rules = board->rules},
                       .started = g_get_real_time() / 1000,
                       .setup = board->ply,
                       .opener = SIDE_NONE,
                       .has_times = true};
    while (board->outcome == BOARD_OPEN && !(runner = players[board_next_stone(board)])->fault) {
        const Millis asked = millis_steady();
        const Cell cell = turns_think(&runner->turns, board);

        if (cell == CELL_NONE && !runner->fault)
            return false;
        if (cell == CELL_NONE)
            break;
        record->times_ms[board->ply] = (int32_t)(millis_steady() - asked);
        board_play(board, cell);
    }
    record->ended = g_get_real_time() / 1000;
    record->game.seq = board->ply;
    record->result = board->outcome != BOARD_OPEN
                         ? result_of_board(board)
                         : (Result){REASON_RESIGN, side_other(board_next_stone(board)),
                                    .forfeit = forfeit_cause(runner->fault)};
    record_set_board(record, board);
    return true;
}

static void note_forfeit(GameLine *game, const Runner *loser)
{
    const bool has_flooded = lseek(loser->program.log, 0, SEEK_END) >= SANDBOX_FILE_BYTES;

    game->cause = has_flooded
                      ? g_strdup_printf(tr("the program printed over %d MB to standard error"),
                                        SANDBOX_FILE_BYTES >> 20)
                      : g_strdup(loser->fault->message);
    game->printed = program_log_tail(loser->program.log, PRINTED_BYTES);
    game->record.result.forfeit = has_flooded ? FORFEIT_OUTPUT : game->record.result.forfeit;
}

static bool play_game(Worker *worker, const Bout *bout, int index, GString *lines, GError **error)
{
    const Model *model = session_model(worker->session);
    const bool is_swapped = worker->runners[0].entrant !=
                            entrant_at(worker->entrants, bout_entrant(bout, index, SIDE_X));
    Runner *const players[2] = {&worker->runners[is_swapped], &worker->runners[!is_swapped]};

    worker->rng = (Rng){(uint64_t)worker->terms->options->contest.seed << 40 ^
                        (uint64_t)(bout->first + index)};
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        get_ready(worker, players[side]);
    g_autoptr(Board) board = terms_opening(worker->terms, bout->opening);
    g_auto(GameLine) game = {0};
    const bool are_engines = players[SIDE_X]->engine && players[SIDE_O]->engine &&
                             worker->terms->rules.opening == OPENING_FREE;

    if (!(are_engines ? play_out_engines(players, board, &game.record)
                      : play_out(worker, players, board, &game.record, error)))
        return false;
    const Side first_colour = are_engines ? SIDE_X : model->tally.own;
    if (game.record.result.forfeit != FORFEIT_NONE)
        note_forfeit(&game, players[game.record.result.winner == first_colour]);
    game_line_write(lines, &game, worker->terms, worker->entrants, bout, index, first_colour);
    return true;
}

/* Why that entrant forfeits the game without playing, or NULL. */
static const char *excuse_of(const Worker *worker, const Bout *bout, int index, Side seat)
{
    const int number = bout_entrant(bout, index, seat);

    return bout->is_out[number == bout->seats.o]
               ? tr("it gave no move in time in its first four games, so it was not run again")
               : entrant_at(worker->entrants, number)->fault;
}

/* False if both can play. */
static bool write_walkover(const Worker *worker, const Bout *bout, int index, GString *lines)
{
    const char *const excuses[] = {excuse_of(worker, bout, index, SIDE_X),
                                   excuse_of(worker, bout, index, SIDE_O)};
    const Side loser = excuses[SIDE_X] ? SIDE_X : SIDE_O;
    const bool has_hung = bout->is_out[bout_entrant(bout, index, loser) == bout->seats.o];
    const bool both_lose = excuses[SIDE_X] && excuses[SIDE_O];
    g_auto(GameLine) game = {
        {.game = {STATUS_OVER, .rules = worker->terms->rules},
         .started = MILLIS_NEVER,
         .ended = MILLIS_NEVER,
         .opener = SIDE_NONE},
        .cause = g_strdup(both_lose ? tr("neither program could play") : excuses[loser])};

    game.record.result = both_lose
                             ? (Result){REASON_ABANDONED, SIDE_NONE, .forfeit = FORFEIT_NONE}
                             : (Result){REASON_RESIGN, side_other(loser),
                                        .forfeit = has_hung ? FORFEIT_TIMEOUT : FORFEIT_CRASH};
    if (excuses[loser])
        game_line_write(lines, &game, worker->terms, worker->entrants, bout, index, SIDE_X);
    return excuses[loser] != NULL;
}

static bool play_bout(Worker *worker, const Bout *bout, GString *lines, GError **error)
{
    const Entrant *x = entrant_at(worker->entrants, bout->seats.x);
    const Entrant *o = entrant_at(worker->entrants, bout->seats.o);
    const bool is_swapped = worker->runners[0].entrant == o || worker->runners[1].entrant == x;

    seat(worker, &worker->runners[is_swapped], x);
    seat(worker, &worker->runners[!is_swapped], o);
    for (int index = 0; index < bout->count; index++)
        if (!write_walkover(worker, bout, index, lines) &&
            !play_game(worker, bout, index, lines, error))
            return false;
    return !signals_ask_to_end();
}

static bool take_bout(int socket, Bout *bout)
{
    while (!signals_ask_to_end() &&
           !signals_poll(&(struct pollfd){socket, POLLIN, 0}, 1, MILLIS_NEVER))
        continue;
    return !signals_ask_to_end() && recv(socket, bout, sizeof *bout, MSG_WAITALL) == sizeof *bout;
}

static void serve(Worker *worker, int socket, GError **error)
{
    g_autoptr(GString) lines = g_string_new(NULL);

    for (Bout bout;
         take_bout(socket, &bout) && play_bout(worker, &bout, g_string_truncate(lines, 0), error);)
        if (send(socket, lines->str, lines->len, MSG_NOSIGNAL) != (ssize_t)lines->len)
            return;
}

bool worker_run(int socket, const Terms *terms, const GArray *entrants, GError **error)
{
    Options options = *terms->options;
    g_autoptr(Engine) computer = hard_new();
    Worker worker = {terms, entrants, .computer = computer};

    options.local = true;
    /* It is never run: any command tells the session that a program plays. */
    options.engine = options.subject;
    options.move_time =
        options.move_time == 0 && terms->control.base_ms == 0 ? USUAL_MOVE_MS : options.move_time;
    if (!(worker.session = session_open(&options, error)))
        return false;
    serve(&worker, socket, error);
    for (Runner *runner = worker.runners; runner < worker.runners + 2; runner++) {
        dismiss(runner);
        board_free(runner->turns.board);
        g_clear_error(&runner->fault);
    }
    session_close(worker.session, *error ? NULL : error);
    return !*error;
}
