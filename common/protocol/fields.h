/* The kinds of field that a request can have, and how each is read and checked. */
#ifndef INAROW_COMMON_PROTOCOL_FIELDS_H
#define INAROW_COMMON_PROTOCOL_FIELDS_H

#include "common/base/json.h"
#include "common/protocol/bounds.h"
#include "common/protocol/failure.h"

typedef struct Field Field;
typedef bool FieldReader(const Field *field, const cJSON *item, void *to, Failure *failure);

/* A table of these ends with a NULL name. */
struct Field {
    const char *name;
    FieldReader *read;
    size_t offset;
    bool required;
    int min;
    int max;
    const char *const *words;
};

/* A bit for each row of a table. */
typedef uint32_t FieldSet;

/* Into an int. Without a `max`, a number past int reads as the nearest int. */
FieldReader field_whole;
/* Into a double: above 0, and up to `max`. */
FieldReader field_amount;
/* Into an enum: the index among `words`. */
FieldReader field_word;
/* Into a Level: a name, or a number as such or as a string. */
FieldReader field_level;

/* These three give a pointer into the JSON. Prose has `min` to `max` harmless characters. */
FieldReader field_string, field_prose, field_room;
/* Into a bool. */
FieldReader field_switch;
/* A list, as a pointer into the JSON. */
FieldReader field_list;
/* An object, as a pointer into the JSON. */
FieldReader field_object;
/* Into a TimeControl. */
FieldReader field_clock;

/* Reads the table's fields into `base`, and notes which were there. */
bool fields_read(const cJSON *object, const Field *fields, void *base, FieldSet *given,
                 Failure *failure);
/* Leaves *item NULL where the key is missing or null. Fails if it is there twice. */
bool fields_find(const cJSON *object, const char *key, const cJSON **item, Failure *failure);
bool fields_is_room(const char *text);

#endif
