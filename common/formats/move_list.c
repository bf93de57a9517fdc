#include "common/formats/move_list.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/protocol/failure.h"
#include "common/protocol/notation.h"

#define SEPARATORS " ,;-."

/* Its boards are 15x15 and 20x20. */
enum { GOMOCUP_SIZE_STEP = 5 };

static FileMove move_at(Spot spot)
{
    return (FileMove){SIDE_NONE, spot, .spent_ms = -1};
}

/* The length of a move's number at the start, such as "12." or the 12 of "12 h8", or 0. */
static size_t move_number_length(const char *text)
{
    const size_t digits = strspn(text, G_CSET_DIGITS);

    if (digits > 0 && text[digits] == ' ' &&
        g_ascii_isalpha(text[digits + strspn(text + digits, " ")]))
        return digits;
    return digits > 0 && (text[digits] == '.' || text[digits] == ')')
               ? digits + strspn(text + digits, ".)")
               : 0;
}

static bool goes_on_with_game(const char *line)
{
    g_autofree char *plain = g_strchug(g_strdelimit(g_strdup(line), "\t", ' '));

    return move_number_length(plain) > 0 && strtol(plain, NULL, 10) > 1;
}

static bool take_result(Builder *builder, const char *word)
{
    static const char *const results[] = {"1-0",     "0-1", "1/2-1/2", "1:0",           "0:1",
                                          "0.5-0.5", "1–0", "0–1",     "\u00bd-\u00bd", NULL};
    const int index = vocabulary_find(results, word, -1);

    if (index >= 0)
        builder_set_winner(builder, (Side)(index % 3));
    return index >= 0;
}

const char *move_list_add(Builder *builder, const char *plain, int rows)
{
    for (const char *at = plain;;) {
        Spot spot = {0};

        while (*at && strchr(SEPARATORS, *at) && !g_str_has_prefix(at, "--"))
            at++;
        const char *after_cell = notation_read(at, rows, &spot);
        if (!*at || take_result(builder, at))
            return NULL;
        if (g_str_has_prefix(at, "pass") || g_str_has_prefix(at, "--")) {
            builder_add_move(builder, (FileMove){SIDE_NONE, .spent_ms = -1, .is_pass = true});
            at += *at == '-' ? strlen("--") : strlen("pass");
        } else if (after_cell) {
            builder_add_move(builder, move_at(spot));
            at = after_cell;
        } else if (move_number_length(at) > 0) {
            at += move_number_length(at);
        } else {
            return at;
        }
    }
}

/* Adds them as they are written, counted from the centre. False unless that is all the line has. */
static bool add_offsets(Builder *builder, const char *plain)
{
    if (plain[strspn(plain, G_CSET_DIGITS " ,-")] || !strchr(plain, ','))
        return false;
    for (const char *at = plain; *(at += strspn(at, " ,"));) {
        long offsets[2];

        for (int i = 0; i < 2; i++) {
            char *end = NULL;

            at += strspn(at, " ,");
            offsets[i] = strtol(at, &end, 10);
            if (end == at || labs(offsets[i]) > BOARD_SIZE_MAX)
                return false;
            at = end;
        }
        builder_add_move(builder, move_at((Spot){(int)offsets[1], (int)offsets[0]}));
    }
    return true;
}

/* The moves are read without a board: by letters with rows that count up to 0, or else from the
 * centre. */
static Spot place_on(const Rules *rules, Spot spot, bool from_centre)
{
    return from_centre ? (Spot){spot.row + rules->rows / 2 + 1, spot.col + rules->cols / 2 + 1}
                       : (Spot){spot.row + rules->rows, spot.col};
}

