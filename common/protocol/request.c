#include "common/protocol/request.h"

#include <limits.h>
#include <math.h>
#include <stddef.h>
#include <string.h>

#include "common/base/text.h"

typedef struct FieldSpec FieldSpec;
typedef bool FieldReader(const FieldSpec *spec, const cJSON *item, void *to, Failure *failure);

struct FieldSpec {
    Field field;
    const char *name;
    FieldReader *read;
    size_t offset;
    int min;
    int max;
    const char *const *words;
};

G_STATIC_ASSERT(sizeof(Opponent) == sizeof(int) && sizeof(int32_t) == sizeof(int));

/* Leaves *item NULL where the key is missing or null. */
static bool find_once(const cJSON *object, const char *key, const cJSON **item, Failure *failure)
{
    const cJSON *found = NULL;

    for (const cJSON *child = object->child; child; child = child->next) {
        if (*child->string != *key || strcmp(child->string, key) != 0)
            continue;
        if (found)
            return fail_with(failure, ERROR_BAD_REQUEST, "%s is given twice", key);
        found = child;
    }
    *item = cJSON_IsNull(found) ? NULL : found;
    return true;
}

static bool fail_missing(Failure *failure, const char *name)
{
    return fail_with(failure, ERROR_BAD_REQUEST, "%s is missing", name);
}

static bool read_whole(const FieldSpec *spec, const cJSON *item, void *to, Failure *failure)
{
    if (!json_is_whole(item))
        return fail_with(failure, ERROR_BAD_REQUEST, "%s must be a whole number", spec->name);
    const int value = (int)CLAMP(item->valuedouble, INT_MIN, INT_MAX);
    if (spec->max > 0 && (value < spec->min || value > spec->max))
        return fail_with(failure, ERROR_BAD_REQUEST, "%s must be from %d to %d", spec->name,
                         spec->min, spec->max);
    memcpy(to, &value, sizeof value);
    return true;
}

static bool read_word(const FieldSpec *spec, const cJSON *item, void *to, Failure *failure)
{
    const int index = vocabulary_find(spec->words, cJSON_GetStringValue(item), -1);

    if (index >= 0) {
        memcpy(to, &index, sizeof index);
        return true;
    }
    g_autoptr(GString) choices = g_string_new(spec->words[0]);
    for (const char *const *word = spec->words + 1; *word; word++)
        g_string_append_printf(choices, ", %s", *word);
    return fail_with(failure, ERROR_BAD_REQUEST, "%s must be one of: %s", spec->name, choices->str);
}

static bool read_string(const FieldSpec *spec, const cJSON *item, void *to, Failure *failure)
{
    if (!cJSON_IsString(item))
        return fail_with(failure, ERROR_BAD_REQUEST, "%s must be a string", spec->name);
    if (!g_utf8_validate(item->valuestring, -1, NULL))
        return fail_with(failure, ERROR_BAD_REQUEST, "%s must not hold a NUL", spec->name);
    *(const char **)to = item->valuestring;
    return true;
}

static bool read_prose(const FieldSpec *spec, const cJSON *item, void *to, Failure *failure)
{
    if (!read_string(spec, item, to, failure))
        return false;
    if (text_is_prose(item->valuestring, spec->max))
        return true;
    if (!text_is_clean(item->valuestring))
        return fail_with(failure, ERROR_BAD_REQUEST,
                         "%s must not hold control or direction characters", spec->name);
    return fail_with(failure, ERROR_BAD_REQUEST, "%s must be 1 to %d characters", spec->name,
                     spec->max);
}

