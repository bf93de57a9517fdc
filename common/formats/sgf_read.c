#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/formats/encoding.h"
#include "common/formats/sgf.h"

typedef struct {
    Builder *builder;
    GString *property;
    GString *value;
    bool on_main_line;
    int depth;
    NodeId forks[SGF_DEPTH_MAX + 1]; /* where each open variation began */
    /* A node's properties come in any order, so its move waits for its end. */
    FileMove move;
    bool has_move;
    GString *comment;
    double left[2]; /* the seconds on each clock by this node; -1 if not given */
    double left_before[2];
    bool names_gomoku;
    bool has_sign_of_go; /* which an editor for Go would also put into a game of gomoku */
    bool has_proof_of_go;
    Reason own_reason;
    GArray *proposed; /* of Spot */
} Reader;

static Spot read_point(const char *value)
{
    if (g_ascii_islower(value[0]) && g_ascii_islower(value[1]) && !value[2])
        return (Spot){value[1] - 'a' + 1, value[0] - 'a' + 1};
    g_autofree char *plain = text_fold(value);
    return strlen(plain) == 2 ? (Spot){plain[1] - 'a' + 1, plain[0] - 'a' + 1} : (Spot){0};
}

static int read_number(const char *text, char **end)
{
    const long number = strtol(text, end, 10);

    return (int)CLAMP(number, -1, INT32_MAX);
}

/* -1 unless it is a number that a clock can hold. */
static double read_seconds(const char *plain)
{
    double seconds = 0;

    return text_to_decimal(plain, &seconds) && seconds * 1000 <= CLOCK_BASE_MAX_MS ? seconds : -1;
}

static Side read_side(const char *plain)
{
    return *plain == 'b' ? SIDE_X : *plain == 'w' ? SIDE_O : SIDE_NONE;
}

/* Takes a first line such as "123ms" into the move. Returns the rest. */
static const char *take_note(FileMove *move, const char *comment)
{
    const size_t length = strcspn(comment, "\n");
    const size_t digits = strspn(comment, G_CSET_DIGITS);

    if (length == strlen(SGF_OPENING_COMMENT) &&
        g_ascii_strncasecmp(comment, SGF_OPENING_COMMENT, length) == 0)
        move->is_setup = true;
    else if (digits > 0 && length == digits + 2 && g_str_has_prefix(comment + digits, "ms"))
        move->spent_ms = read_number(comment, NULL);
    else
        return comment;
    return comment + length;
}

static void take_time_left(Reader *reader)
{
    const TimeControl *control = &reader->builder->record.game.control;
    const Side side = reader->move.stone;
    const double before =
        reader->left_before[side] >= 0 ? reader->left_before[side] * 1000 : control->base_ms;

    if (reader->left[side] >= 0 && (before > 0 || reader->left_before[side] >= 0))
        reader->move.spent_ms =
            (int32_t)lround(fmax(before + control->increment_ms - reader->left[side] * 1000, 0));
    reader->left_before[side] = reader->left[side];
}

static void end_node(Reader *reader)
{
    const char *comment = reader->comment->str;

    if (reader->has_move) {
        take_time_left(reader);
        comment = take_note(&reader->move, comment);
        builder_add_move(reader->builder, reader->move);
    }
    builder_add_comment(reader->builder, comment);
    g_string_truncate(reader->comment, 0);
    reader->has_move = false;
    reader->left[SIDE_X] = reader->left[SIDE_O] = -1;
}

static void take_move(Reader *reader, Side side, const char *value)
{
    const Rules *rules = &reader->builder->record.game.rules;

    if (reader->has_move)
        end_node(reader);
    reader->move =
        (FileMove){side, read_point(value), -1,
                   .is_pass = !value[strspn(value, " ")] ||
                              (strcmp(value, "tt") == 0 && MAX(rules->rows, rules->cols) < 20)};
    reader->has_move = true;
}

/* A record has one position, at its start. False if these stones cannot be part of it. */
static bool make_way_for_stones(Reader *reader)
{
    Builder *builder = reader->builder;

    if (!reader->on_main_line) {
        builder->warning = N_("variations are cut short where they set up stones");
        builder->at = NODE_NONE;
        return false;
    }
    if (builder->at == NODE_ROOT)
        return true;
    builder_fold_moves(builder);
    for (int depth = 0; depth <= reader->depth; depth++)
        reader->forks[depth] = NODE_NONE;
    return true;
}

