/* Reads the fields of a server's message. Nothing is trusted: numbers are checked, and every
 * text is made safe for a terminal. */
#ifndef INAROW_COMMON_PROTOCOL_DECODER_H
#define INAROW_COMMON_PROTOCOL_DECODER_H

#include "common/base/json.h"
#include "common/base/millis.h"
#include "common/protocol/vocabulary.h"

#define WHOLE_MAX INT64_C(999999999999999)

typedef struct {
    cJSON *json;
    GPtrArray *owned; /* what the message points to */
} Decoder;

int64_t decode_whole(const cJSON *item, int64_t max, int64_t otherwise);
int decode_int(const cJSON *json, const char *key, int otherwise);
Millis decode_millis(const cJSON *json, const char *key);
int decode_word(const cJSON *json, const char *key, const char *const *words, int otherwise);
Side decode_side(const cJSON *json, const char *key);
/* A bit for each of the words that the list has. Others are skipped. */
unsigned decode_words(const cJSON *json, const char *key, const char *const *words);
/* Empty if it is missing. */
const char *decode_safe_text(const Decoder *decoder, const char *key, size_t max);
bool decode_code(const cJSON *json, const char *key, char *code, size_t size);

bool decode_switch(const cJSON *json, const char *key);
/* Zeroed room for the items of the list under that key, and one more. */
void *decode_room(const Decoder *decoder, const char *key, size_t item_size);
/* The first item of that list, or NULL. */
cJSON *decode_first(const cJSON *json, const char *key);
/* Into an array. Empty if it is missing. */
void decode_text(const cJSON *json, const char *key, char *text, size_t size);

#endif
