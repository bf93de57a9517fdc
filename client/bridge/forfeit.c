#include "client/bridge/forfeit.h"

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