/* A point, or a rectangle as two of its corners. */
static void give_stones(Reader *reader, Side side, const char *value)
{
    g_auto(GStrv) corners = g_strsplit(value, ":", 2);

    if (!corners[0] || !make_way_for_stones(reader))
        return;
    const Spot first = read_point(corners[0]);
    const Spot last = corners[1] ? read_point(corners[1]) : first;
    for (Spot spot = {MAX(first.row, 0), 0}; spot.row <= MIN(last.row, BOARD_SIZE_MAX + 1);
         spot.row++)
        for (spot.col = MAX(first.col, 0); spot.col <= MIN(last.col, BOARD_SIZE_MAX + 1);
             spot.col++)
            builder_give_stone(reader->builder, spot, side);
    /* The variations at the start belong to the position without these stones. */
    for (int depth = 2; depth <= reader->depth; depth++)
        reader->forks[depth] = NODE_NONE;
}

static void add_opening_stones(Builder *builder, const char *value)
{
    g_auto(GStrv) points = g_strsplit(value, ",", CELLS_MAX);

    for (char **point = points; *point; point++)
        builder_add_move(builder, (FileMove){SIDE_NONE, read_point(*point), -1, .is_setup = true});
}

static void read_size(Reader *reader, const char *plain)
{
    Rules *rules = &reader->builder->record.game.rules;
    char *end = NULL;

    if (rules->k)
        return;
    rules->rows = rules->cols = read_number(plain, &end);
    if (*end == ':' || *end == 'x')
        rules->rows = read_number(end + 1, NULL);
}

static void read_rule(Reader *reader, const char *plain)
{
    static const char *const of_go[] = {"japanese", "chinese", "korean",       "aga", "nz",
                                        "goe",      "ing",     "tromp-taylor", NULL};
    const Rules *rules = &reader->builder->record.game.rules;

    if (!rules->k)
        builder_set_rule(reader->builder, plain);
    reader->has_sign_of_go |= g_strv_contains(of_go, plain);
    reader->names_gomoku |= rules->variant != VARIANT_FREESTYLE || strstr(plain, "gomoku");
}

static void read_result(Reader *reader, const char *plain)
{
    Result *result = &reader->builder->record.result;

    if (read_side(plain) != SIDE_NONE && plain[1] == '+') {
        builder_set_winner(reader->builder, read_side(plain));
        result->reason = plain[2] == 't'   ? REASON_TIMEOUT
                         : plain[2] == 'f' ? REASON_ABANDONED
                         : plain[2] == 'r' ? REASON_RESIGN
                                           : REASON_UNKNOWN;
        /* Match runners write a win as B+1. */
        reader->has_proof_of_go |= g_ascii_isdigit(plain[2]) && strcmp(plain + 2, "1") != 0 &&
                                   g_ascii_strtod(plain + 2, NULL) > 0;
    } else if (strcmp(plain, "0") == 0 || strcmp(plain, "draw") == 0 ||
               strcmp(plain, "void") == 0) {
        builder_set_winner(reader->builder, SIDE_NONE);
        result->reason = *plain == 'v' ? REASON_ABORTED : REASON_UNKNOWN;
    }
}

static void read_main_time(Reader *reader, const char *plain)
{
    TimeControl *control = &reader->builder->record.game.control;

    if (control->base_ms == 0 && read_seconds(plain) > 0)
        control->base_ms = (int32_t)lround(read_seconds(plain) * 1000);
}

/* Such as "5 fischer". */
static void read_overtime(Reader *reader, const char *plain)
{
    const int seconds = read_number(plain + strcspn(plain, G_CSET_DIGITS), NULL);

    if (strstr(plain, "fischer") && seconds <= CLOCK_INCREMENT_MAX_MS / 1000)
        reader->builder->record.game.control.increment_ms = MAX(seconds, 0) * 1000;
}

