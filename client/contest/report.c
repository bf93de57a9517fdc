#include "client/contest/report.h"

#include "client/base/locale.h"
#include "common/base/text.h"
#include "common/protocol/cells.h"
#include "common/render/drawing.h"
#include "common/render/phrase.h"

/* Of one entrant's games, so that a long match gives a report that can be read. */
enum { FORFEITS_SHOWN = 200, LOSSES_SHOWN = 60, RESULTS_SHOWN = 2000 };

typedef struct {
    GString *results;
    GString *forfeits;
    GString *losses;
    int games;
    int forfeit_count;
    int loss_count;
} Sections;

TextWriter report_writer(GString *out)
{
    return (TextWriter){out, locale_lang(), {"x", "o"}, SIDE_NONE, .notation = NOTATION_NUMBERS};
}

static void put_indented(const TextWriter *writer, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);

    for (char **line = lines; *line; line++)
        g_string_append_printf(writer->out, "    | %s\n", *line);
}

void report_put_game(const TextWriter *writer, const GameLine *game)
{
    const Record *record = &game->record;

    if (game->cause)
        write_line(writer, "Forfeit: %s.", game->cause);
    if (record->game.ply == 0 && !record->has_position)
        return;
    write_line(writer,
               "The moves by their numbers; %s has the odd ones:", writer->marks[record->first]);
    drawing_numbered(writer, record, record->game.ply);
}

/* Returns their number, and one of them. */
static int find_lines(const Board *board, Side side, Cell *found)
{
    int count = 0;

    for (Cell cell = 0; cell < rules_cell_count(&board->rules); cell++) {
        if (board->marks[cell] == SIDE_NONE && board_makes_line(board, cell, side)) {
            *found = cell;
            count++;
        }
    }
    return count;
}

/* What stood on the board when the loser made its last move. */
static void explain_loss(const TextWriter *writer, const Record *record, Side loser)
{
    const Rules *rules = &record->game.rules;
    const int ply = record->game.ply - 2;
    Cell cell = CELL_NONE;

    if (record->result.reason != REASON_LINE || rules_variant(rules)->line_loses ||
        ply < record->setup)
        return;
    g_autoptr(Board) board = record_board(record, ply);
    const CellName played = phrase_cell(writer, rules, record->moves[ply]);
    if (find_lines(board, loser, &cell) > 0)
        write_line(writer, "At move %d it played %s, when %s would have won.", ply + 1, played.text,
                   phrase_cell(writer, rules, cell).text);
    else if (find_lines(board, side_other(loser), &cell) == 1 && board_can_play(board, cell))
        write_line(writer, "At move %d it played %s, when it had to block at %s.", ply + 1,
                   played.text, phrase_cell(writer, rules, cell).text);
    else
        write_line(writer,
                   "After move %d no block could stop the opponent's line; that had to be "
                   "prevented earlier.",
                   ply);
}

static void put_heading(const TextWriter *writer, const GameLine *game, Side own)
{
    const Summary *summary = &game->record.game;

    write_end_line(writer);
    write_line(writer, "Game %s, as %s against %s", summary->id, writer->marks[own],
               summary->players[side_other(own)].name);
}

static void put_forfeit(const TextWriter *writer, const GameLine *game, Side own)
{
    const Rules *rules = &game->record.game.rules;
    g_autoptr(Board) board = record_board(&game->record, game->record.game.ply);

    put_heading(writer, game, own);
    report_put_game(writer, game);
    if (game->record.started != MILLIS_NEVER) {
        write_text(writer, "The board that it was given: ");
        encode_board(g_string_append_c(writer->out, '{'), rules, board->marks);
        g_string_append(writer->out, "}\n");
    }
    if (game->printed && *game->printed) {
        write_line(writer, "The end of what it printed:");
        put_indented(writer, game->printed);
    }
}

