#include "common/protocol/typed.h"

#include <math.h>
#include <string.h>

#include "common/base/text.h"
#include "common/protocol/cells.h"
#include "common/protocol/notation.h"

static char *trimmed_copy(const char *text, size_t length)
{
    text_trim(&text, &length);
    return g_strndup(text, length);
}

/* Whether the whole of a folded text is a cell by letters. */
static bool read_letters(const char *text, const Rules *rules, Spot *spot)
{
    const char *end = notation_read(text, rules ? rules->rows : 0, spot);

    return end && !*end;
}

static bool is_move(const char *line)
{
    g_autofree char *plain = text_fold(line);

    return g_ascii_isdigit(*plain) || *plain == '(' || *plain == '-' ||
           read_letters(plain, NULL, &(Spot){0});
}

/* Up to the first space, as a new string. What follows it comes in another. */
static char *split_first_word(const char *text, char **rest)
{
    const char *end = text;

    while (*end && !g_unichar_isspace(g_utf8_get_char(end)))
        end = g_utf8_next_char(end);
    *rest = trimmed_copy(end, strlen(end));
    return g_strndup(text, (size_t)(end - text));
}

void typed_split(TypedLine *typed, const char *line, size_t length)
{
    g_autofree char *whole = trimmed_copy(line, length);
    g_autofree char *rest = NULL;
    g_autofree char *first = split_first_word(whole, &rest);
    const bool moves = is_move(whole);

    *typed = (TypedLine){.word = moves ? g_strdup("move") : text_fold(first),
                         .rest = g_strdup(moves ? whole : rest),
                         .words = text_fold(moves ? whole : rest)};
}

void typed_clear(TypedLine *typed)
{
    g_free(typed->word);
    g_free(typed->rest);
    g_free(typed->words);
}

bool typed_refuse(Failure *failure, const char *word)
{
    return fail_with(failure, ERROR_BAD_REQUEST, "\"%s\" is not understood here; type help",
                     failure_quote(word).text);
}

bool typed_anything(const TypedLine *typed G_GNUC_UNUSED, cJSON *fields G_GNUC_UNUSED,
                    Failure *failure G_GNUC_UNUSED)
{
    return true;
}

bool typed_nothing(const TypedLine *typed, cJSON *fields, Failure *failure)
{
    (void)fields;
    return !*typed->rest || typed_refuse(failure, typed->rest);
}

/* The number of numbers between the separators, or -1 if there are too many or anything else. */
static int read_numbers(const char *text, const char *separators, double *numbers, int max)
{
    g_auto(GStrv) parts = g_strsplit_set(text, separators, -1);
    int count = 0;

    for (char **part = parts; *part; part++) {
        const bool negative = **part == '-';
        if (!**part)
            continue;
        if (count == max || !text_to_decimal(*part + negative, &numbers[count]))
            return -1;
        numbers[count++] *= negative ? -1 : 1;
    }
    return count;
}

bool typed_cell(const TypedLine *typed, cJSON *fields, Failure *failure)
{
    const char *words = typed->words;
    double numbers[2];
    Spot spot;

    if (read_letters(words, typed->rules, &spot)) {
        numbers[0] = spot.row;
        numbers[1] = spot.col;
        cJSON_AddStringToObject(fields, "notation", NOTATION_WORDS[NOTATION_LETTERS]);
    } else if ((!typed->rules || rules_single_digits(typed->rules)) && strlen(words) == 2 &&
               strspn(words, G_CSET_DIGITS) == 2) {
        numbers[0] = words[0] - '0';
        numbers[1] = words[1] - '0';
    } else if (read_numbers(words, " ,()", numbers, 2) != 2) {
        return fail_with(
            failure, ERROR_BAD_REQUEST,
            "a move is a row and a column, such as 2 3, or a letter and a number, such as h8");
    }
    cJSON_AddNumberToObject(fields, "row", numbers[0]);
    cJSON_AddNumberToObject(fields, "col", numbers[1]);
    return true;
}

static bool add_size(const char *word, cJSON *fields)
{
    double numbers[3];
    const int count = read_numbers(word, "x*", numbers, G_N_ELEMENTS(numbers));

    if (count < 2)
        return false;
    cJSON_AddNumberToObject(fields, "rows", numbers[0]);
    cJSON_AddNumberToObject(fields, "cols", numbers[1]);
    if (count > 2)
        cJSON_AddNumberToObject(fields, "k", numbers[2]);
    return true;
}

