/* People's text: reading it as they type it, and showing it so that it stays text. */
#ifndef INAROW_COMMON_BASE_TEXT_H
#define INAROW_COMMON_BASE_TEXT_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Valid UTF-8 without control characters or direction overrides. */
bool text_is_clean(const char *text);
/* Clean, and from 1 to `max` characters long: a name, or a line of chat. */
bool text_is_prose(const char *text, int max);

/* Narrows [*start, *start + *length) to leave out spaces and byte-order marks at both ends. */
void text_trim(const char **start, size_t *length);

/* A new, trimmed, lower-case string with full-width forms and odd spaces made plain. */
char *text_fold(const char *text);

/* A new string of at most `max` characters, in which whatever could steer a terminal or break
 * a line has become '?'. */
char *text_safe(const char *text, size_t max);
/* The same into an array, cut at a character where it is too long. */
void text_copy_safe(char *to, size_t size, const char *text);

/* Terminal columns, whatever the locale. The text must be valid UTF-8. */
int text_width(const char *text);
int text_char_width(gunichar character);
/* Where the text would pass the width. */
const char *text_fitting_end(const char *text, int width);
/* A new string, which ends in dots if the text had to be cut to the width. */
char *text_shorten(const char *text, int width);
void text_append_padded(GString *out, const char *text, int width);
/* Drops the spaces at the line's end, too. */
void text_end_line(GString *out);
/* Appends rows of cells in columns that line up by display width. */
void text_append_table(GString *out, const GPtrArray *cells, int columns);

/* Without printf, which would be the largest cost of encoding a move. */
enum { TEXT_INTEGER_SIZE = 21 };
const char *text_from_integer(char digits[TEXT_INTEGER_SIZE], int64_t value);

/* Digits with an optional fraction, and nothing else. */
bool text_to_decimal(const char *text, double *value);

/* The encoding that a byte-order mark at the start declares, or NULL. */
const char *text_encoding_by_mark(const char *bytes, size_t length);

#endif
