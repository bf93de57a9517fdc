#include "server/core/requests/answer.h"

#include "common/base/text.h"
#include "server/core/peers/send.h"

Table table_begin(const Call *call, const char *headings)
{
    g_auto(GStrv) words = g_strsplit(headings, " ", -1);
    const int64_t after =
        call->request->after ? g_ascii_strtoll(call->request->after, NULL, 10) : 0;
    const Table table = {
        {g_ptr_array_new_with_free_func(g_free), (int)g_strv_length(words)}, MAX(after, 0), 0};

    for (char **word = words; *word && table.after == 0; word++)
        write_cell(&table.text, "%s", *word);
    return table;
}

bool table_add_row(Table *table, int64_t key)
{
    if (table->text.cells->len >= (guint)(ROWS_A_PAGE * table->text.columns)) {
        table->next = table->after;
        return false;
    }
    table->after = key;
    return true;
}

bool table_send(const Call *call, const Table *table)
{
    char digits[TEXT_INTEGER_SIZE];
    const Report report = {(const char *const *)table->text.cells->pdata,
                           (int)table->text.cells->len, table->text.columns,
                           table->next ? text_from_integer(digits, table->next) : NULL};

    send_message(call->hub, call->peer, &(Message){MESSAGE_REPORT, .report = report});
    g_ptr_array_unref(table->text.cells);
    return true;
}

bool answer_done(const Call *call, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree const char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    context_log_kept(call->hub, "operator: %s", text);
    send_message(call->hub, call->peer, &(Message){MESSAGE_REPORT, .report = {&text, 1, 1, NULL}});
    return true;
}