static bool add_clock(const char *word, cJSON *fields)
{
    double numbers[2];

    if (read_numbers(word, "+", numbers, 2) != 2)
        return false;
    cJSON *clock = cJSON_AddObjectToObject(fields, "clock");
    cJSON_AddNumberToObject(clock, "base_ms", round(numbers[0] * 60000));
    cJSON_AddNumberToObject(clock, "increment_ms", round(numbers[1] * 1000));
    return true;
}

/* Such as 3d or 12h. */
static bool add_turn(const char *word, cJSON *fields)
{
    const size_t length = strspn(word, G_CSET_DIGITS ".");
    const bool is_days =
        vocabulary_find((const char *const[]){"d", "day", "days", NULL}, word + length, -1) >= 0;
    g_autofree char *digits = g_strndup(word, length);
    double count = 0;

    return (is_days || strcmp(word + length, "h") == 0) && text_to_decimal(digits, &count) &&
           cJSON_AddNumberToObject(fields, "turn_ms", round(count * (is_days ? DAY_MS : HOUR_MS)));
}

static bool add_listed(const char *word, cJSON *fields, const char *key, const char *const *words)
{
    return vocabulary_find(words, word, -1) >= 0 && cJSON_AddStringToObject(fields, key, word);
}

/* A number alone could be meant as the board's size. */
static bool add_named_level(const char *word, cJSON *fields)
{
    return !g_ascii_isdigit(*word) && add_listed(word, fields, "level", LEVEL_WORDS);
}

static bool add_room(const char *word, cJSON *fields)
{
    return *word == '@' && cJSON_AddStringToObject(fields, "room", word + 1);
}

static bool add_play_word(const char *word, cJSON *fields)
{
    static const char *const synonyms[][2] = {{"first", "x"},
                                              {"second", "o"},
                                              {"gomoku", "15x15x5"},
                                              {"misère", "misere"},
                                              {"tic-tac-toe", "3x3x3"},
                                              {"tictactoe", "3x3x3"},
                                              {"long-pro", "long_pro"},
                                              {"caro-long", "caro_long"},
                                              {"taraguchi", "taraguchi10"},
                                              {"taraguchi-10", "taraguchi10"},
                                              {"soosyrv", "soosyrv8"},
                                              {"soosyrv-8", "soosyrv8"}};

    for (size_t i = 0; i < G_N_ELEMENTS(synonyms); i++)
        if (strcmp(word, synonyms[i][0]) == 0)
            word = synonyms[i][1];
    return add_listed(word, fields, "opponent", OPPONENT_WORDS) || add_named_level(word, fields) ||
           add_listed(word, fields, "seat", SIDE_WORDS) ||
           add_listed(word, fields, "variant", VARIANT_WORDS) ||
           add_listed(word, fields, "opening", OPENING_WORDS) ||
           (strcmp(word, "rated") == 0 && cJSON_AddTrueToObject(fields, word)) ||
           add_room(word, fields) || add_size(word, fields) || add_clock(word, fields) ||
           add_turn(word, fields);
}

static bool add_list_word(const char *word, cJSON *fields)
{
    return add_room(word, fields) || cJSON_AddStringToObject(fields, "after", word);
}

/* Each word goes into fields of its own first, so that two which clash can be named. */
static bool merge_word(const char *word, cJSON *from, cJSON *fields, Failure *failure)
{
    while (from->child) {
        if (json_get(fields, from->child->string))
            return fail_with(failure, ERROR_BAD_REQUEST, "\"%s\" clashes with an earlier word",
                             failure_quote(word).text);
        cJSON *item = cJSON_DetachItemViaPointer(from, from->child);
        cJSON_AddItemToArray(fields, item);
    }
    return true;
}

static bool add_words(const char *text, bool (*add)(const char *, cJSON *), cJSON *fields,
                      Failure *failure)
{
    static const char *const spaced[] = {"tic tac toe", "long pro", "caro long", "taraguchi 10",
                                         "soosyrv 8"};
    g_autoptr(GString) line = g_string_new(text);

    for (size_t i = 0; i < G_N_ELEMENTS(spaced); i++) {
        g_autofree char *joined = g_strdelimit(g_strdup(spaced[i]), " ", '-');
        g_string_replace(line, spaced[i], joined, 0);
    }
    g_string_replace(line, " day", "day", 0);
    g_auto(GStrv) words = g_strsplit_set(line->str, " ,", -1);
    for (char **word = words; *word; word++) {
        g_autoptr(cJSON) own = cJSON_CreateObject();

        if (**word && !add(*word, own))
            return fail_with(
                failure, ERROR_BAD_REQUEST,
                "\"%s\" is not understood; try words such as hard, level 3, gomoku, 4x4 or 3+2",
                failure_quote(*word).text);
        if (!merge_word(*word, own, fields, failure))
            return false;
    }
    return true;
}

