#include "tests/unit/pattern.h"

#include <string.h>

#include "common/base/json.h"

static bool has_members(const cJSON *object, const cJSON *members)
{
    for (const cJSON *member = members->child; member; member = member->next)
        if (!cJSON_Compare(member, json_get(object, member->string), true))
            return false;
    return true;
}

static bool holds_members(const cJSON *value, const cJSON *members)
{
    if (json_get(value, members->child->string))
        return has_members(value, members);
    for (const cJSON *child = value->child; child; child = child->next)
        if (holds_members(child, members))
            return true;
    return false;
}

static bool has_word(const char *text, const char *word)
{
    for (const char *at = text; text && (at = strstr(at, word)); at++)
        if ((at == text || !g_ascii_isalnum(at[-1])) && !g_ascii_isalnum(at[strlen(word)]))
            return true;
    return false;
}

static bool holds_word(const cJSON *value, const char *word)
{
    for (const cJSON *child = value->child; child; child = child->next)
        if (g_strcmp0(child->string, word) == 0 || has_word(cJSON_GetStringValue(child), word) ||
            holds_word(child, word))
            return true;
    return false;
}

static bool holds(const cJSON *message, const char *part)
{
    if (*part != '"')
        return holds_word(message, part);
    g_autofree char *object =
        g_strdup_printf("{%.*s}", (int)strlen(part) - g_str_has_suffix(part, ","), part);
    g_autoptr(cJSON) members = cJSON_Parse(object);
    if (!members)
        g_error("%s is no pattern", part);
    return holds_members(message, members);
}

static size_t part_length(const char *text)
{
    size_t length = 0;

    for (bool quoted = false; text[length] && (quoted || text[length] != ' '); length++)
        quoted ^= text[length] == '"';
    return length;
}

char *pattern_mismatch(const char *pattern, const char *line)
{
    g_autofree char *quoted = g_strdelimit(g_strdup(pattern), "'", '"');
    g_autoptr(cJSON) message = cJSON_Parse(line);

    for (const char *at = quoted; *at; at += part_length(at), at += *at == ' ') {
        g_autofree char *part = g_strndup(at, part_length(at));
        const bool banned = *part == '!';

        if (!message || holds(message, part + banned) == banned)
            return g_steal_pointer(&part);
    }
    return NULL;
}
