#include "common/formats/sgf.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"

/* Some programs mark a set opening, and give a move's time, in its comment. */
#define OPENING_COMMENT "opening move"

static void put_text(GString *out, const char *property, const char *text)
{
    g_autofree char *safe = text_safe(text, NAME_SIZE);

    g_string_append_printf(out, "%s[", property);
    for (const char *at = safe; *at; at++)
        g_string_append_printf(out, *at == ']' || *at == '\\' ? "\\%c" : "%c", *at);
    g_string_append_c(out, ']');
}

static void put_result(GString *out, const Result *result)
{
    static const char *const causes[REASON_NONE] = {[REASON_LINE] = "",
                                                    [REASON_RESIGN] = "Resign",
                                                    [REASON_TIMEOUT] = "Time",
                                                    [REASON_ABANDONED] = "Forfeit"};

    if (result->reason == REASON_NONE)
        return;
    if (result->winner == SIDE_NONE || !causes[result->reason])
        g_string_append(out, result->reason == REASON_ABORTED ? "RE[Void]" : "RE[0]");
    else
        g_string_append_printf(out, "RE[%c+%s]", "BW"[result->winner], causes[result->reason]);
}

static void put_root(GString *out, const Record *record)
{
    const Summary *game = &record->game;
    const Rules *rules = &game->rules;
    g_autoptr(GDateTime) started = record->started == MILLIS_NEVER
                                       ? NULL
                                       : g_date_time_new_from_unix_utc(record->started / 1000);
    g_autofree char *date = started ? g_date_time_format(started, "DT[%F]") : g_strdup("");
    g_autofree char *words = builder_words(game);

    g_string_append_printf(out, "(;FF[4]GM[4]CA[UTF-8]AP[inarow:" PACKAGE_VERSION "]SZ[%d",
                           rules->cols);
    if (rules->rows != rules->cols)
        g_string_append_printf(out, ":%d", rules->rows);
    g_string_append_printf(out, "]GN[%s]%s\n", game->id, date);
    if (rules_gomocup_number(rules) >= 0)
        g_string_append_printf(out, "RU[%d]", rules_gomocup_number(rules));
    /* A property of our own, for what RU cannot say. */
    put_text(out, "IR", words);
    put_text(out, "PB", game->players[SIDE_X].name);
    put_text(out, "PW", game->players[SIDE_O].name);
    put_result(out, &record->result);
}

void sgf_write(GString *out, const Record *record)
{
    put_root(out, record);
    for (int ply = 0; ply < record->game.ply; ply++) {
        const Spot spot = rules_spot(&record->game.rules, record->moves[ply]);

        g_string_append_printf(out, "%s;%c[%c%c]", ply % 4 == 0 ? "\n" : "",
                               "BW"[record_stone_at(record, ply)], 'a' + spot.col - 1,
                               'a' + spot.row - 1);
        if (ply < record->setup)
            g_string_append(out, "C[" OPENING_COMMENT "]");
        else if (record->has_times)
            g_string_append_printf(out, "C[%dms]", record->times_ms[ply]);
    }
    g_string_append(out, ")\n");
}

typedef struct {
    Builder builder;
    GArray *added[2]; /* the Spots of AB and AW, until they can be put in turn */
    bool node_has_move;
    GString *property;
    GString *value;
} Reader;

static Spot read_point(const char *value)
{
    g_autofree char *plain = text_fold(value);

    return strlen(plain) == 2 ? (Spot){plain[1] - 'a' + 1, plain[0] - 'a' + 1} : (Spot){0};
}

/* Stones that no order of moves leads to come out as out of turn. */
static void place_added(Reader *reader)
{
    for (guint i = 0; i < MAX(reader->added[SIDE_X]->len, reader->added[SIDE_O]->len); i++)
        for (Side side = SIDE_X; side <= SIDE_O; side++)
            if (i < reader->added[side]->len)
                builder_add_move(
                    &reader->builder,
                    &(FileMove){side, g_array_index(reader->added[side], Spot, i), -1, true});
    g_array_set_size(reader->added[SIDE_X], 0);
    g_array_set_size(reader->added[SIDE_O], 0);
}