/* A variant or an opening alone means its usual board, and an opening of renju that variant. */
static void imply_board(cJSON *fields)
{
    const int variant =
        vocabulary_find(VARIANT_WORDS, json_get_text(fields, "variant"), VARIANT_FREESTYLE);
    const int opening =
        vocabulary_find(OPENING_WORDS, json_get_text(fields, "opening"), OPENING_FREE);
    const int size = MAX(OPENING_RULES[opening].size, VARIANT_RULES[variant].size);

    if (OPENING_RULES[opening].renju && !json_get(fields, "variant"))
        cJSON_AddStringToObject(fields, "variant", VARIANT_WORDS[VARIANT_RENJU]);
    if (size == 0 || json_get(fields, "rows"))
        return;
    cJSON_AddNumberToObject(fields, "rows", size);
    cJSON_AddNumberToObject(fields, "cols", size);
}

static bool add_setup(const char *cells, const cJSON *fields, cJSON *setup, Failure *failure)
{
    const cJSON *rows = json_get(fields, "rows");

    Spot spot;

    for (const char *at = cells; *(at += strspn(at, " ,"));) {
        at = notation_read(at, rows ? MIN(rows->valueint, CELLS_MAX) : BOARD_SIZE_MIN, &spot);
        if (!at)
            return fail_with(failure, ERROR_BAD_REQUEST,
                             "from must come last, with moves such as h8 i9 j7");
        cJSON_AddItemToArray(setup, cJSON_CreateIntArray((const int[]){spot.row, spot.col}, 2));
    }
    return true;
}

static const char *plain_colour(const char *word)
{
    static const char *const synonyms[][2] = {
        {"*", "x"}, {"black", "x"}, {"#", "o"}, {"white", "o"}};

    for (size_t i = 0; i < G_N_ELEMENTS(synonyms); i++)
        if (strcmp(word, synonyms[i][0]) == 0)
            return synonyms[i][1];
    return word;
}

static int read_size(const cJSON *fields, const char *key)
{
    return json_get(fields, key) ? CLAMP(json_get(fields, key)->valueint, 1, BOARD_SIZE_MAX)
                                 : BOARD_SIZE_MIN;
}

/* Such as "x h8 i9 o j7 next o". Without its last two words, the side with fewer stones moves. */
static bool add_position(const char *text, cJSON *fields, Failure *failure)
{
    const Rules rules = {read_size(fields, "rows"), .cols = read_size(fields, "cols")};
    g_auto(GStrv) words = g_strsplit_set(text, " ,:", -1);
    g_autoptr(Board) board = board_new(&rules);
    g_autoptr(GString) json = g_string_new(NULL);
    Side side = SIDE_NONE;
    bool names_turn = false;
    int lead = 0;

    for (char **word = words; *word; word++) {
        const Side named = (Side)vocabulary_find(SIDE_WORDS, plain_colour(*word), SIDE_NONE);
        Spot spot = {0};
        const Cell cell =
            (Cell)(read_letters(*word, &rules, &spot) ? rules_cell(&rules, spot.row, spot.col)
                                                      : CELL_NONE);

        if (named != SIDE_NONE || strcmp(*word, "next") == 0) {
            side = named;
            names_turn |= named == SIDE_NONE;
        } else if (cell != CELL_NONE && side != SIDE_NONE && !names_turn &&
                   board->marks[cell] == SIDE_NONE) {
            board_give_stone(board, cell, side);
            lead += side == SIDE_X ? 1 : -1;
        } else if (**word) {
            return fail_with(failure, ERROR_BAD_REQUEST,
                             "\"%s\" is no empty cell of this board; a position comes last, as in: "
                             "position x h8 i9 o j7 next o",
                             failure_quote(*word).text);
        }
    }
    encode_position(json, &rules, board->marks,
                    names_turn && side != SIDE_NONE ? side
                    : lead > 0                      ? SIDE_O
                                                    : SIDE_X);
    return cJSON_AddItemToObject(fields, "position", cJSON_Parse(json->str));
}

