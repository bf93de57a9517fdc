#include "common/protocol/message.h"

#include "common/base/json_writer.h"

#define WORD(constant, word, Type, codec) #word,
#define ENCODE(constant, word, Type, codec)                                                        \
    if (message->type == (constant))                                                               \
        codec##_encode(body, &message->word);
#define DECODE(constant, word, Type, codec)                                                        \
    if (message->type == (constant))                                                               \
        return codec##_decode(decoder, &message->word);

static const char *const MESSAGE_WORDS[] = {MESSAGE_TYPES(WORD) NULL};

void encode_body(GString *body, const Message *message)
{
    const MessageType type = message->type;

    g_string_truncate(body, 0);
    MESSAGE_TYPES(ENCODE)
    if (type == MESSAGE_NOTICE || type == MESSAGE_ERROR || type == MESSAGE_BYE)
        json_write_text(body, "message", message->text);
}

void encode_line(GString *out, MessageType type, const Envelope *envelope, const GString *body)
{
    json_write_literal(out, "{");
    json_write_word(out, "type", MESSAGE_WORDS[type]);
    if (envelope->id)
        json_write_value(out, "id", envelope->id);
    if (type == MESSAGE_STATE) {
        json_write_word(out, "you", SIDE_WORDS[envelope->you]);
        encode_words(out, "actions", ACTION_WORDS, envelope->actions);
    }
    if (envelope->token)
        json_write_word(out, "token", envelope->token);
    json_write_flag(out, "withdrawn", envelope->withdrawn);
    if (body->len > 0)
        json_write_key(out, NULL);
    json_write_raw(out, body->str, body->len);
    json_write_literal(out, "}\n");
}

static bool decode_body(const Decoder *decoder, Message *message)
{
    MESSAGE_TYPES(DECODE)
    return true;
}

bool decode_line(Decoded *decoded, const char *line, size_t length)
{
    cJSON *json = json_parse(line, length, &(JsonFault){0});

    memset(decoded, 0, sizeof *decoded);
    decoded->decoder = (Decoder){json, g_ptr_array_new_with_free_func(g_free)};
    decoded->has_type = json_get_text(json, "type") != NULL;
    decoded->id = decode_whole(json_get(json, "id"), WHOLE_MAX, 0);
    decoded->you = decode_side(json, "you");
    decode_code(json, "token", decoded->token, sizeof decoded->token);
    decoded->withdrawn = decode_switch(json, "withdrawn");
    decoded->message.type = (MessageType)decode_word(json, "type", MESSAGE_WORDS, MESSAGE_UNKNOWN);
    decoded->message.text = decode_safe_text(&decoded->decoder, "message", CHAT_MAX);
    return decoded->has_type && decode_body(&decoded->decoder, &decoded->message);
}

void decode_clear(Decoded *decoded)
{
    g_clear_pointer(&decoded->decoder.json, cJSON_Delete);
    g_clear_pointer(&decoded->decoder.owned, g_ptr_array_unref);
}
