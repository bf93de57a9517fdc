#include "tests/bench/subject.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

void bench_fail(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(stderr, "failed: %s\n", text);
    _exit(EXIT_FAILURE);
}

static void die_with_parent(gpointer data G_GNUC_UNUSED)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

static uint16_t await_port(int log)
{
    static const char announcement[] = "listening on 127.0.0.1:";
    g_autoptr(GString) text = g_string_new(NULL);

    for (char byte; read(log, &byte, 1) == 1;) {
        g_string_append_c(text, byte);
        const char *found = byte == '\n' ? strstr(text->str, announcement) : NULL;
        if (found)
            return (uint16_t)strtoul(found + strlen(announcement), NULL, 10);
    }
    bench_fail("the server did not start: %s", text->str);
}

Subject subject_start(char *const *command, const char *data_dir, bool http)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autoptr(GError) error = NULL;
    Subject subject;

    for (; *command; command++)
        g_strv_builder_add(builder, *command);
    g_strv_builder_add(builder, "--listen=127.0.0.1:0");
    if (http)
        g_strv_builder_add(builder, "--http=127.0.0.1:0");
    g_strv_builder_add(builder, "--config=/dev/null");
    g_strv_builder_add(builder, "--data-dir");
    g_strv_builder_add(builder, data_dir);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    if (!g_spawn_async_with_pipes(NULL, argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_SEARCH_PATH,
                                  die_with_parent, NULL, &subject.pid, NULL, NULL, &subject.log,
                                  &error))
        bench_fail("%s", error->message);
    subject.port = await_port(subject.log);
    if (http)
        subject.port = await_port(subject.log);
    fcntl(subject.log, F_SETFL, O_NONBLOCK);
    return subject;
}

void subject_stop(const Subject *subject, int signal_number)
{
    kill(subject->pid, signal_number);
    waitpid(subject->pid, NULL, 0);
    close(subject->log);
}

double subject_cpu_seconds(const Subject *subject)
{
    clockid_t clock;
    struct timespec used;

    if (clock_getcpuclockid(subject->pid, &clock) != 0 || clock_gettime(clock, &used) != 0)
        bench_fail("cannot read the server's CPU time");
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

int64_t subject_resident_bytes(const Subject *subject)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/statm", subject->pid);
    g_autofree char *text = NULL;

    if (!g_file_get_contents(path, &text, NULL, NULL))
        bench_fail("cannot read %s", path);
    return strtoll(text + strcspn(text, " "), NULL, 10) * sysconf(_SC_PAGESIZE);
}

void subject_drain_log(const Subject *subject)
{
    char bytes[4096];

    while (read(subject->log, bytes, sizeof bytes) > 0)
        continue;
}