/* Takes the word after the keyword, whatever it is, out of a text that begins and ends with a
 * space. */
static void take_pair(char *text, const char *keyword, const char *field, cJSON *fields)
{
    char *pair = strstr(text, keyword);
    const char *start = pair ? pair + strlen(keyword) + strspn(pair + strlen(keyword), " ") : "";
    g_autofree char *value = g_strndup(start, strcspn(start, " "));

    if (!pair || !*value)
        return;
    cJSON_AddStringToObject(fields, field, value);
    memset(pair, ' ', (size_t)(start - pair) + strlen(value));
}

static bool check_clock(const cJSON *fields, Failure *failure)
{
    /* The field's own error speaks of milliseconds, which no one has typed. */
    const cJSON *clock = json_get(fields, "clock");
    return !clock || field_clock(&(Field){.name = "clock"}, clock, &(TimeControl){0}, failure) ||
           fail_with(failure, ERROR_BAD_REQUEST,
                     "a clock is more than 0 and up to %d minutes, plus up to %d seconds a move",
                     CLOCK_BASE_MAX_MS / 60000, CLOCK_INCREMENT_MAX_MS / 1000);
}

bool typed_play(const TypedLine *typed, cJSON *fields, Failure *failure)
{
    g_autofree char *padded = g_strconcat(" ", typed->words, " ", NULL);
    const bool has_position = strstr(padded, " position ") != NULL;
    g_auto(GStrv) parts = g_strsplit(padded, has_position ? " position " : " from ", 2);

    take_pair(parts[0], " to ", "to", fields);
    take_pair(parts[0], " level ", "level", fields);
    if (!add_words(parts[0], add_play_word, fields, failure))
        return false;
    imply_board(fields);
    if (parts[1] && !(has_position ? add_position(parts[1], fields, failure)
                                   : add_setup(parts[1], fields,
                                               cJSON_AddArrayToObject(fields, "setup"), failure)))
        return false;
    const bool needs_person = json_get(fields, "to") || json_get(fields, "turn_ms");
    if ((json_get(fields, "level") || (parts[1] && !needs_person)) && !json_get(fields, "opponent"))
        cJSON_AddStringToObject(fields, "opponent", OPPONENT_WORDS[OPPONENT_COMPUTER]);
    return check_clock(fields, failure);
}

/* The words of `play`, of which only the rules and the start count. With moves alone, the board is
 * that of the last game, or else the smallest usual one that has them. */
bool typed_analyze(const TypedLine *typed, cJSON *fields, Failure *failure)
{
    enum { TYPED_LINES = 3 };
    const bool is_bare = g_str_has_prefix(typed->words, "from ") ||
                         g_str_has_prefix(typed->words, "position ") ||
                         notation_read(typed->words, 0, &(Spot){0});
    const bool is_small =
        !g_regex_match_simple("\\b[d-z]\\d|[4-9]|[a-c]\\d\\d|\\d0|\\d\\d\\d", typed->words, 0, 0);
    const Rules *last = typed->rules;
    g_autofree char *rules = !is_bare ? g_strdup("")
                             : last   ? g_strdup_printf("%dx%dx%d %s", last->rows, last->cols,
                                                        last->k, VARIANT_WORDS[last->variant])
                                      : g_strdup(is_small ? "" : "gomoku");
    g_autofree char *words = g_strconcat(
        rules, notation_read(typed->words, 0, &(Spot){0}) ? " from " : " ", typed->words, NULL);

    if (!*typed->words)
        return fail_with(failure, ERROR_BAD_REQUEST, "that is typed as: %s",
                         "analyze gomoku from h8 i9");
    if (!typed_play(&(TypedLine){.words = words}, fields, failure))
        return false;
    if (json_get(fields, "setup"))
        cJSON_AddItemToObject(fields, "moves", cJSON_DetachItemFromObject(fields, "setup"));
    if (json_get(fields, "moves") || json_get(fields, "position"))
        cJSON_AddStringToObject(fields, "notation", NOTATION_WORDS[NOTATION_LETTERS]);
    return cJSON_AddNumberToObject(fields, "lines", TYPED_LINES);
}

bool typed_review(const TypedLine *typed, cJSON *fields, Failure *failure)
{
    return (strchr(typed->words, ' ') ? typed_analyze : typed_code)(typed, fields, failure);
}

