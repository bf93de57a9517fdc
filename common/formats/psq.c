#include "common/formats/psq.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"

#define HEADER "Piskvorky"

enum { LINE_BYTES_MAX = 300, NUMBERS_MAX = 3, STATUS_UNKNOWN = -1, STATUS_TIMEOUT = 15 };

/* The last line of a tournament's file: a digit for the result, a comma, and the league. */
static const char *const LEAGUES[] = {
    [0] = "Freestyle", [1] = "Standard", [4] = "Renju", [9] = "Caro"};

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
    const char *league = rule >= 0 && game->rules.opening == OPENING_FREE ? LEAGUES[rule] : NULL;
    const Reason reason = record->result.reason;
    const bool drawn = reason == REASON_FULL || reason == REASON_AGREED || reason == REASON_UNKNOWN;
    g_autofree char *words = builder_words(game);

    g_string_append_printf(out, "%d,%s\r\n",
                           winner != SIDE_NONE
                               ? 1 + (winner != record_stone_at(record, record->setup))
                           : drawn ? 0
                                   : -1,
                           league ? league : "inarow");
    if (!league)
        g_string_append_printf(g_string_truncate(out, out->len - 2), " %s\r\n", words);
}

bool psq_can_hold(const Record *record)
{
    for (int ply = 0; ply < record->game.ply; ply++)
        if (record->moves[ply] == CELL_PASS)
            return false;
    return !record->has_position;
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
    g_string_append_printf(
        out, "%d\r\n", record->result.reason == REASON_TIMEOUT ? STATUS_TIMEOUT : STATUS_UNKNOWN);
    put_verdict(out, record);
}

bool psq_is_start(const char *text)
{
    return g_ascii_strncasecmp(text + strspn(text, " \t\n"), HEADER, strlen(HEADER)) == 0;
}

size_t psq_whole_length(const char *bytes, size_t length)
{
    size_t at = length - MIN(length, strlen(HEADER));

    while (at > 0 && !((bytes[at - 1] == '\n' || bytes[at - 1] == '\r') &&
                       g_ascii_strncasecmp(bytes + at, HEADER, strlen(HEADER)) == 0))
        at--;
    return at;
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
    Builder *builder;
    enum { PART_MOVES, PART_NAMES, PART_VERDICT } part;
    int names;
    Side first_named;
    int status;
} Reader;

/* Its last number says which of the two players began. */
static void read_header(Reader *reader, const char *plain)
{
    int numbers[NUMBERS_MAX] = {0};
    const char *last = strrchr(plain, ',');

    builder_reset(reader->builder);
    *reader = (Reader){reader->builder, .status = STATUS_UNKNOWN,
                       .first_named = last != strchr(plain, ',') && strtol(last + 1, NULL, 10) == 1
                                          ? SIDE_O
                                          : SIDE_X};
    read_numbers(plain + strlen(HEADER), "x", numbers, &plain);
    reader->builder->record.game.rules.cols = numbers[0];
    reader->builder->record.game.rules.rows = numbers[1];
}

static void read_verdict(Builder *builder, int digit, const char *league)
{
    int setup = 0;

    while (setup + 1 < (int)builder->moves->len && builder_move(builder, setup + 1)->is_setup)
        setup++;
    if (digit >= 0 && digit <= 2)
        builder_set_winner(builder,
                           digit == 0 ? SIDE_NONE : stone_after(SIDE_X, setup + digit - 1));
    if (g_str_has_prefix(league, "inarow "))
        builder_set_words(builder, league + strlen("inarow "));
    else
        builder_set_rule(builder, league);
}

static void read_name(Reader *reader, char *line)
{
    const size_t length = strlen(g_strstrip(line));
    const bool quoted = length > 1 && *line == '"' && line[length - 1] == '"';

    line[length - quoted] = '\0';
    builder_set_name(reader->builder, stone_after(reader->first_named, reader->names++),
                     line + quoted);
}

static void read_line(Reader *reader, char *line, const char *plain)
{
    int numbers[NUMBERS_MAX] = {0};
    const char *rest = NULL;
    const int count = read_numbers(plain, " ,;", numbers, &rest);

    if (reader->part == PART_MOVES && count >= 2 && !rest[strspn(rest, " ,;0123456789")]) {
        builder_add_move(reader->builder, (FileMove){SIDE_NONE,
                                                     {numbers[1], numbers[0]},
                                                     count > 2 ? numbers[2] : -1,
                                                     .is_setup = count > 2 && numbers[2] == 0});
    } else if (count == 1 && !*rest) {
        reader->part = PART_VERDICT;
        reader->status = numbers[0];
    } else if (reader->part == PART_VERDICT && count == 1 && *rest == ',') {
        read_verdict(reader->builder, numbers[0], rest + 1);
    } else if (reader->part != PART_VERDICT && reader->names < 2) {
        reader->part = PART_NAMES;
        read_name(reader, line);
    }
}

/* A file without any time has no set opening. */
static bool finish(const Reader *reader, GError **error)
{
    Builder *builder = reader->builder;
    Result *result = &builder->record.result;
    const NodeId count = (NodeId)builder->moves->len;
    bool timed = false;

    for (NodeId node = 1; node < count; node++)
        timed |= builder_move(builder, node)->spent_ms > 0;
    for (NodeId node = 1; node < count && !timed; node++) {
        builder_move(builder, node)->spent_ms = -1;
        builder_move(builder, node)->is_setup = false;
    }
    if (reader->status == STATUS_TIMEOUT) {
        result->winner = result->winner == SIDE_NONE ? stone_after(SIDE_X, count) : result->winner;
        result->reason = REASON_TIMEOUT;
    }
    return builder_finish(builder, error);
}

bool psq_read(Builder *builder, const char *text, GError **error)
{
    Reader reader = {.builder = builder};
    bool started = false;

    for (const char *at = text; *(at += strspn(at, " \t\n")); at += strcspn(at, "\n")) {
        g_autofree char *line = g_strndup(at, MIN(strcspn(at, "\n"), LINE_BYTES_MAX));
        g_autofree char *plain = text_fold(line);

        if (psq_is_start(plain) && started && !finish(&reader, error))
            return false;
        if (psq_is_start(plain))
            read_header(&reader, plain);
        else if (*plain)
            read_line(&reader, line, plain);
        started = true;
    }
    return !started || finish(&reader, error);
}
