#include "common/formats/psq.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"

#define HEADER "Piskvorky"

enum { LINE_BYTES_MAX = 300, NUMBERS_MAX = 3 };

/* The last line of a tournament's file: a digit for the result, a comma, and the league. */
static const char *const LEAGUES[] = {[0] = "Freestyle", [1] = "Standard", [4] = "Renju"};

/* A name must not pass for a move, a status or the next game. */
static void put_name(GString *out, const char *name)
{
    g_autofree char *safe = text_safe(name, NAME_LENGTH_MAX);
    g_autofree char *plain = text_fold(safe);
    const bool quoted = !*plain || strchr("0123456789+-\"", *plain) || psq_is_start(plain);

    g_string_append_printf(out, quoted ? "\"%s\"\r\n" : "%s\r\n", safe);
}

/* 1 if whoever moved first after the set opening has won, 2 if the other has, and 0 for a draw. */
static void put_verdict(GString *out, const Record *record)
{
    const Summary *game = &record->game;
    const Side winner = record->result.winner;
    const int rule = rules_gomocup_number(&game->rules);
    const bool drawn =
        record->result.reason == REASON_FULL || record->result.reason == REASON_AGREED;
    g_autofree char *words = builder_words(game);

    g_string_append_printf(
        out, "%d,%s\r\n",
        winner != SIDE_NONE ? 1 + (winner != record_stone_at(record, record->setup))
        : drawn             ? 0
                            : -1,
        rule >= 0 && game->rules.opening == OPENING_FREE ? LEAGUES[rule] : "inarow");
    if (rule < 0 || game->rules.opening != OPENING_FREE)
        g_string_append_printf(g_string_truncate(out, out->len - 2), " %s\r\n", words);
}

void psq_write(GString *out, const Record *record)
{
    const Summary *game = &record->game;

    g_string_append_printf(out, HEADER " %dx%d, 11:11, 0\r\n", game->rules.cols, game->rules.rows);
    for (int ply = 0; ply < game->ply; ply++) {
        const Spot spot = rules_spot(&game->rules, record->moves[ply]);
        /* A time of 0 marks a stone of the set opening. */
        const int time = ply < record->setup ? 0
                         : record->has_times ? MAX(record->times_ms[ply], 1)
                                             : 1;

        g_string_append_printf(out, "%d,%d,%d\r\n", spot.col, spot.row, time);
    }
    put_name(out, game->players[SIDE_X].name);
    put_name(out, game->players[SIDE_O].name);
    g_string_append(out, "-1\r\n");
    put_verdict(out, record);
}

bool psq_is_start(const char *text)
{
    return g_ascii_strncasecmp(text + strspn(text, " \t\n"), HEADER, strlen(HEADER)) == 0;
}

/* Reads the numbers at the start, between these separators. *rest is what follows the last. */
static int read_numbers(const char *plain, const char *separators, int *numbers, const char **rest)
{
    int count = 0;

    for (*rest = plain; count < NUMBERS_MAX; count++) {
        const char *start = *rest + (count > 0 ? strspn(*rest, separators) : 0);
        char *end = NULL;
        const long number = strtol(start, &end, 10);

        if (end == start)
            break;
        numbers[count] = (int)CLAMP(number, -1, INT32_MAX);
        *rest = end;
    }
    return count;
}

typedef struct {
    Builder builder;
    enum { PART_MOVES, PART_NAMES, PART_VERDICT } part;
    int names;
} Reader;

static void read_header(Reader *reader, const char *plain)
{
    int numbers[NUMBERS_MAX] = {0};

    builder_reset(&reader->builder);
    reader->part = PART_MOVES;
    reader->names = 0;
    read_numbers(plain + strlen(HEADER), "x", numbers, &plain);
    reader->builder.rules.cols = numbers[0];
    reader->builder.rules.rows = numbers[1];
}

static void read_verdict(Builder *builder, int digit, const char *league)
{
    int setup = 0;

    while (setup < builder->move_count && builder->moves[setup].is_setup)
        setup++;
    if (digit >= 0 && digit <= 2) {
        builder->reason = digit == 0 ? REASON_AGREED : REASON_RESIGN;
        builder->winner = digit == 0 ? SIDE_NONE : stone_after(SIDE_X, setup + digit - 1);
    }
    if (g_str_has_prefix(league, "inarow "))
        builder_set_words(builder, league + strlen("inarow "));
    else
        builder->rules.variant = strstr(league, "renju")      ? VARIANT_RENJU
                                 : strstr(league, "standard") ? VARIANT_EXACT
                                                              : VARIANT_FREESTYLE;
}

static void read_name(Reader *reader, char *line)
{
    const size_t length = strlen(g_strstrip(line));
    const bool quoted = length > 1 && *line == '"' && line[length - 1] == '"';

    line[length - quoted] = '\0';
    builder_set_name(&reader->builder, (Side)reader->names++, line + quoted);
}

static void read_line(Reader *reader, char *line, const char *plain)
{
    int numbers[NUMBERS_MAX] = {0};
    const char *rest = NULL;
    const int count = read_numbers(plain, " ,;", numbers, &rest);

    if (reader->part == PART_MOVES && count >= 2 && !rest[strspn(rest, " ,;0123456789")]) {
        builder_add_move(&reader->builder, &(FileMove){SIDE_NONE,
                                                       {numbers[1], numbers[0]},
                                                       count > 2 ? numbers[2] : -1,
                                                       count > 2 && numbers[2] == 0});
    } else if (count == 1 && !*rest) {
        reader->part = PART_VERDICT;
    } else if (reader->part == PART_VERDICT && count == 1 && *rest == ',') {
        read_verdict(&reader->builder, numbers[0], rest + 1);
    } else if (reader->part != PART_VERDICT && reader->names < 2) {
        reader->part = PART_NAMES;
        read_name(reader, line);
    }
}

/* A file without any time has no set opening. */
static bool finish(Builder *builder, Lang lang, RecordFound *found, void *context, GError **error)
{
    bool timed = false;

    for (int i = 0; i < builder->move_count; i++)
        timed |= builder->moves[i].spent_ms > 0;
    for (int i = 0; i < builder->move_count && !timed; i++)
        builder->moves[i] = (FileMove){SIDE_NONE, builder->moves[i].spot, -1, false};
    return builder_finish(builder, lang, found, context, error);
}

bool psq_read(const char *text, Lang lang, RecordFound *found, void *context, GError **error)
{
    Reader reader = {0};
    bool started = false;

    for (const char *at = text; *(at += strspn(at, " \t\n")); at += strcspn(at, "\n")) {
        g_autofree char *line = g_strndup(at, MIN(strcspn(at, "\n"), LINE_BYTES_MAX));
        g_autofree char *plain = text_fold(line);

        if (psq_is_start(plain) && started && !finish(&reader.builder, lang, found, context, error))
            return !*error;
        if (psq_is_start(plain))
            read_header(&reader, plain);
        else if (*plain)
            read_line(&reader, line, plain);
        started = true;
    }
    return finish(&reader.builder, lang, found, context, error) || !*error;
}
