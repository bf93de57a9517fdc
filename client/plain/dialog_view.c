#include "client/plain/dialog_view.h"

#include <string.h>

#include "client/base/locale.h"
#include "client/base/secrets.h"
#include "client/plain/lobby.h"
#include "client/views/one_shot_request.h"
#include "common/base/text.h"

static char *ask(void *view, const char *title G_GNUC_UNUSED, const char *prompt, bool secret)
{
    secrets_hide_typing(secret);
    char *line = console_ask_firmly(view, prompt);
    secrets_hide_typing(false);
    return line;
}

static int choose(void *view, const char *title G_GNUC_UNUSED, const GPtrArray *labels)
{
    Console *console = view;
    guint64 number = 0;

    for (guint i = 0; i < labels->len; i++)
        g_string_append_printf(console->writer.out, " %2u  %s\n", i + 1,
                               (const char *)labels->pdata[i]);
    g_autofree char *line = console_ask_firmly(console, tr("A number, or Enter to go back:"));
    g_autofree char *answer = text_fold(line ? line : "");
    if (g_ascii_string_to_unsigned(answer, 10, 1, labels->len, &number, NULL))
        return (int)number - 1;
    if (*answer)
        write_line(&console->writer, "That is none of the choices.");
    return -1;
}

/* The console has shown a tournament or an analysis already. */
static const Message *await(void *view)
{
    const Message *reply = console_settle(view);

    return reply && reply->type != MESSAGE_TOURNAMENT && reply->type != MESSAGE_ANALYSIS ? reply
                                                                                         : NULL;
}

static void show(void *view, const char *title G_GNUC_UNUSED, const char *text)
{
    g_autofree char *lines = g_strchomp(g_strdup(text));

    write_line(&((Console *)view)->writer, "%s", lines);
}

static void browse(void *view, GameListKind list_kind, const char *owner)
{
    lobby_browse(view, list_kind, owner);
}

DialogView plain_dialog_view(Console *console)
{
    return (DialogView){console, console->session, ask, choose, await, show, browse};
}

bool plain_take_request(Console *console, const char *line)
{
    Failure failure = {.lang = locale_lang()};

    if (!one_shot_send(console->session, line, NULL, &failure))
        return false;
    const Message *reply = await(console);
    if (reply && reply->type != MESSAGE_STATE)
        one_shot_describe(&console->writer, console->model, reply);
    return true;
}
