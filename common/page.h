/* Text for a person, in their language and with their marks. */
#ifndef INAROW_COMMON_PAGE_H
#define INAROW_COMMON_PAGE_H

#include "common/i18n.h"
#include "common/rules.h"

#define MARK_FIRST "*"
#define MARK_SECOND "#"

typedef struct {
    GString *out;
    Lang lang;
    const char *marks[2];
    Side you; /* SIDE_NONE for one who only looks on */
} Page;

/* Both translate the format; page_line() also ends the line. */
void page_put(const Page *page, const char *format, ...) G_GNUC_PRINTF(2, 3);
void page_line(const Page *page, const char *format, ...) G_GNUC_PRINTF(2, 3);
void page_end_line(const Page *page);

/* The columns that the wider of the two marks takes. */
int page_mark_width(const Page *page);

/* Appends rows of cells in columns that line up by display width. */
void page_table(const Page *page, const GPtrArray *cells, int columns);

#endif
