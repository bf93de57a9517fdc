#include "server/edge/context.h"

void edge_log(const Edge *edge, LogLevel level, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    edge->ports.log(level, format, arguments);
    va_end(arguments);
}
