#include "client/net/state.h"

typedef struct {
    SessionEventKind kind;
    char *sentence;
} Told;

void session_tell(Session *session, SessionEventKind kind, const char *format, ...)
{
    Told *told = g_new(Told, 1);
    va_list arguments;

    va_start(arguments, format);
    *told = (Told){kind, g_strdup_vprintf(format, arguments)};
    va_end(arguments);
    g_queue_push_tail(&session->told, told);
}

void session_wake(Session *session)
{
    g_queue_push_tail(&session->told, g_memdup2(&(Told){SESSION_TIME, NULL}, sizeof(Told)));
}

SessionEvent session_take_told(Session *session)
{
    g_autofree Told *told = g_queue_pop_head(&session->told);

    g_free(session->sentence);
    session->sentence = told->sentence;
    return (SessionEvent){.kind = told->kind, .sentence = told->sentence};
}
