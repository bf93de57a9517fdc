#include "client/base/game_file.h"

#include <errno.h>
#include <stdio.h>

#include "client/base/locale.h"
#include "common/base/error.h"
#include "common/base/text.h"
#include "common/formats/records.h"
#include "common/render/narrate.h"
#include "common/render/phrase.h"

bool game_file_read(const Options *options, const char *path, FileReading reading, GError **error)
{
    FILE *file = fopen(path, "rbe");
    g_autoptr(GError) cause = NULL;

    if (!file)
        return problem_errno(error, "%s", path);
    reading.lang = locale_lang();
    reading.encoding = options->encoding;
    records_read(file, &reading, &cause);
    fclose(file);
    return !cause || problem(error, "%s: %s", path, cause->message);
}

static void clear_game(gpointer data)
{
    FoundGame *game = data;

    g_clear_pointer(&game->tree, g_array_unref);
    g_free((char *)game->warning);
}

typedef struct {
    GArray *games;
    int to_skip;
    bool has_more;
} Page;

static bool add_to_page(void *context, const FoundGame *game)
{
    Page *page = context;

    page->has_more = page->games->len == GAME_FILE_PAGE;
    if (page->to_skip-- <= 0 && !page->has_more)
        g_array_append_vals(page->games,
                            &(FoundGame){game->record, game->tree ? g_array_ref(game->tree) : NULL,
                                         g_strdup(game->warning), game->is_cut_short},
                            1);
    return !page->has_more;
}

/* The games before a faulty one are shown first, and the fault when the player asks for more. */
bool game_file_turn_to(GameFile *file, int first, GError **error)
{
    g_autoptr(GArray) games = g_array_new(FALSE, FALSE, sizeof(FoundGame));
    g_autoptr(GError) fault = NULL;
    Page page = {games, .to_skip = first};
    const FileReading reading = {add_to_page, &page, .lang = locale_lang()};

    g_array_set_clear_func(games, clear_game);
    if (file->path)
        game_file_read(file->options, file->path, reading, &fault);
    else
        records_read_bytes(file->pasted, strlen(file->pasted), &reading, &fault);
    if (games->len == 0)
        return problem(error, "%s", fault ? fault->message : tr("it holds no game"));
    g_clear_pointer(&file->games, g_array_unref);
    file->games = g_steal_pointer(&games);
    file->first = first;
    file->has_more = page.has_more || fault;
    return true;
}

static GameFile *open_first_page(GameFile fresh, GError **error)
{
    g_autoptr(GameFile) file = g_memdup2(&fresh, sizeof fresh);

    return game_file_turn_to(file, 0, error) ? g_steal_pointer(&file) : NULL;
}

GameFile *game_file_open(const Options *options, const char *path, GError **error)
{
    return open_first_page((GameFile){options, .path = g_strdup(path)}, error);
}

/* A file that is dragged into a terminal comes in a shell's quotes. */
GameFile *game_file_open_typed(const Options *options, const char *typed, GError **error)
{
    g_autofree char *name = g_strstrip(g_strdup(typed));
    g_autofree char *bare =
        g_file_test(name, G_FILE_TEST_EXISTS) ? NULL : g_shell_unquote(name, NULL);
    const char *given = bare ? bare : name;
    g_autofree char *path = g_str_has_prefix(given, "~/")
                                ? g_build_filename(g_get_home_dir(), given + 2, NULL)
                                : g_strdup(given);

    if (g_file_test(path, G_FILE_TEST_EXISTS) ||
        g_regex_match_simple("^[^\\n(<{]*\\.(sgf|psq|rif|xml|lib|jsonl?|txt)$", path,
                             G_REGEX_CASELESS, 0))
        return game_file_open(options, path, error);
    return open_first_page((GameFile){options, .pasted = g_strdup(typed)}, error);
}

void game_file_free(GameFile *file)
{
    g_clear_pointer(&file->games, g_array_unref);
    g_free(file->path);
    g_free(file->pasted);
    g_free(file);
}

void game_file_list(const GameFile *file, const TextWriter *writer)
{
    enum { NAME_WIDTH = 20 };
    const TextTable table = write_table_begin(
        writer, (const char *const[]){" ", writer->marks[SIDE_X], writer->marks[SIDE_O],
                                      N_("Result"), N_("Moves"), NULL});

    for (int i = 0; i < (int)file->games->len; i++) {
        const Record *record = &game_file_at(file, i)->record;
        g_autofree char *ending = narrate_ending(&(Ending){record->result, record->started});

        write_cell(&table, "%d", file->first + i + 1);
        for (Side side = SIDE_X; side <= SIDE_O; side++) {
            g_autofree char *name = text_shorten(record->game.players[side].name, NAME_WIDTH);
            write_cell(&table, "%s", name);
        }
        write_cell(&table, "%s", ending);
        write_cell(&table, "%d", record->game.ply);
    }
    write_table_end(writer, &table);
}

bool game_file_read_play(const Options *options, PlayRequest *play, GError **error)
{

    play_request_read(play, options->subject, &(Failure){0});
    if (!options->file)
        return true;
    g_autoptr(GameFile) file = game_file_open(options, options->file, error);
    if (!file)
        return false;
    Record record = game_file_at(file, 0)->record;
    const char *warning = game_file_has_one_game(file)
                              ? game_file_at(file, 0)->warning
                              : tr("the file has several games; this is the first");
    if (warning)
        locale_print(stderr, "inarow: %s: %s", options->file, warning);
    const Rules *typed = &play->request.rules;
    Rules *rules = &record.game.rules;
    if (request_has(&play->request, "rows") &&
        (typed->rows != rules->rows || typed->cols != rules->cols || typed->k != rules->k))
        return problem(error, tr("%s: its board is %dx%dx%d, not the one asked for"), options->file,
                       rules->rows, rules->cols, rules->k);
    if (options->file_moves > record.game.ply)
        return problem(error, tr("%s: its game ends with move %d"), options->file, record.game.ply);
    g_autoptr(Board) board =
        record_board(&record, options->file_moves < 0 ? record.game.ply : options->file_moves);
    if (board->outcome != BOARD_OPEN)
        return problem(error,
                       tr("%s: its game is over; say how many moves to keep, as in 'from FILE %d'"),
                       options->file, board->ply - 1);
    if (request_has(&play->request, "variant"))
        board->rules.variant = typed->variant;
    play_request_set_position(play, board);
    return true;
}

char *game_file_save(const Record *record, const MoveTree *tree, bool *saved)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *stem = g_strcanon(g_strdup(*record->game.id ? record->game.id : "game"),
                                       G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');

    records_write(text, record, tree, FILE_SGF);
    for (int copy = 1;; copy++) {
        g_autofree char *path =
            copy == 1 ? g_strdup_printf("%s.sgf", stem) : g_strdup_printf("%s-%d.sgf", stem, copy);
        FILE *file = fopen(path, "wxe");

        if (!file && errno == EEXIST)
            continue;
        const bool written = file && fputs(text->str, file) >= 0;
        const bool closed = file && fclose(file) == 0;
        if (saved)
            *saved = written && closed;
        if (written && closed)
            return g_strdup_printf(tr("Saved as %s."), path);
        return g_strdup_printf(tr("Cannot save %s: %s."), path, g_strerror(errno));
    }
}
