#include "client/contest/crew.h"

#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "client/base/locale.h"
#include "client/base/signals.h"
#include "client/contest/worker.h"
#include "common/base/error.h"
#include "common/render/phrase.h"

/* So many bouts may wait for an earlier one that is slow. */
enum { WAITING_MAX = 1024, CHUNK = 16 * 1024, TERMINAL_EVERY_MS = 250, LOG_EVERY_MS = 10000 };

typedef struct {
    Bout bout;
    GString *lines;
    int missing; /* of those */
} OpenBout;

typedef struct {
    pid_t process;
    OpenBout *bout; /* NULL while it is free */
} Hand;

typedef struct {
    Schedule *schedule;
    const GArray *entrants;
    Results *results;
    int count;
    Hand *hands;
    struct pollfd *sockets;
    GQueue open;
    Millis began;
    int64_t done_before;
    Millis shown_at;
} Crew;

static void free_bout(gpointer bout)
{
    g_string_free(((OpenBout *)bout)->lines, TRUE);
    g_free(bout);
}

/* With one job a core, each keeps to its own, and so do the programs that it starts. They take
 * turns anyway, and waking a program on another core can take longer than its move. */
static void keep_to_one_core(int number, int jobs)
{
    cpu_set_t allowed;
    cpu_set_t own;

    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0 || CPU_COUNT(&allowed) != jobs)
        return;
    CPU_ZERO(&own);
    for (int core = 0; core < CPU_SETSIZE; core++)
        if (CPU_ISSET(core, &allowed) && number-- == 0)
            CPU_SET(core, &own);
    sched_setaffinity(0, sizeof own, &own);
}

static G_NORETURN void become_worker(const Crew *crew, int socket, pid_t parent)
{
    g_autoptr(GError) error = NULL;

    prctl(PR_SET_PDEATHSIG, SIGKILL);
    keep_to_one_core(crew->count, crew->schedule->terms->options->contest.jobs);
    for (int i = 0; i < crew->count; i++)
        close(crew->sockets[i].fd);
    if (getppid() == parent && !worker_run(socket, crew->schedule->terms, crew->entrants, &error))
        locale_print(stderr, "inarow: %s", error->message);
    _exit(error ? EXIT_FAILURE : EXIT_SUCCESS);
}

static bool hire(Crew *crew, GError **error)
{
    const pid_t parent = getpid();
    int ends[2];

    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return problem_errno(error, "socketpair");
    const pid_t process = fork();
    close(ends[process == 0 ? 0 : 1]);
    if (process == 0)
        become_worker(crew, ends[1], parent);
    if (process < 0) {
        close(ends[0]);
        return problem_errno(error, "fork");
    }
    crew->sockets[crew->count] = (struct pollfd){ends[0], POLLIN, 0};
    crew->hands[crew->count++] = (Hand){.process = process};
    return true;
}

static bool hand_out(Crew *crew, GError **error)
{
    Bout bout;

    for (int i = 0;
         i < crew->schedule->terms->options->contest.jobs && crew->open.length < WAITING_MAX; i++) {
        if (crew->hands[i].bout)
            continue;
        if (!results_next_bout(crew->results, crew->schedule, &bout))
            break;
        if (i == crew->count && !hire(crew, error))
            return false;
        crew->hands[i].bout =
            g_memdup2(&(OpenBout){bout, g_string_new(NULL), bout.count}, sizeof(OpenBout));
        g_queue_push_tail(&crew->open, crew->hands[i].bout);
        send(crew->sockets[i].fd, &bout, sizeof bout, MSG_NOSIGNAL);
    }
    return true;
}