static void take_own_property(Reader *reader, char letter, const char *plain)
{
    Record *record = &reader->builder->record;

    if (letter == 'R')
        builder_set_words(reader->builder, plain);
    else if (letter == 'B' || letter == 'W')
        record->game.players[letter == 'W'].computer =
            (Level)vocabulary_find(LEVEL_WORDS, plain, LEVEL_NONE);
    else if (letter == 'H' && read_side(plain) != SIDE_NONE)
        record->game.players[read_side(plain)].helped = true;
    else if (letter == 'O')
        record->opener = read_side(plain);
    else if (letter == 'E')
        reader->own_reason = (Reason)vocabulary_find(REASON_WORDS, plain, REASON_NONE);
    else if (letter == 'P' && reader->proposed->len < PROPOSALS_MAX)
        g_array_append_vals(reader->proposed, (Spot[]){read_point(plain)}, 1);
}

static void take_game_property(Reader *reader, const char *name, const char *value)
{
    Builder *builder = reader->builder;
    g_autofree char *start = g_strndup(value, strnlen(value, NAME_SIZE));
    g_autofree char *plain = text_fold(start);

    if (strcmp(name, "PB") == 0 || strcmp(name, "PW") == 0)
        builder_set_name(builder, name[1] == 'B' ? SIDE_X : SIDE_O, value);
    else if (strcmp(name, "BL") == 0 || strcmp(name, "WL") == 0)
        reader->left[*name == 'W'] = read_seconds(plain);
    else if (strcmp(name, "PL") == 0 && builder->at == NODE_ROOT)
        builder->turn = read_side(plain);
    else if (strcmp(name, "SZ") == 0)
        read_size(reader, plain);
    else if (strcmp(name, "RU") == 0)
        read_rule(reader, plain);
    else if (strcmp(name, "RE") == 0)
        read_result(reader, plain);
    else if (strcmp(name, "DT") == 0)
        builder_set_date(builder, plain);
    else if (strcmp(name, "TM") == 0)
        read_main_time(reader, plain);
    else if (strcmp(name, "OT") == 0)
        read_overtime(reader, plain);
    else if (strcmp(name, "GM") == 0)
        reader->names_gomoku |= strcmp(plain, "1") != 0;
    else if (strcmp(name, "KM") == 0 || strcmp(name, "HA") == 0)
        reader->has_sign_of_go |= g_ascii_strtod(plain, NULL) > 0;
    else if (name[0] == 'I' && name[1] && !name[2])
        take_own_property(reader, name[1], plain);
}

static void take_property(Reader *reader, const char *name, const char *value)
{
    if (strcmp(name, "B") == 0 || strcmp(name, "W") == 0)
        take_move(reader, *name == 'B' ? SIDE_X : SIDE_O, value);
    else if (strcmp(name, "C") == 0 || strcmp(name, "GC") == 0)
        g_string_append_printf(reader->comment, "%s%s", reader->comment->len > 0 ? "\n" : "",
                               value);
    else if (strcmp(name, "AB") == 0 || strcmp(name, "AW") == 0 || strcmp(name, "AE") == 0)
        give_stones(reader, name[1] == 'B' ? SIDE_X : name[1] == 'W' ? SIDE_O : SIDE_NONE, value);
    else if (strcmp(name, "QPR") == 0 || strcmp(name, "QSLW") == 0)
        add_opening_stones(reader->builder, value);
    else if (reader->on_main_line)
        take_game_property(reader, name, value);
}

/* From just after the bracket. Returns the closing one, or the end of the text. Only a comment
 * keeps its line breaks. */
static const char *read_value(Reader *reader, const char *at, const char *end)
{
    const bool is_comment =
        g_str_has_suffix(reader->property->str, "C") && reader->property->len <= 2;
    const char *closing = encoding_pass_text(at, end);

    for (g_string_truncate(reader->value, 0); at < closing; at++) {
        const bool escaped = *at == '\\' && at + 1 < closing;

        at += escaped;
        if (*at != '\n' || !escaped)
            g_string_append_c(reader->value,
                              g_ascii_isspace(*at) && !(is_comment && *at == '\n') ? ' ' : *at);
    }
    return closing;
}

/* The main line is all up to the first closing parenthesis. */
static void take_punctuation(Reader *reader, char sign)
{
    end_node(reader);
    g_string_truncate(reader->property, 0);
    if (sign == '(' && ++reader->depth <= SGF_DEPTH_MAX)
        reader->forks[reader->depth] = reader->builder->at;
    if (sign != ')')
        return;
    reader->on_main_line = false;
    reader->builder->at = reader->forks[reader->depth--];
}