/* A point, or a rectangle as two of its corners. */
static void add_stones(GArray *added, const char *value)
{
    g_auto(GStrv) corners = g_strsplit(value, ":", 2);
    const Spot first = read_point(corners[0] ? corners[0] : "");
    const Spot last = corners[0] && corners[1] ? read_point(corners[1]) : first;

    for (Spot spot = first; spot.row <= last.row; spot.row++)
        for (spot.col = first.col; spot.col <= last.col && added->len < CELLS_MAX; spot.col++)
            g_array_append_val(added, spot);
}

static void add_opening_stones(Builder *builder, const char *value)
{
    g_auto(GStrv) points = g_strsplit(value, ",", CELLS_MAX);

    for (char **point = points; *point; point++)
        builder_add_move(builder, &(FileMove){SIDE_NONE, read_point(*point), -1, true});
}

static int read_number(const char *text, char **end)
{
    const long number = strtol(text, end, 10);

    return (int)CLAMP(number, -1, INT32_MAX);
}

static void read_size(Rules *rules, const char *plain)
{
    char *end = NULL;

    rules->rows = rules->cols = read_number(plain, &end);
    if (*end == ':' || *end == 'x')
        rules->rows = read_number(end + 1, NULL);
}

static void read_rule(Rules *rules, const char *plain)
{
    if (g_regex_match_simple("^4$|renju|\\brif\\b|taraguchi|soosyrv|yamaguchi", plain, 0, 0))
        rules->variant = VARIANT_RENJU;
    else if (strcmp(plain, "1") == 0 || strstr(plain, "standard") || strstr(plain, "exact"))
        rules->variant = VARIANT_EXACT;
}

static void read_result(Builder *builder, const char *plain)
{
    if ((*plain == 'b' || *plain == 'w') && plain[1] == '+') {
        builder->winner = *plain == 'b' ? SIDE_X : SIDE_O;
        builder->reason = plain[2] == 't'   ? REASON_TIMEOUT
                          : plain[2] == 'f' ? REASON_ABANDONED
                                            : REASON_RESIGN;
    } else if (strcmp(plain, "0") == 0 || strcmp(plain, "draw") == 0 ||
               strcmp(plain, "void") == 0) {
        builder->winner = SIDE_NONE;
        builder->reason = *plain == 'v' ? REASON_ABORTED : REASON_AGREED;
    }
}

static void read_date(Builder *builder, const char *plain)
{
    g_autofree char *text = g_strdelimit(g_strdup_printf("%.10sT00:00:00Z", plain), "./", '-');
    g_autoptr(GDateTime) date = g_date_time_new_from_iso8601(text, NULL);

    builder->started = date ? g_date_time_to_unix(date) * 1000 : MILLIS_NEVER;
}

static void read_comment(FileMove *move, const char *plain)
{
    char *end = NULL;
    const int number = read_number(plain, &end);

    move->is_setup = strcmp(plain, OPENING_COMMENT) == 0;
    if (end > plain && strcmp(end, "ms") == 0)
        move->spent_ms = number;
}

static void take_game_property(Reader *reader, const char *name, const char *value)
{
    Builder *builder = &reader->builder;
    g_autofree char *start = g_strndup(value, NAME_SIZE);
    g_autofree char *plain = text_fold(start);

    if (strcmp(name, "PB") == 0 || strcmp(name, "PW") == 0)
        builder_set_name(builder, name[1] == 'B' ? SIDE_X : SIDE_O, value);
    else if (strcmp(name, "SZ") == 0 && !builder->rules.k)
        read_size(&builder->rules, plain);
    else if (strcmp(name, "RU") == 0 && !builder->rules.k)
        read_rule(&builder->rules, plain);
    else if (strcmp(name, "IR") == 0)
        builder_set_words(builder, plain);
    else if (strcmp(name, "RE") == 0)
        read_result(builder, plain);
    else if (strcmp(name, "DT") == 0)
        read_date(builder, plain);
    else if (strcmp(name, "C") == 0 && reader->node_has_move)
        read_comment(&builder->moves[builder->move_count - 1], plain);
}

