#include "common/base/error.h"

#include <errno.h>

#include "common/base/text.h"

enum { MESSAGE_MAX = 1000 };

static bool set(GError **error, ProblemKind kind, const char *message)
{
    g_autofree char *safe = text_safe(message, MESSAGE_MAX);

    g_set_error_literal(error, g_quark_from_static_string("inarow"), (int)kind, safe);
    return false;
}

bool problem_of_kind(GError **error, ProblemKind kind, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return set(error, kind, message);
}

bool problem_errno(GError **error, const char *format, ...)
{
    const char *cause = g_strerror(errno);
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *what = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *message = g_strdup_printf("%s: %s", what, cause);
    return set(error, PROBLEM_FAILURE, message);
}
