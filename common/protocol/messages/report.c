#include "common/protocol/messages/report.h"

#include "common/base/json_writer.h"
#include "common/protocol/bounds.h"

void report_encode(GString *out, const Report *report)
{
    json_write_value(out, "rows", "[");
    for (int i = 0; i < report->count; i++) {
        if (i % report->columns == 0)
            json_write_value(out, NULL, "[");
        json_write_text(out, NULL, report->cells[i]);
        if (i % report->columns == report->columns - 1)
            json_close_array(out);
    }
    json_close_array(out);
    json_write_text(out, "next", report->next);
}

bool report_decode(const Decoder *decoder, Report *report)
{
    const cJSON *rows = json_get(decoder->json, "rows");

    if (!cJSON_IsArray(rows))
        return false;
    const int columns = MAX(cJSON_GetArraySize(rows->child), 1);
    for (const cJSON *row = rows->child; row; row = row->next)
        if (cJSON_GetArraySize(row) != columns)
            return false;
    const char **cells = g_new(const char *, cJSON_GetArraySize(rows) * columns);
    g_ptr_array_add(decoder->owned, cells);
    *report = (Report){cells, 0, columns,
                       json_get_text(decoder->json, "next")
                           ? decode_safe_text(decoder, "next", TOKEN_SIZE)
                           : NULL};
    for (const cJSON *row = rows->child; row; row = row->next) {
        for (const cJSON *cell = row->child; cell; cell = cell->next) {
            char *safe = text_safe(cJSON_IsString(cell) ? cell->valuestring : "", 2 * CHAT_MAX);
            g_ptr_array_add(decoder->owned, safe);
            cells[report->count++] = safe;
        }
    }
    return true;
}
