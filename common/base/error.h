/* Why a program cannot go on, as a GError whose code is the exit status that it calls for. */
#ifndef INAROW_COMMON_BASE_ERROR_H
#define INAROW_COMMON_BASE_ERROR_H

#include <glib.h>
#include <stdbool.h>

typedef enum { PROBLEM_FAILURE = 1, PROBLEM_USAGE = 64, PROBLEM_CONFIGURATION = 78 } ProblemKind;

/* All return false, for `return problem(...)`. */
bool problem_of_kind(GError **error, ProblemKind kind, const char *format, ...) G_GNUC_PRINTF(3, 4);
#define problem(error, ...) problem_of_kind(error, PROBLEM_FAILURE, __VA_ARGS__)
/* Adds what errno says. */
bool problem_errno(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
