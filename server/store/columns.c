#include "server/store/columns.h"

#include <string.h>

ValueKind columns_kind(const Column *column)
{
    return column->kind == AS_INTEGER ? VALUE_INTEGER
           : column->kind == AS_REAL  ? VALUE_REAL
           : column->kind >= AS_BLOB  ? VALUE_BYTES
                                      : VALUE_TEXT;
}

static int64_t get_integer(const void *member, size_t size)
{
    return size == sizeof(int64_t)   ? *(const int64_t *)member
           : size == sizeof(int32_t) ? *(const int32_t *)member
           : size == sizeof(int16_t) ? *(const int16_t *)member
                                     : *(const uint8_t *)member;
}

static void set_integer(void *member, size_t size, int64_t number)
{
    if (size == sizeof(int64_t))
        *(int64_t *)member = number;
    else if (size == sizeof(int32_t))
        *(int32_t *)member = (int32_t)CLAMP(number, -1, INT32_MAX);
    else if (size == sizeof(int16_t))
        *(int16_t *)member = (int16_t)CLAMP(number, INT16_MIN, INT16_MAX);
    else
        *(uint8_t *)member = (uint8_t)number;
}

static const char *get_text(const Column *column, const void *member, Value *value)
{
    if (column->kind == AS_WORD)
        return column->words[get_integer(member, column->size)];
    if (column->kind == AS_TEXT)
        return column->nullable && !*(const char *)member ? NULL : member;
    if (column->kind != AS_PREFIX)
        return *(const char *const *)member;
    value->scratch = prefix_text(member);
    return !prefix_is_set(member) && column->nullable ? NULL : value->scratch.text;
}

static bool is_zero(const uint8_t *bytes, size_t size)
{
    return *bytes == 0 && memcmp(bytes, bytes + 1, size - 1) == 0;
}

void columns_get(const Column *column, const void *row, Value *value)
{
    const void *member = (const char *)row + column->offset;
    const GByteArray *array = column->kind == AS_BYTES ? *(GByteArray *const *)member : NULL;
    bool absent = false;

    value->kind = columns_kind(column);
    if (column->kind == AS_INTEGER) {
        value->integer = get_integer(member, column->size);
        absent = column->nullable && value->integer == column->fallback;
    } else if (column->kind == AS_REAL) {
        value->real = *(const double *)member;
    } else if (value->kind == VALUE_TEXT) {
        value->bytes = get_text(column, member, value);
        value->size = value->bytes ? strlen(value->bytes) : 0;
        absent = !value->bytes;
    } else {
        value->bytes = array ? array->data : member;
        value->size = array ? array->len : column->size;
        absent =
            column->kind == AS_BYTES ? !array : column->nullable && is_zero(member, column->size);
    }
    if (absent)
        value->kind = VALUE_NULL;
}

static void set_text(const Column *column, void *member, const char *text)
{
    if (column->kind == AS_WORD)
        set_integer(member, column->size,
                    vocabulary_find(column->words, text, (int)column->fallback));
    else if (column->kind == AS_TEXT)
        g_strlcpy(member, text && strlen(text) < column->size ? text : "", column->size);
    else if (column->kind == AS_NAME)
        *(char **)member = text ? g_ref_string_new_intern(text) : NULL;
    else if (column->kind == AS_STRING)
        *(char **)member = g_strdup(text);
    else if (column->kind == AS_LOAN)
        *(const char **)member = text;
    else if (text ? !prefix_parse(text, member) : !column->nullable)
        ((Prefix *)member)->bits = -1;
}

static void set_member(const Column *column, void *member, const Value *value)
{
    const bool given = value->kind != VALUE_NULL;
    /* Only NULL means "never": the queries tell live games from finished ones by it. */
    const int64_t number = given ? MIN(value->integer, MILLIS_NEVER - 1) : column->fallback;

    if (column->kind == AS_INTEGER)
        set_integer(member, column->size, column->size == sizeof(bool) ? number != 0 : number);
    else if (column->kind == AS_REAL)
        *(double *)member = given ? value->real : 0;
    else if (columns_kind(column) == VALUE_TEXT)
        set_text(column, member, given ? value->bytes : NULL);
    else if (given && value->size > 0 && column->kind == AS_BYTES)
        *(GByteArray **)member =
            g_byte_array_append(g_byte_array_new(), value->bytes, (guint)value->size);
    else if (given && value->size > 0 && value->size == column->size)
        memcpy(member, value->bytes, value->size);
}

void columns_read(const Table *table, const Cursor *cursor, void *row)
{
    for (int i = 0; i < table->count; i++) {
        const Column *column = &table->columns[i];
        const Value value = cursor->get(cursor->context, i, columns_kind(column));

        set_member(column, (char *)row + column->offset, &value);
    }
}

void columns_put_names(GString *sql, const Table *table, int count)
{
    for (int i = 0; i < count; i++)
        g_string_append_printf(sql, "%s%s", i > 0 ? ", " : "", table->columns[i].name);
}
