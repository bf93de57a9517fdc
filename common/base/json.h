/* cJSON, made strict in what it reads. For one thread only. */
#ifndef INAROW_COMMON_BASE_JSON_H
#define INAROW_COMMON_BASE_JSON_H

#include <cJSON.h>
#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { JSON_DEPTH_MAX = 32 };

typedef struct {
    enum { JSON_NOT_UTF8, JSON_TOO_DEEP, JSON_BAD_SYNTAX } kind;
    int offset;
} JsonFault;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

/* One valid JSON value in valid UTF-8, or NULL. cJSON would cut a string at \u0000, so such a
 * string comes back as invalid UTF-8 instead, which no reader takes. */
cJSON *json_parse(const char *text, size_t length, JsonFault *fault);
void json_print(GString *out, cJSON *value);
void json_print_text(GString *out, const char *text);

/* Keys and texts are not copied. */
void json_add_integer(cJSON *parent, const char *key, int64_t value);
/* NULL becomes null. */
void json_add_text(cJSON *parent, const char *key, const char *text);

const cJSON *json_get(const cJSON *object, const char *key);
/* NULL unless it is a string. */
const char *json_get_text(const cJSON *object, const char *key);
bool json_is_whole(const cJSON *item);

#endif
