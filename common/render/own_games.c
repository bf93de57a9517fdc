#include "common/render/own_games.h"

int own_games_due(const GameList *list)
{
    int due = 0;

    for (int i = 0; list->seats && i < list->count; i++)
        due += list->seats[i].your_turn;
    return due;
}

Label own_games_headline(const TextWriter *writer, int due)
{
    Label label;

    g_snprintf(label.text, sizeof label.text,
               i18n_plural(writer->lang, "Your turn in %d game", "Your turn in %d games", due),
               due);
    return label;
}

void own_games_put_row(const TextWriter *writer, const TextTable *table, const Summary *game,
                       const OwnSeat *seat)
{
    const char *status = game->status == STATUS_WAITING ? N_("waiting")
                         : seat->your_turn              ? N_("your turn")
                                                        : N_("their turn");

    write_cell(table, "%s", game->id);
    if (game->status == STATUS_OVER) {
        write_cell(table, "%s", i18n(writer->lang, "over"));
        for (int cell = 2; cell < OWN_GAME_CELLS; cell++)
            write_cell(table, "%s", "");
        return;
    }
    write_cell(table, "%s", i18n(writer->lang, status));
    write_cell(
        table, "%s",
        seat->deadline_ms == MILLIS_NEVER ? "" : phrase_long_time(writer, seat->deadline_ms).text);
    write_cell(table, "%s", phrase_terms(&game->rules, &game->control, game->rated).text);
    write_cell(table, "%s",
               phrase_player(writer, &game->players[seat->you == SIDE_X ? SIDE_O : SIDE_X]).text);
}

void own_games_narrate(const TextWriter *writer, const GameList *list)
{
    static const char *const headings[OWN_GAME_CELLS] = {N_("Game"), N_("Status"), N_("Time left"),
                                                         N_("Rules"), N_("Opponent")};
    const TextTable table = write_table_of(OWN_GAME_CELLS);

    write_line(writer, "%s", own_games_headline(writer, own_games_due(list)).text);
    for (int i = 0; i < OWN_GAME_CELLS; i++)
        write_cell(&table, "%s", i18n(writer->lang, headings[i]));
    for (int i = 0; i < list->count; i++)
        own_games_put_row(writer, &table, &list->rows[i], &list->seats[i]);
    write_table_end(writer, &table);
}
