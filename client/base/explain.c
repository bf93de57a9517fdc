#include "client/base/explain.h"

#include "client/base/locale.h"

static char *explain_bye(const Message *message)
{
    switch (message->bye) {
    case BYE_IDLE:
        return g_strdup(
            tr("The server closed the idle connection. It opens again when it is needed."));
    case BYE_REPLACED:
        return g_strdup(tr("The game goes on in another window, which has taken your seat."));
    case BYE_KICKED:
    case BYE_BANNED:
    case BYE_LOGGED_OUT:
        return g_strdup(message->text);
    case BYE_SHUTDOWN:
        return g_strdup(tr("The server is shutting down."));
    case BYE_SERVER_FULL:
        return g_strdup_printf(tr("The server is full. %s"), message->text);
    case BYE_PAUSED:
        return g_strdup(
            tr("The server cannot store games just now, and lets no one in until it can."));
    default:
        return g_strdup_printf(tr("The server closed the connection. %s"), message->text);
    }
}

char *explain(const Message *message)
{
    if (message->type == MESSAGE_BYE)
        return explain_bye(message);
    if (message->type == MESSAGE_NOTICE && message->notice != NOTICE_ANNOUNCEMENT &&
        message->notice != NOTICE_UNKNOWN)
        return g_strdup(message->text);
    if (message->type == MESSAGE_NOTICE)
        return g_strdup_printf(tr("From the server: %s"), message->text);
    if (message->error == ERROR_SEAT_LOST)
        return g_strdup(tr("You were away too long, so the computer has taken your seat."));
    if (message->error == ERROR_BAD_TOKEN)
        return g_strdup(tr("The server no longer has that game."));
    return g_strdup_printf(tr("Sorry: %s."), message->text);
}
