#include "client/views/own_games.h"

#include "client/base/locale.h"
#include "client/net/correspondence.h"
#include "common/render/own_games.h"

char *own_games_label(const Session *session)
{
    const TextWriter writer = model_writer(session_model(session), NULL);
    const int due = correspondence_due(session);

    return g_strdup(due > 0 ? own_games_headline(&writer, due).text : tr("Correspondence games"));
}

void own_games_choose(const DialogView *dialogs)
{
    /* The session's list may change while the player chooses. */
    g_autoptr(GArray) games = g_array_copy((GArray *)correspondence_games(dialogs->session));
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *title = own_games_label(dialogs->session);
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    const TextWriter writer = model_writer(session_model(dialogs->session), text);
    const TextTable table = write_table_of(OWN_GAME_CELLS);

    for (guint i = 0; i < games->len; i++)
        own_games_put_row(&writer, &table, &g_array_index(games, OwnGame, i).game,
                          &g_array_index(games, OwnGame, i).seat);
    write_table_end(&writer, &table);
    g_auto(GStrv) lines = g_strsplit(text->str, "\n", -1);
    for (guint i = 0; i < games->len; i++)
        g_ptr_array_add(labels, lines[i]);
    const int chosen = dialogs->choose(dialogs->context, title, labels);
    if (chosen >= 0 && (guint)chosen < games->len)
        correspondence_open(dialogs->session, &g_array_index(games, OwnGame, chosen));
}
