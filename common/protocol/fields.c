#include "common/protocol/fields.h"

#include <limits.h>
#include <string.h>

#include "common/base/text.h"

G_STATIC_ASSERT(sizeof(Opponent) == sizeof(int) && sizeof(int32_t) == sizeof(int));

bool fields_find(const cJSON *object, const char *key, const cJSON **item, Failure *failure)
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

bool field_whole(const Field *field, const cJSON *item, void *to, Failure *failure)
{
    if (!json_is_whole(item))
        return fail_with(failure, ERROR_BAD_REQUEST, "%s must be a whole number", field->name);
    const int value = (int)CLAMP(item->valuedouble, INT_MIN, INT_MAX);
    if (field->max > 0 && (value < field->min || value > field->max))
        return fail_with(failure, ERROR_BAD_REQUEST, "%s must be from %d to %d", field->name,
                         field->min, field->max);
    memcpy(to, &value, sizeof value);
    return true;
}

bool field_amount(const Field *field, const cJSON *item, void *to, Failure *failure)
{
    if (!cJSON_IsNumber(item) || item->valuedouble <= 0 || item->valuedouble > field->max)
        return fail_with(failure, ERROR_BAD_REQUEST, "%s must be a number above 0, and up to %d",
                         field->name, field->max);
    *(double *)to = item->valuedouble;
    return true;
}

bool field_word(const Field *field, const cJSON *item, void *to, Failure *failure)
{
    const int index = vocabulary_find(field->words, cJSON_GetStringValue(item), -1);

    if (index >= 0) {
        memcpy(to, &index, sizeof index);
        return true;
    }
    g_autoptr(GString) choices = g_string_new(field->words[0]);
    for (const char *const *word = field->words + 1; *word; word++)
        g_string_append_printf(choices, ", %s", *word);
    return fail_with(failure, ERROR_BAD_REQUEST, "%s must be one of: %s", field->name,
                     choices->str);
}

bool field_level(const Field *field, const cJSON *item, void *to, Failure *failure)
{
    const bool is_number =
        json_is_whole(item) && item->valuedouble >= 1 && item->valuedouble <= LADDER_STEPS;

    *(Level *)to =
        is_number ? level_of_number(item->valueint)
                  : (Level)vocabulary_find(LEVEL_WORDS, cJSON_GetStringValue(item), LEVEL_NONE);
    return *(Level *)to != LEVEL_NONE ||
           fail_with(failure, ERROR_BAD_REQUEST, "%s must be one of: %s", field->name,
                     "random, easy, medium, strong, hard, 1-12");
}

bool field_string(const Field *field, const cJSON *item, void *to, Failure *failure)
{
    if (!cJSON_IsString(item))
        return fail_with(failure, ERROR_BAD_REQUEST, "%s must be a string", field->name);
    if (!g_utf8_validate(item->valuestring, -1, NULL))
        return fail_with(failure, ERROR_BAD_REQUEST, "%s must not hold a NUL", field->name);
    *(const char **)to = item->valuestring;
    return true;
}

bool field_prose(const Field *field, const cJSON *item, void *to, Failure *failure)
{
    if (!field_string(field, item, to, failure))
        return false;
    if (text_is_prose(item->valuestring, field->max) &&
        g_utf8_strlen(item->valuestring, -1) >= field->min)
        return true;
    if (!text_is_clean(item->valuestring))
        return fail_with(failure, ERROR_BAD_REQUEST,
                         "%s must not hold control or direction characters", field->name);
    return fail_with(failure, ERROR_BAD_REQUEST, "%s must be %d to %d characters", field->name,
                     field->min, field->max);
}

bool fields_is_room(const char *text)
{
    const size_t length = strspn(text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-_");

    return length >= 1 && length <= ROOM_MAX && !text[length];
}

bool field_room(const Field *field, const cJSON *item, void *to, Failure *failure)
{
    if (!field_string(field, item, to, failure))
        return false;
    if (!fields_is_room(item->valuestring))
        return fail_with(failure, ERROR_BAD_REQUEST,
                         "room must be 1 to %d of the letters a to z, digits, - or _", ROOM_MAX);
    return true;
}

bool field_switch(const Field *field, const cJSON *item, void *to, Failure *failure)
{
    *(bool *)to = cJSON_IsTrue(item);
    return cJSON_IsBool(item) ||
           fail_with(failure, ERROR_BAD_REQUEST, "%s must be true or false", field->name);
}

bool field_list(const Field *field, const cJSON *item, void *to, Failure *failure)
{
    *(const cJSON **)to = item;
    return cJSON_IsArray(item) ||
           fail_with(failure, ERROR_BAD_REQUEST, "%s must be a list", field->name);
}

bool field_object(const Field *field, const cJSON *item, void *to, Failure *failure)
{
    *(const cJSON **)to = item;
    return cJSON_IsObject(item) ||
           fail_with(failure, ERROR_BAD_REQUEST, "%s must be an object", field->name);
}

bool fields_read(const cJSON *object, const Field *fields, void *base, FieldSet *given,
                 Failure *failure)
{
    const char *missing = NULL;

    for (int i = 0; fields && fields[i].name; i++) {
        const Field *field = &fields[i];
        const cJSON *item = NULL;

        if (!fields_find(object, field->name, &item, failure) ||
            (item && !field->read(field, item, (char *)base + field->offset, failure)))
            return false;
        if (item)
            *given |= 1U << i;
        else if (field->required && !missing)
            missing = field->name;
    }
    return !missing || fail_missing(failure, missing);
}

bool field_clock(const Field *field, const cJSON *item, void *to, Failure *failure)
{
    static const Field parts[] = {
        {"base_ms", field_whole, offsetof(TimeControl, base_ms), .required = true,
         .min = CLOCK_BASE_MIN_MS, .max = CLOCK_BASE_MAX_MS},
        {"increment_ms", field_whole, offsetof(TimeControl, increment_ms),
         .max = CLOCK_INCREMENT_MAX_MS},
        {0},
    };

    if (!cJSON_IsObject(item))
        return fail_with(failure, ERROR_BAD_REQUEST, "%s must be an object", field->name);
    return fields_read(item, parts, to, &(FieldSet){0}, failure);
}
