#include "server/core/base/context.h"

void context_log(const Hub *hub, LogLevel level, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    hub->ports.log(level, format, arguments);
    va_end(arguments);
}

void context_log_kept(const Hub *hub, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    hub->ports.log_kept(format, arguments);
    va_end(arguments);
}