bool typed_puzzle(const TypedLine *typed, cJSON *fields, Failure *failure)
{
    const bool is_difficulty = g_str_has_prefix(typed->words, "difficulty");
    double number = 0;

    if (!*typed->words || strcmp(typed->words, "daily") == 0)
        return !*typed->words || cJSON_AddTrueToObject(fields, "daily");
    if (read_numbers(typed->words + (is_difficulty ? strlen("difficulty") : 0), " =#", &number,
                     1) != 1)
        return fail_with(failure, ERROR_BAD_REQUEST, "that is typed as: %s",
                         "puzzle [NUMBER|daily|difficulty 1-5]");
    return cJSON_AddNumberToObject(fields, is_difficulty ? "difficulty" : "number", number);
}

bool typed_list(const TypedLine *typed, cJSON *fields, Failure *failure)
{
    return add_words(typed->words, add_list_word, fields, failure);
}

bool typed_code(const TypedLine *typed, cJSON *fields, Failure *failure)
{
    (void)failure;
    if (*typed->words)
        cJSON_AddStringToObject(fields, typed->fields->name, typed->words);
    return true;
}

bool typed_text(const TypedLine *typed, cJSON *fields, Failure *failure)
{
    (void)failure;
    cJSON_AddStringToObject(fields, typed->fields->name, typed->rest);
    return true;
}

bool typed_report(const TypedLine *typed, cJSON *fields, Failure *failure G_GNUC_UNUSED)
{
    g_autofree char *reason = NULL;
    g_autofree char *first = split_first_word(typed->rest, &reason);

    if (*first == '@')
        cJSON_AddStringToObject(fields, "name", first + 1);
    return cJSON_AddStringToObject(fields, "text", *first == '@' ? reason : typed->rest);
}

bool typed_renaming(const TypedLine *typed, cJSON *fields, Failure *failure G_GNUC_UNUSED)
{
    g_autofree char *name = NULL;
    g_autofree char *account = split_first_word(typed->rest, &name);

    return cJSON_AddStringToObject(fields, "account", account) &&
           cJSON_AddStringToObject(fields, "new", name);
}

bool typed_setting(const TypedLine *typed, cJSON *fields, Failure *failure)
{
    const char *value = typed->words;
    Lang lang = LANG_ENGLISH;

    if (strcmp(typed->word, "hello") == 0)
        return typed_nothing(typed, fields, failure);
    if (strcmp(typed->word, "name") == 0)
        value = typed->rest;
    else if (strcmp(typed->word, "lang") == 0 && i18n_match(value, &lang))
        value = LANG_WORDS[lang];
    cJSON_AddStringToObject(fields, typed->word, value);
    return true;
}

bool typed_arguments(const TypedLine *typed, cJSON *fields, Failure *failure)
{
    g_auto(GStrv) words = g_strsplit(typed->words, " ", -1);
    const Field *field = typed->fields;

    for (char **word = words; *word; word++) {
        double number = 0;

        if (!**word)
            continue;
        if (!field->name)
            return typed_refuse(failure, *word);
        if (strcmp(field->name, "name") == 0) {
            g_autofree char *name = g_strjoinv(" ", word);
            return cJSON_AddStringToObject(fields, "name", name);
        }
        if (field->read != field_string && text_to_decimal(*word, &number))
            cJSON_AddNumberToObject(fields, field->name, number);
        else
            cJSON_AddStringToObject(fields, field->name, *word);
        field++;
    }
    return true;
}

bool typed_choice(const TypedLine *typed, cJSON *fields, Failure *failure G_GNUC_UNUSED)
{
    return cJSON_AddStringToObject(fields, "take", plain_colour(typed->words));
}

static bool add_record_word(const char *word, cJSON *fields)
{
    return add_listed(word, fields, "as", FILE_WORDS) || strcmp(word, "as") == 0 ||
           cJSON_AddStringToObject(fields, "game", word);
}

bool typed_record(const TypedLine *typed, cJSON *fields, Failure *failure)
{
    return add_words(typed->words, add_record_word, fields, failure);
}

bool typed_history(const TypedLine *typed, cJSON *fields, Failure *failure)
{
    g_autofree char *padded = g_strconcat(" ", typed->words, " ", NULL);

    take_pair(padded, " of ", "player", fields);
    take_pair(padded, " in ", "tournament", fields);
    return add_words(padded, add_list_word, fields, failure);
}

