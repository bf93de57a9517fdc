#include "common/protocol/decoder.h"

#include <string.h>

#include "common/base/text.h"

int64_t decode_whole(const cJSON *item, int64_t max, int64_t otherwise)
{
    if (!json_is_whole(item) || item->valuedouble < 0 || item->valuedouble > (double)max)
        return otherwise;
    return (int64_t)item->valuedouble;
}

int decode_int(const cJSON *json, const char *key, int otherwise)
{
    return (int)decode_whole(json_get(json, key), INT32_MAX, otherwise);
}

Millis decode_millis(const cJSON *json, const char *key)
{
    return decode_whole(json_get(json, key), WHOLE_MAX, MILLIS_NEVER);
}

int decode_word(const cJSON *json, const char *key, const char *const *words, int otherwise)
{
    return vocabulary_find(words, json_get_text(json, key), otherwise);
}

Side decode_side(const cJSON *json, const char *key)
{
    return (Side)decode_word(json, key, SIDE_WORDS, SIDE_NONE);
}

unsigned decode_words(const cJSON *json, const char *key, const char *const *words)
{
    unsigned set = 0;

    for (const cJSON *item = decode_first(json, key); item; item = item->next) {
        const int index = vocabulary_find(words, cJSON_GetStringValue(item), -1);

        set |= index < 0 ? 0 : 1U << index;
    }
    return set;
}

const char *decode_safe_text(const Decoder *decoder, const char *key, size_t max)
{
    const char *text = json_get_text(decoder->json, key);
    char *safe = text_safe(text ? text : "", max);

    g_ptr_array_add(decoder->owned, safe);
    return safe;
}

/* Ids and tokens end up in file names and command lines, so nothing else passes. */
bool decode_code(const cJSON *json, const char *key, char *code, size_t size)
{
    const char *text = json_get_text(json, key);

    if (!text || !*text || strlen(text) >= size)
        return false;
    for (const char *at = text; *at; at++)
        if (!g_ascii_isalnum(*at) && *at != '-' && *at != '_')
            return false;
    g_strlcpy(code, text, size);
    return true;
}

bool decode_switch(const cJSON *json, const char *key)
{
    return cJSON_IsTrue(json_get(json, key));
}

void *decode_room(const Decoder *decoder, const char *key, size_t item_size)
{
    void *room =
        g_malloc0_n((size_t)cJSON_GetArraySize(json_get(decoder->json, key)) + 1, item_size);

    g_ptr_array_add(decoder->owned, room);
    return room;
}

cJSON *decode_first(const cJSON *json, const char *key)
{
    return cJSON_IsArray(json_get(json, key)) ? json_get(json, key)->child : NULL;
}

void decode_text(const cJSON *json, const char *key, char *text, size_t size)
{
    text_copy_safe(text, size, json_get_text(json, key) ? json_get_text(json, key) : "");
}
