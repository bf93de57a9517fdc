#include "common/base/json.h"

#include <math.h>
#include <string.h>

#include "common/base/text.h"

/* Each scanner returns where its token ends, or NULL if JSON's grammar forbids it. They check
 * only what cJSON lets through. */

static char *scan_digits(char *at)
{
    if (!g_ascii_isdigit(*at))
        return NULL;
    while (g_ascii_isdigit(*at))
        at++;
    return at;
}

static char *scan_number(char *at)
{
    at += *at == '-';
    if (at[0] == '0' && g_ascii_isdigit(at[1]))
        return NULL;
    at = scan_digits(at);
    if (at && *at == '.')
        at = scan_digits(at + 1);
    if (at && (*at == 'e' || *at == 'E'))
        at = scan_digits(at + 1 + (at[1] == '+' || at[1] == '-'));
    return at;
}

static char *scan_escape(char *at)
{
    if (at[1] != 'u')
        return at[1] ? at + 2 : NULL;
    if (strspn(at + 2, "0123456789abcdefABCDEF") < 4)
        return NULL;
    if (strncmp(at + 2, "0000", 4) == 0)
        *at = '\xff';
    return at + 6;
}

static char *scan_string(char *at)
{
    for (at++; at && *at != '"';) {
        if ((unsigned char)*at < ' ')
            return NULL;
        at = *at == '\\' ? scan_escape(at) : at + 1;
    }
    return at ? at + 1 : NULL;
}

static char *scan_token(char *at)
{
    if (*at == '"')
        return scan_string(at);
    if (*at == '-' || g_ascii_isdigit(*at))
        return scan_number(at);
    return (unsigned char)*at >= ' ' || *at == '\t' || *at == '\r' ? at + 1 : NULL;
}

static bool scan(char *text, JsonFault *fault)
{
    int depth = 0;

    for (char *at = text; *at;) {
        depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
        *fault =
            (JsonFault){depth > JSON_DEPTH_MAX ? JSON_TOO_DEEP : JSON_BAD_SYNTAX, (int)(at - text)};
        if (depth > JSON_DEPTH_MAX || !(at = scan_token(at)))
            return false;
    }
    return true;
}

cJSON *json_parse(const char *text, size_t length, JsonFault *fault)
{
    *fault = (JsonFault){.kind = JSON_NOT_UTF8};
    if (!g_utf8_validate_len(text, length, NULL))
        return NULL;
    g_autofree char *copy = g_strndup(text, length);
    if (!scan(copy, fault))
        return NULL;

    const char *end = copy;
    cJSON *value = cJSON_ParseWithLengthOpts(copy, length + 1, &end, true);
    *fault = (JsonFault){JSON_BAD_SYNTAX, (int)(end - copy)};
    return value;
}

void json_print(GString *out, cJSON *value)
{
    const size_t start = out->len;

    for (int room = 1024;; room *= 4) {
        g_string_set_size(out, start + (size_t)room);
        if (cJSON_PrintPreallocated(value, out->str + start, room, false))
            break;
    }
    g_string_truncate(out, start + strlen(out->str + start));
}

void json_print_text(GString *out, const char *text)
{
    g_autoptr(cJSON) value = cJSON_CreateStringReference(text);
    g_autoptr(GString) printed = g_string_new(NULL);

    json_print(printed, value);
    /* Some languages' line readers would end the line at these. */
    g_string_replace(printed, "\u2028", "\\u2028", 0);
    g_string_replace(printed, "\u2029", "\\u2029", 0);
    g_string_append(out, printed->str);
}

static void json_add(cJSON *parent, const char *key, cJSON *item)
{
    if (!cJSON_AddItemToObjectCS(parent, key, item))
        g_error("out of memory");
}

void json_add_integer(cJSON *parent, const char *key, int64_t value)
{
    char digits[TEXT_INTEGER_SIZE];

    json_add(parent, key, cJSON_CreateRaw(text_from_integer(digits, value)));
}

void json_add_text(cJSON *parent, const char *key, const char *text)
{
    json_add(parent, key, text ? cJSON_CreateStringReference(text) : cJSON_CreateNull());
}

const cJSON *json_get(const cJSON *object, const char *key)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

const char *json_get_text(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(json_get(object, key));
}

bool json_is_whole(const cJSON *item)
{
    return cJSON_IsNumber(item) && isfinite(item->valuedouble) &&
           item->valuedouble == floor(item->valuedouble);
}