bool typed_resume(const TypedLine *typed, cJSON *fields, Failure *failure)
{
    if (!*typed->words)
        return fail_with(failure, ERROR_BAD_REQUEST, "that is typed as: %s", "resume TOKEN|GAME");
    cJSON_AddStringToObject(fields, strlen(typed->words) == GAME_ID_LENGTH ? "game" : "token",
                            typed->words);
    return true;
}

bool typed_login(const TypedLine *typed, cJSON *fields, Failure *failure)
{
    g_autofree char *password = NULL;
    g_autofree char *name = split_first_word(typed->rest, &password);

    if (!*password && (typed->fields->required || strlen(typed->words) != KEY_LENGTH))
        return fail_with(failure, ERROR_BAD_REQUEST, "that is typed as: %s",
                         typed->fields->required ? "register NAME PASSWORD"
                                                 : "login NAME PASSWORD");
    cJSON_AddStringToObject(fields, *password ? "name" : "key", *password ? name : typed->words);
    if (*password)
        cJSON_AddStringToObject(fields, "password", password);
    return true;
}

bool typed_passwords(const TypedLine *typed, cJSON *fields, Failure *failure)
{
    g_autoptr(GRegex) pair =
        g_regex_new("^(?|\"(.*)\"|(\\S+))\\s+(?|\"(.*)\"|(\\S+))$", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    if (!g_regex_match(pair, typed->rest, 0, &match))
        return fail_with(
            failure, ERROR_BAD_REQUEST,
            "type the old password and the new; one with spaces goes in double quotes");
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    cJSON_AddStringToObject(fields, "password", parts[1]);
    cJSON_AddStringToObject(fields, "new", parts[2]);
    return true;
}

/* Such as rounds=5. */
static bool add_amount(const char *word, cJSON *fields)
{
    static const struct {
        const char *prefix;
        const char *field;
        int scale;
    } amounts[] = {{"games=", "games", 1},
                   {"rounds=", "rounds", 1},
                   {"minutes=", "minutes", 1},
                   {"break=", "break_ms", 1000},
                   {"start=", "start_ms", 60000}};
    double number = 0;

    for (size_t i = 0; i < G_N_ELEMENTS(amounts); i++)
        if (g_str_has_prefix(word, amounts[i].prefix) &&
            text_to_decimal(word + strlen(amounts[i].prefix), &number))
            return cJSON_AddNumberToObject(fields, amounts[i].field,
                                           amounts[i].scale > 1 ? round(number * amounts[i].scale)
                                                                : number);
    return false;
}

static bool add_tournament_word(const char *word, cJSON *fields)
{
    g_autofree char *name = g_strdelimit(g_strdup(word), "-", '_');

    if (strcmp(name, "listed") == 0 || strcmp(name, "accounts_only") == 0)
        return cJSON_AddTrueToObject(fields, name);
    return add_listed(name, fields, "system", SYSTEM_WORDS) || add_amount(word, fields) ||
           (add_play_word(word, fields) && !json_get(fields, "opponent") &&
            !json_get(fields, "level") && !json_get(fields, "seat") && !json_get(fields, "room"));
}

static bool add_setups(const char *text, cJSON *fields, Failure *failure)
{
    g_auto(GStrv) lists = g_strsplit(text, ";", -1);
    cJSON *setups = cJSON_AddArrayToObject(fields, "setups");

    for (char **cells = lists; *cells; cells++) {
        cJSON *setup = cJSON_CreateArray();

        cJSON_AddItemToArray(setups, setup);
        if (!add_setup(*cells, fields, setup, failure))
            return false;
    }
    return true;
}

bool typed_organize(const TypedLine *typed, cJSON *fields, Failure *failure)
{
    g_auto(GStrv) titled =
        g_regex_split_simple("(?:^|\\s)title(?:\\s+|=)(.*)", typed->rest, G_REGEX_CASELESS, 0);
    g_autofree char *folded = text_fold(titled[0] ? titled[0] : "");
    g_autoptr(GString) words = g_string_append_c(g_string_new(folded), ' ');

    g_string_replace(words, "round robin", "round-robin", 0);
    g_auto(GStrv) parts = g_strsplit(words->str, " from ", 2);
    if (titled[0] && titled[1])
        cJSON_AddStringToObject(fields, "title", titled[1]);
    if (!add_words(parts[0], add_tournament_word, fields, failure))
        return false;
    imply_board(fields);
    return check_clock(fields, failure) && (!parts[1] || add_setups(parts[1], fields, failure));
}