bool request_is_room(const char *text)
{
    const size_t length = strspn(text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-_");

    return length >= 1 && length <= ROOM_MAX && !text[length];
}

static bool read_room(const FieldSpec *spec, const cJSON *item, void *to, Failure *failure)
{
    if (!read_string(spec, item, to, failure))
        return false;
    if (!request_is_room(item->valuestring))
        return fail_with(failure, ERROR_BAD_REQUEST,
                         "room must be 1 to %d of the letters a to z, digits, - or _", ROOM_MAX);
    return true;
}

/* Reads the `known` ones among the specs, which are in their fields' order, into `base`, and notes
 * which were there. */
static bool read_fields(const cJSON *object, const FieldSpec *specs, FieldSet known, void *base,
                        FieldSet *given, Failure *failure)
{
    for (const FieldSpec *spec = specs; spec->name && spec->field <= known; spec++) {
        const cJSON *item = NULL;
        if ((known & spec->field) && !find_once(object, spec->name, &item, failure))
            return false;
        if (!item)
            continue;
        if (!spec->read(spec, item, (char *)base + spec->offset, failure))
            return false;
        *given |= spec->field;
    }
    return true;
}

static bool read_clock(const FieldSpec *spec, const cJSON *item, void *to, Failure *failure)
{
    static const FieldSpec parts[] = {
        {FIELD_CLOCK, "base_ms", read_whole, offsetof(TimeControl, base_ms),
         .min = CLOCK_BASE_MIN_MS, .max = CLOCK_BASE_MAX_MS},
        {FIELD_CLOCK, "increment_ms", read_whole, offsetof(TimeControl, increment_ms),
         .max = CLOCK_INCREMENT_MAX_MS},
        {0},
    };
    FieldSet given = 0;

    if (!cJSON_IsObject(item))
        return fail_with(failure, ERROR_BAD_REQUEST, "%s must be an object", spec->name);
    return read_fields(item, parts, FIELD_CLOCK, to, &given, failure) &&
           (((TimeControl *)to)->base_ms > 0 || fail_missing(failure, "base_ms"));
}

#define AT(member) .offset = offsetof(Request, member)
static const FieldSpec FIELDS[] = {
    {FIELD_ROW, "row", read_whole, AT(row)},
    {FIELD_COL, "col", read_whole, AT(col)},
    {FIELD_PLY, "ply", read_whole, AT(ply)},
    {FIELD_GAME, "game", read_string, AT(game)},
    {FIELD_TOKEN, "token", read_string, AT(token)},
    {FIELD_TEXT, "text", read_prose, AT(text), .max = CHAT_MAX},
    {FIELD_NAME, "name", read_prose, AT(name), .max = NAME_LENGTH_MAX},
    {FIELD_LANG, "lang", read_word, AT(lang), .words = LANG_WORDS},
    {FIELD_FORMAT, "format", read_word, AT(format), .words = FORM_WORDS},
    {FIELD_AFTER, "after", read_string, AT(after)},
    {FIELD_ROOM, "room", read_room, AT(room)},
    {FIELD_OPPONENT, "opponent", read_word, AT(opponent), .words = OPPONENT_WORDS},
    {FIELD_LEVEL, "level", read_word, AT(level), .words = LEVEL_WORDS},
    {FIELD_SEAT, "seat", read_word, AT(seat), .words = SEAT_WORDS},
    {FIELD_ROWS, "rows", read_whole, AT(rules.rows), .min = BOARD_SIZE_MIN, .max = BOARD_SIZE_MAX},
    {FIELD_COLS, "cols", read_whole, AT(rules.cols), .min = BOARD_SIZE_MIN, .max = BOARD_SIZE_MAX},
    {FIELD_K, "k", read_whole, AT(rules.k)},
    {FIELD_VARIANT, "variant", read_word, AT(rules.variant), .words = VARIANT_WORDS},
    {FIELD_CLOCK, "clock", read_clock, AT(control)},
    {0},
};

const char *request_field_name(FieldSet fields)
{
    const FieldSpec *spec = FIELDS;

    while (spec->name && !(fields & spec->field))
        spec++;
    return spec->name;
}

bool request_read(const cJSON *object, FieldSet known, FieldSet required, Request *request,
                  Failure *failure)
{
    Rules *rules = &request->rules;

    *request =
        (Request){.seat = SIDE_NONE, .rules = {.rows = BOARD_SIZE_MIN, .cols = BOARD_SIZE_MIN}};
    if (!read_fields(object, FIELDS, known, request, &request->given, failure))
        return false;
    if (required & ~request->given)
        return fail_missing(failure, request_field_name(required & ~request->given));
    if (!(request->given & FIELD_K))
        rules->k = rules_default_k(rules->rows, rules->cols);
    return rules_valid(rules) ||
           fail_with(failure, ERROR_BAD_REQUEST, "k must be from %d to the longer side, %d",
                     BOARD_SIZE_MIN, MAX(rules->rows, rules->cols));
}

bool request_read_id(const cJSON *object, GString *id, Failure *failure)
{
    const cJSON *item = NULL;
    char digits[TEXT_INTEGER_SIZE];

    if (!cJSON_IsObject(object))
        return fail_with(failure, ERROR_BAD_REQUEST, "a request must be a JSON object");
    if (!find_once(object, "id", &item, failure))
        return false;
    if (!item)
        return true;
    if (json_is_whole(item) && fabs(item->valuedouble) < 1e15) {
        g_string_append(id, text_from_integer(digits, (int64_t)item->valuedouble));
        return true;
    }
    const char *text = cJSON_GetStringValue(item);
    if (!text || strlen(text) > REQUEST_ID_BYTES_MAX || !g_utf8_validate(text, -1, NULL))
        return fail_with(failure, ERROR_BAD_REQUEST,
                         "id must be an integer of up to 15 digits, or a string of up to %d bytes",
                         REQUEST_ID_BYTES_MAX);
    json_print_text(id, text);
    return true;
}

const char *request_read_type(const cJSON *object, Failure *failure)
{
    static const FieldSpec spec = {.name = "type"};
    const cJSON *item = NULL;
    const char *type = NULL;

    if (!find_once(object, spec.name, &item, failure))
        return NULL;
    if (item)
        read_string(&spec, item, &type, failure);
    else
        fail_missing(failure, spec.name);
    return type;
}
