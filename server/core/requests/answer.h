/* The answers to an operator: a sentence, or a table that comes a page at a time. */
#ifndef INAROW_SERVER_CORE_REQUESTS_ANSWER_H
#define INAROW_SERVER_CORE_REQUESTS_ANSWER_H

#include "common/render/text_writer.h"
#include "server/core/requests/call.h"

enum { ROWS_A_PAGE = 500 };

typedef struct {
    TextTable text;
    int64_t after; /* where the last page ended; 0 on the first */
    int64_t next;  /* 0 on the last */
} Table;

/* The headings, between spaces, stand on the first page only. */
Table table_begin(const Call *call, const char *headings);

/* False once the page is full. Keys must rise. */
bool table_add_row(Table *table, int64_t key);
bool table_send(const Call *call, const Table *table);

/* Tells the operator, and the log, what has been done. */
bool answer_done(const Call *call, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