static bool listen_to(Hand *hand, int socket, GError **error)
{
    char bytes[CHUNK];
    const ssize_t count = read(socket, bytes, sizeof bytes);

    if (count <= 0 || !hand->bout)
        return problem(error, "%s",
                       tr("one of the contest's processes has ended; the same command goes on "
                          "where it stopped"));
    g_string_append_len(hand->bout->lines, bytes, count);
    for (ssize_t i = 0; i < count; i++)
        hand->bout->missing -= bytes[i] == '\n';
    if (hand->bout->missing == 0)
        hand->bout = NULL;
    return true;
}

static bool keep_finished(Crew *crew, GError **error)
{
    for (OpenBout *oldest; (oldest = g_queue_peek_head(&crew->open)) && oldest->missing == 0 &&
                           crew->schedule->verdict == SPRT_UNDECIDED;) {
        if (!results_add(crew->results, crew->schedule, &oldest->bout, oldest->lines, error))
            return false;
        free_bout(g_queue_pop_head(&crew->open));
    }
    return true;
}

/* A terminal has one line that changes. */
static void show_progress(Crew *crew, bool is_terminal)
{
    const Schedule *schedule = crew->schedule;
    const int64_t played = schedule->done - crew->done_before;
    const int64_t in_all = schedule_games_in_all(schedule);
    const EloEstimate elo = schedule->done > 0 && schedule->count == 2
                                ? elo_estimate(&schedule->tallies[0].pairs)
                                : (EloEstimate){0};
    const Millis left = played > 0 ? (Millis)((double)(millis_steady() - crew->began) *
                                              (double)(in_all - schedule->done) / (double)played)
                                   : 0;
    g_autofree char *line =
        schedule->terms->options->contest.has_sprt
            ? g_strdup_printf(tr("%d games; Elo %+.0f, give or take %.0f"), (int)schedule->done,
                              elo.difference, elo.error)
            : g_strdup_printf(played > 0 ? tr("%d of %.0f games; about %s left")
                                         : tr("%d of %.0f games%.0s"),
                              (int)schedule->done, (double)in_all, phrase_time(left).text);
    g_autofree char *encoded = locale_encode(line);

    fprintf(stderr, is_terminal ? "\r%s\033[K" : "%s\n", encoded);
    crew->shown_at = millis_steady();
}

static bool work(Crew *crew, GError **error)
{
    const bool is_terminal = isatty(STDERR_FILENO);
    const Millis every = is_terminal ? TERMINAL_EVERY_MS : LOG_EVERY_MS;
    bool sound = true;

    while (sound && (sound = hand_out(crew, error)) && crew->open.length > 0 &&
           crew->schedule->verdict == SPRT_UNDECIDED) {
        const bool has_news =
            signals_poll(crew->sockets, (nfds_t)crew->count, crew->shown_at + every);

        if (signals_ask_to_end())
            break;
        for (int i = 0; i < crew->count && sound && has_news; i++)
            sound =
                !crew->sockets[i].revents || listen_to(&crew->hands[i], crew->sockets[i].fd, error);
        sound = sound && keep_finished(crew, error);
        if (millis_steady() >= crew->shown_at + every)
            show_progress(crew, is_terminal);
    }
    if (is_terminal)
        fputs("\r\033[K", stderr);
    return sound;
}

bool crew_play(Schedule *schedule, const GArray *entrants, Results *results, GError **error)
{
    const int jobs = schedule->terms->options->contest.jobs;
    g_autofree Hand *hands = g_new0(Hand, jobs);
    g_autofree struct pollfd *sockets = g_new0(struct pollfd, jobs);
    Crew crew = {
        schedule,       entrants,       results, 0, hands, sockets, .began = millis_steady(),
        schedule->done, millis_steady()};
    const bool sound = work(&crew, error);

    for (int i = 0; i < crew.count; i++) {
        close(sockets[i].fd);
        if (hands[i].bout)
            kill(hands[i].process, SIGTERM);
    }
    for (int i = 0; i < crew.count; i++)
        waitpid(hands[i].process, NULL, 0);
    g_queue_clear_full(&crew.open, free_bout);
    return sound;
}
