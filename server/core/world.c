#include "server/core/world.h"

void world_log(const Hub *hub, LogLevel level, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    hub->ports.log(level, format, arguments);
    va_end(arguments);
}

void world_wake(Hub *hub, Peer *peer)
{
    if (peer->ready_link.data || peer->closing)
        return;
    peer->ready_link.data = peer;
    g_queue_push_tail_link(&hub->ready, &peer->ready_link);
}