static void take_property(Reader *reader, const char *name, const char *value)
{
    if (strcmp(name, "B") == 0 || strcmp(name, "W") == 0) {
        place_added(reader);
        builder_add_move(&reader->builder,
                         &(FileMove){*name == 'B' ? SIDE_X : SIDE_O, read_point(value), -1, false});
        reader->node_has_move = true;
    } else if (strcmp(name, "AB") == 0 || strcmp(name, "AW") == 0) {
        add_stones(reader->added[name[1] == 'B' ? SIDE_X : SIDE_O], value);
    } else if (strcmp(name, "QPR") == 0 || strcmp(name, "QSLW") == 0) {
        add_opening_stones(&reader->builder, value);
    } else {
        take_game_property(reader, name, value);
    }
}

/* From just after the bracket. Returns the closing one, or the end of the text. */
static const char *read_value(const char *at, GString *value)
{
    for (g_string_truncate(value, 0); *at && *at != ']'; at++) {
        const bool escaped = *at == '\\' && at[1];

        at += escaped;
        if (!escaped || *at != '\n')
            g_string_append_c(value, g_ascii_isspace(*at) ? ' ' : *at);
    }
    return at;
}

/* The main line is all up to the first closing parenthesis. Returns where the tree ends, or NULL if
 * it is nested too deep. */
static const char *read_tree(Reader *reader, const char *at)
{
    bool main_line = true;
    bool after_value = false;

    for (int depth = 0; *at; at += *at != '\0') {
        if (*at == '[') {
            at = read_value(at + 1, reader->value);
            if (main_line && *at)
                take_property(reader, reader->property->str, reader->value->str);
            after_value = true;
        } else if (g_ascii_isalnum(*at) || strchr("();", *at)) {
            if (after_value || !g_ascii_isalnum(*at))
                g_string_truncate(reader->property, 0);
            /* The oldest files spell names out, and only their capitals count. */
            if (g_ascii_isupper(*at) || g_ascii_isdigit(*at))
                g_string_append_c(reader->property, *at);
            after_value = false;
            reader->node_has_move &= *at != ';';
            main_line &= *at != ')';
            depth += (*at == '(') - (*at == ')');
            if (depth == 0 || depth > SGF_DEPTH_MAX)
                return depth == 0 ? at + 1 : NULL;
        }
    }
    return at;
}

static const char *find_tree(const char *text)
{
    for (; (text = strchr(text, '(')); text++)
        if (text[1 + strspn(text + 1, " \t\n")] == ';')
            return text;
    return NULL;
}

bool sgf_read(const char *text, Lang lang, RecordFound *found, void *context, GError **error)
{
    g_autoptr(GArray) black = g_array_new(FALSE, FALSE, sizeof(Spot));
    g_autoptr(GArray) white = g_array_new(FALSE, FALSE, sizeof(Spot));
    g_autoptr(GString) property = g_string_new(NULL);
    g_autoptr(GString) value = g_string_new(NULL);
    Reader reader = {.added = {black, white}, .property = property, .value = value};

    if (!find_tree(text))
        return problem(error, "%s", i18n(lang, "it is no SGF, PSQ or JSON record"));
    for (const char *at = text; (at = find_tree(at));) {
        builder_reset(&reader.builder);
        reader.node_has_move = false;
        if (!(at = read_tree(&reader, at)))
            return problem(error, i18n(lang, "its variations are nested deeper than %d"),
                           SGF_DEPTH_MAX);
        place_added(&reader);
        if (!builder_finish(&reader.builder, lang, found, context, error))
            return !*error;
    }
    return true;
}
