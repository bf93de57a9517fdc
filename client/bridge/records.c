#include "client/bridge/records.h"

#include <stdio.h>

#include "client/net/requests.h"
#include "common/base/error.h"
#include "common/base/text.h"

bool records_print(Session *session, const char *game, Score *score, GError **error)
{
    g_autoptr(GString) line = g_string_new(NULL);

    session_visit(session, VISIT_RECORD, game);
    const SessionEvent reply = session_await_reply(session);
    if (!reply.message)
        return reply.kind == SESSION_REFUSAL && problem(error, "%s", reply.sentence);
    if (score && reply.message->type == MESSAGE_RECORD)
        score_add_times(score, &reply.message->record, session_model(session)->you);
    g_autoptr(cJSON) record = cJSON_Duplicate(reply.json, true);
    cJSON_DeleteItemFromObjectCaseSensitive(record, "id");
    json_print(line, record);
    g_autofree char *safe = text_safe(line->str, line->len);
    return (puts(safe) >= 0 && fflush(stdout) == 0) || problem_errno(error, "stdout");
}
