#include "client/bridge/forfeit.h"

#include "client/base/locale.h"

#define FORFEIT_ERROR g_quark_from_static_string("inarow-forfeit")

bool forfeit(GError **error, Forfeit cause, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(FORFEIT_ERROR, (int)cause, format, arguments));
    va_end(arguments);
    return false;
}

Forfeit forfeit_cause(const GError *error)
{
    return error->domain == FORFEIT_ERROR ? (Forfeit)error->code : FORFEIT_CRASH;
}

bool forfeit_unless_within_memory(const Program *program, const Meter *meter, GError **error)
{
    return program->memory_max == 0 || meter->usage.memory <= program->memory_max ||
           forfeit(error, FORFEIT_CRASH, tr("the program used more than %d MB of memory"),
                   (int)(program->memory_max >> 20));
}