static void note_game(Sections *report, const GameLine *game, Side own)
{
    const Record *record = &game->record;
    const bool has_lost =
        record->result.winner == side_other(own) || record->result.reason == REASON_ABANDONED;
    const char *outcome = has_lost ? (game->cause ? N_("forfeited") : N_("lost"))
                          : record->result.winner == own ? N_("won")
                                                         : N_("drawn");
    TextWriter writer = report_writer(report->results);

    if (report->games++ < RESULTS_SHOWN)
        write_line(&writer, "  %s  as %s against %s: %s", record->game.id, writer.marks[own],
                   record->game.players[side_other(own)].name, tr(outcome));
    if (has_lost && game->cause && report->forfeit_count++ < FORFEITS_SHOWN) {
        writer.out = report->forfeits;
        put_forfeit(&writer, game, own);
    } else if (has_lost && !game->cause && report->loss_count++ < LOSSES_SHOWN) {
        writer.out = report->losses;
        put_heading(&writer, game, own);
        explain_loss(&writer, record, own);
        report_put_game(&writer, game);
    }
}

static void visit(void *by_name, const GameLine *game)
{
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        note_game(g_hash_table_lookup(by_name, game->record.game.players[side].name), game, side);
}

static void put_command(const TextWriter *writer, const char *label, char **command)
{
    g_autofree char *line = command ? g_strjoinv(" ", command) : NULL;
    g_autofree char *safe = line ? text_safe(line, strlen(line)) : NULL;

    if (safe)
        write_line(writer, "%s %s", label, safe);
}

static void put_section(const TextWriter *writer, const char *title, const GString *text, int count,
                        int shown)
{
    if (count == 0)
        return;
    g_string_append_printf(writer->out, "\n== %s (%d)\n%s", title, count, text->str);
    if (count > shown)
        write_line(writer, "The other %d are in games.jsonl.", count - shown);
}

static void put_report(const TextWriter *writer, const Ranking *ranking, int row,
                       const Entrant *entrant, const Sections *report)
{
    const Standing *standing = &ranking->view.standings[row];
    g_autofree char *title = ranking_title(ranking);
    g_autofree char *file = g_path_get_basename(entrant->path);

    write_line(writer, "%s: %s", entrant->name, title);
    write_line(writer, "Rank %d of %d, with %.12g points: %d won, %d drawn, %d lost.",
               standing->rank, ranking->view.count, standing->points, standing->wins,
               standing->draws, standing->losses);
    if (ranking->schedule->tallies[ranking->numbers[row]].record.had_bye)
        write_line(writer, "The points include a bye: a round without an opponent counts as won.");
    write_end_line(writer);
    put_command(writer, tr("Submitted:"), (char *[]){file, NULL});
    put_command(writer, tr("Built with:"), entrant->build);
    if (entrant->build_output)
        put_indented(writer, entrant->build_output);
    if (entrant->fault)
        put_command(writer, tr("It could not play:"), (char *[]){entrant->fault, NULL});
    else
        put_command(writer, tr("Run with:"), entrant->run);
    put_section(writer, tr("Forfeits"), report->forfeits, report->forfeit_count, FORFEITS_SHOWN);
    put_section(writer, tr("Games lost at the board"), report->losses, report->loss_count,
                LOSSES_SHOWN);
    put_section(writer, tr("All games"), report->results, report->games, RESULTS_SHOWN);
}

static void free_report(gpointer data)
{
    Sections *report = data;

    g_string_free(report->results, TRUE);
    g_string_free(report->forfeits, TRUE);
    g_string_free(report->losses, TRUE);
    g_free(report);
}

bool report_write_all(const Results *results, const Ranking *ranking, GError **error)
{
    g_autoptr(GHashTable) by_name =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_report);
    bool sound = true;

    for (int row = 0; row < ranking->view.count; row++)
        g_hash_table_insert(by_name, ranking->view.standings[row].name,
                            g_memdup2(&(Sections){g_string_new(NULL), g_string_new(NULL),
                                                  .losses = g_string_new(NULL)},
                                      sizeof(Sections)));
    results_each_game(results, visit, by_name);
    for (int row = 0; row < ranking->view.count && sound; row++) {
        const Entrant *entrant = entrant_at(results->entrants, ranking->numbers[row]);
        g_autofree char *name = g_strconcat("reports/", entrant->name, ".txt", NULL);
        g_autoptr(GString) text = g_string_new(NULL);

        put_report((TextWriter[]){report_writer(text)}, ranking, row, entrant,
                   g_hash_table_lookup(by_name, entrant->name));
        sound = results_write(results, name, text, error);
    }
    return sound;
}
