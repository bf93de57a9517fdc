/* The server under measurement, as a child process on a free loopback port. */
#ifndef INAROW_TESTS_BENCH_SUBJECT_H
#define INAROW_TESTS_BENCH_SUBJECT_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    GPid pid;
    uint16_t port;
    int log; /* its standard error */
} Subject;

/* Returns once it listens. With `http`, the port is that one. */
Subject subject_start(char *const *command, const char *data_dir, bool http);
void subject_stop(const Subject *subject, int signal_number);
/* Of all its threads, in user and system mode. */
double subject_cpu_seconds(const Subject *subject);
int64_t subject_resident_bytes(const Subject *subject);
/* Reads its log away, so that it never blocks on it. */
void subject_drain_log(const Subject *subject);

G_GNUC_NORETURN void bench_fail(const char *format, ...) G_GNUC_PRINTF(1, 2);

#endif