/* Returns where the tree ends, or NULL if it is nested too deep. */
static const char *read_tree(Reader *reader, const char *at, const char *end)
{
    for (bool after_value = false; at < end; at += at < end) {
        if (*at == '[') {
            at = read_value(reader, at + 1, end);
            if (at < end)
                take_property(reader, reader->property->str, reader->value->str);
            after_value = true;
        } else if (g_ascii_isalnum(*at)) {
            g_string_truncate(reader->property, after_value ? 0 : reader->property->len);
            /* The oldest files spell names out, and only their capitals count. */
            if (!g_ascii_islower(*at))
                g_string_append_c(reader->property, *at);
            after_value = false;
        } else if (*at == '(' || *at == ')' || *at == ';') {
            take_punctuation(reader, *at);
            if (reader->depth == 0 || reader->depth > SGF_DEPTH_MAX)
                return reader->depth == 0 ? at + 1 : NULL;
        }
    }
    end_node(reader);
    return at;
}

static bool finish_game(const Reader *reader, GError **error)
{
    Builder *builder = reader->builder;
    Record *record = &builder->record;
    const Rules *rules = &record->game.rules;

    if (reader->has_proof_of_go && !reader->names_gomoku && rules->rows != GOMOKU_SIZE)
        return builder_leave_out_go(builder, error);
    builder->may_be_go = reader->has_sign_of_go && !reader->names_gomoku &&
                         (rules->rows == 9 || rules->rows == 13 || rules->rows == 19);
    if (record->result.reason == REASON_UNKNOWN && record->result.winner == SIDE_NONE &&
        (reader->own_reason == REASON_AGREED || reader->own_reason == REASON_ABANDONED))
        record->result.reason = reader->own_reason;
    if (record->game.control.base_ms == 0)
        record->game.control.increment_ms = 0;
    for (guint i = 0; i < reader->proposed->len && MAX(rules->rows, rules->cols) <= BOARD_SIZE_MAX;
         i++) {
        const Spot spot = g_array_index(reader->proposed, Spot, i);

        if (rules_cell(rules, spot.row, spot.col) != CELL_NONE)
            record->proposed.cells[record->proposed.count++] =
                rules_cell(rules, spot.row, spot.col);
    }
    return builder_finish(builder, error);
}

const char *sgf_find_game(const char *at, const char *end)
{
    while ((at = memchr(at, '(', (size_t)(end - at)))) {
        const char *start = at++;

        while (at < end && g_ascii_isspace(*at))
            at++;
        if (at < end && *at == ';')
            return start;
    }
    return NULL;
}

size_t sgf_whole_length(const char *bytes, size_t length)
{
    const char *end = bytes + length;
    size_t whole = 0;

    for (const char *at = bytes; (at = sgf_find_game(at, end)); whole = (size_t)(at - bytes)) {
        for (int depth = 0; (depth += (*at == '(') - (*at == ')')) > 0;) {
            at = *at == '[' ? encoding_pass_value(at + 1, end) : at + 1;
            if (at == end)
                return whole;
        }
        at++;
    }
    return whole;
}

bool sgf_read(Builder *builder, const char *text, GError **error)
{
    const char *end = text + strlen(text);
    g_autoptr(GString) property = g_string_new(NULL);
    g_autoptr(GString) value = g_string_new(NULL);
    g_autoptr(GString) comment = g_string_new(NULL);
    g_autoptr(GArray) proposed = g_array_new(FALSE, FALSE, sizeof(Spot));

    for (const char *at = text; (at = sgf_find_game(at, end));) {
        Reader reader = {builder,
                         property,
                         value,
                         .on_main_line = true,
                         .comment = comment,
                         .left_before = {-1, -1},
                         .own_reason = REASON_NONE,
                         .proposed = g_array_set_size(proposed, 0)};

        builder_reset(builder);
        if (!(at = read_tree(&reader, at, end)))
            return problem(error,
                           i18n(builder->reading->lang, "its variations are nested deeper than %d"),
                           SGF_DEPTH_MAX);
        builder->is_last = !sgf_find_game(at, end);
        if (!finish_game(&reader, error))
            return false;
    }
    return true;
}