static bool finish(Builder *builder, bool from_centre, GError **error)
{
    Rules *rules = &builder->record.game.rules;
    const NodeId count = (NodeId)builder->moves->len;

    if (builder->reading->rules)
        *rules = *builder->reading->rules;
    for (NodeId node = 1; node < count && !builder->reading->rules; node++) {
        const FileMove *move = builder_move(builder, node);

        for (Rules larger = *rules; !move->is_pass && larger.rows <= BOARD_SIZE_MAX;
             larger.cols = larger.rows += from_centre ? GOMOCUP_SIZE_STEP : 1) {
            const Spot spot = place_on(&larger, move->spot, from_centre);

            if (rules_cell(&larger, spot.row, spot.col) != CELL_NONE) {
                *rules = larger;
                break;
            }
        }
    }
    for (NodeId node = 1; node < count; node++)
        builder_move(builder, node)->spot =
            place_on(rules, builder_move(builder, node)->spot, from_centre);
    const bool goes_on = count == 1 || builder_finish(builder, error);
    builder_reset(builder);
    return goes_on;
}

static bool refuse(const Builder *builder, int64_t line, const char *word, GError **error)
{
    const Lang lang = builder->reading->lang;
    g_autofree char *alone = g_strndup(word, strcspn(word, " "));

    if (line == 1 && builder->moves->len == 1)
        return problem(error, "%s",
                       i18n(lang, "it is no SGF, PSQ, RIF, RenLib or JSON file, and no list of "
                                  "moves such as h8 i9 j7"));
    return problem(error, i18n(lang, "in line %d, \"%s\" is no move such as h8"), (int)line,
                   failure_quote(alone).text);
}

size_t move_list_whole_length(const char *bytes, size_t length)
{
    enum { LOOK_AHEAD = 16 };

    for (size_t at = length - MIN(length, LOOK_AHEAD); at > 0; at--) {
        if (bytes[at - 1] != '\n' && bytes[at - 1] != '\r')
            continue;
        g_autofree char *start = g_strndup(bytes + at, LOOK_AHEAD);
        if (!g_ascii_isspace(*start) && !goes_on_with_game(start))
            return at;
    }
    return 0;
}

static bool is_one_cell(const char *plain)
{
    const char *end = notation_read(plain, 0, &(Spot){0});

    return end && !*end;
}

/* Such as 8,8 9,9, which as offsets from the centre would all lie in a far corner. */
static bool has_rows_and_columns(Builder *builder)
{
    for (NodeId node = 1; node < (NodeId)builder->moves->len; node++)
        if (MIN(builder_move(builder, node)->spot.row, builder_move(builder, node)->spot.col) < 1)
            return false;
    return MAX(builder_move(builder, 1)->spot.row, builder_move(builder, 1)->spot.col) >
           GOMOKU_SIZE / 2;
}

bool move_list_read(Builder *builder, const char *text, int64_t *lines, GError **error)
{
    bool from_centre = false;
    bool in_column = false; /* of one move a line */

    builder_reset(builder);
    for (const char *at = text; *at; at += *at == '\n') {
        g_autofree char *line = g_strndup(at, strcspn(at, "\n"));
        g_autofree char *plain = text_fold(line);

        at += strlen(line);
        ++*lines;
        if (!*plain || *plain == '#')
            continue;
        if ((from_centre || !(goes_on_with_game(plain) || (in_column && is_one_cell(plain)))) &&
            !finish(builder, from_centre, error))
            return false;
        in_column = is_one_cell(plain);
        const bool is_new = builder->moves->len == 1;
        from_centre = is_new && add_offsets(builder, plain);
        if (from_centre && !builder->reading->rules && builder->moves->len > 1 &&
            has_rows_and_columns(builder))
            return problem(error,
                           i18n(builder->reading->lang,
                                "in line %d, the numbers could be rows and columns, "
                                "or offsets from the centre; write cells such as h8"),
                           (int)*lines);
        if (is_new && !from_centre)
            builder_reset(builder);
        const char *fault = from_centre ? NULL : move_list_add(builder, plain, 0);
        if (fault)
            return refuse(builder, *lines, fault, error);
    }
    return finish(builder, from_centre, error);
}
