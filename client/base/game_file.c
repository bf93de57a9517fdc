#include "client/base/game_file.h"

#include <errno.h>
#include <stdio.h>

#include "client/base/locale.h"
#include "common/base/error.h"
#include "common/formats/records.h"

GBytes *game_file_load(const char *path, GError **error)
{
    FILE *file = fopen(path, "rbe");
    g_autofree char *bytes = g_malloc(RECORDS_BYTES_MAX + 1);
    const size_t size = file ? fread(bytes, 1, RECORDS_BYTES_MAX + 1, file) : 0;
    const bool sound = (file && !ferror(file)) || problem_errno(error, "%s", path);

    if (file)
        fclose(file);
    return sound ? g_bytes_new_take(g_steal_pointer(&bytes), size) : NULL;
}

bool game_file_read(const Options *options, const char *path, RecordFound *found, void *context,
                    GError **error)
{
    g_autoptr(GBytes) bytes = game_file_load(path, error);
    g_autoptr(GError) cause = NULL;

    if (!bytes)
        return false;
    const char *data = g_bytes_get_data(bytes, NULL);
    records_read(&(GameFile){data ? data : "", g_bytes_get_size(bytes), options->encoding},
                 locale_lang(), found, context, &cause);
    return !cause || problem(error, "%s: %s", path, cause->message);
}

typedef struct {
    Record *record;
    char *warning;
    int count;
} First;

static bool take_first(void *context, const Record *record, const char *warning)
{
    First *first = context;

    if (first->count++ == 0)
        *first->record = *record;
    if (!first->warning)
        first->warning = g_strdup(
            first->count == 1 ? warning : tr("the file has several games; this is the first"));
    return first->count == 1;
}

bool game_file_read_first(const Options *options, const char *path, Record *record, char **warning,
                          GError **error)
{
    First first = {.record = record};
    const bool sound = game_file_read(options, path, take_first, &first, error);

    *warning = first.warning;
    return sound && (first.count > 0 || problem(error, tr("%s: it holds no game"), path));
}

bool game_file_read_play(const Options *options, PlayRequest *play, GError **error)
{
    g_autofree char *warning = NULL;
    Record record = {0};

    play_request_read(play, options->subject, &(Failure){0});
    if (!options->file)
        return true;
    if (!game_file_read_first(options, options->file, &record, &warning, error))
        return false;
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

char *game_file_save(const Record *record)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *stem = g_strcanon(g_strdup(*record->game.id ? record->game.id : "game"),
                                       G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');

    records_write(text, record, FILE_SGF);
    for (int copy = 1;; copy++) {
        g_autofree char *path =
            copy == 1 ? g_strdup_printf("%s.sgf", stem) : g_strdup_printf("%s-%d.sgf", stem, copy);
        FILE *file = fopen(path, "wxe");

        if (!file && errno == EEXIST)
            continue;
        const bool written = file && fputs(text->str, file) >= 0;
        if (file && fclose(file) == 0 && written)
            return g_strdup_printf(tr("Saved as %s."), path);
        return g_strdup_printf(tr("Cannot save %s: %s."), path, g_strerror(errno));
    }
}
