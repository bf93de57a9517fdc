#include "common/protocol/messages/connection.h"

#include "common/base/json_writer.h"
#include "common/protocol/bounds.h"

void no_fields_encode(GString *out G_GNUC_UNUSED, const NoFields *nothing G_GNUC_UNUSED)
{
}

bool no_fields_decode(const Decoder *decoder G_GNUC_UNUSED, const NoFields *nothing G_GNUC_UNUSED)
{
    return true;
}

void welcome_encode(GString *out, const Welcome *welcome)
{
    json_write_integer(out, "protocol", PROTOCOL_VERSION);
    json_write_text(out, "server", "inarowd " PACKAGE_VERSION);
    json_write_text(out, "hint", "type play, or help");
    if (welcome->motd)
        json_write_text(out, "motd", welcome->motd);
}

bool welcome_decode(const Decoder *decoder, Welcome *welcome)
{
    welcome->motd =
        json_get_text(decoder->json, "motd") ? decode_safe_text(decoder, "motd", CHAT_MAX) : NULL;
    return decode_int(decoder->json, "protocol", 0) == PROTOCOL_VERSION;
}

void help_encode(GString *out, const Help *help)
{
    json_write_value(out, "requests", "[");
    for (int i = 0; i < help->count; i++) {
        json_write_value(out, NULL, "{");
        json_write_text(out, "type", help->rows[i].type);
        json_write_text(out, "usage", help->rows[i].usage);
        json_write_text(out, "summary", help->rows[i].summary);
        json_close_object(out);
    }
    json_close_array(out);
}

bool help_decode(const Decoder *decoder G_GNUC_UNUSED, Help *help)
{
    *help = (Help){0};
    return true;
}

void notice_encode(GString *out, const NoticeCode *code)
{
    json_write_word(out, "code", NOTICE_WORDS[*code]);
}

bool notice_decode(const Decoder *decoder, NoticeCode *code)
{
    *code = (NoticeCode)decode_word(decoder->json, "code", NOTICE_WORDS, NOTICE_UNKNOWN);
    return true;
}

void error_encode(GString *out, const ErrorCode *code)
{
    json_write_word(out, "code", ERROR_WORDS[*code]);
}

bool error_decode(const Decoder *decoder, ErrorCode *code)
{
    *code = (ErrorCode)decode_word(decoder->json, "code", ERROR_WORDS, ERROR_UNKNOWN);
    return true;
}

void bye_encode(GString *out, const ByeReason *reason)
{
    json_write_word(out, "reason", BYE_WORDS[*reason]);
}

bool bye_decode(const Decoder *decoder, ByeReason *reason)
{
    *reason = (ByeReason)decode_word(decoder->json, "reason", BYE_WORDS, BYE_UNKNOWN);
    return true;
}
