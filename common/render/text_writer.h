/* Text for a person, in their language and with their marks. */
#ifndef INAROW_COMMON_RENDER_TEXT_WRITER_H
#define INAROW_COMMON_RENDER_TEXT_WRITER_H

#include "common/base/i18n.h"
#include "common/protocol/vocabulary.h"
#include "common/rules/rules.h"

#define MARK_FIRST "*"
#define MARK_SECOND "#"

typedef struct {
    GString *out;
    Lang lang;
    const char *marks[2];
    Side you; /* SIDE_NONE for one who only looks on */
    Notation notation;
    bool for_both; /* two players read it, at one keyboard */
    int width;     /* the columns that there are for a graph; 0 if that is not known */
} TextWriter;

/* Both translate the format; write_line() also ends the line. */
void write_text(const TextWriter *writer, const char *format, ...) G_GNUC_PRINTF(2, 3);
void write_line(const TextWriter *writer, const char *format, ...) G_GNUC_PRINTF(2, 3);
void write_end_line(const TextWriter *writer);

/* The columns that the wider of the two marks takes. */
int write_mark_width(const TextWriter *writer);

/* Cells of text, row by row. */
typedef struct {
    GPtrArray *cells;
    int columns;
} TextTable;

/* Without headings. */
TextTable write_table_of(int columns);
/* It translates the headings, which end with NULL. */
TextTable write_table_begin(const TextWriter *writer, const char *const *headings);
void write_cell(const TextTable *table, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Also frees it. */
void write_table_end(const TextWriter *writer, const TextTable *table);

#endif
