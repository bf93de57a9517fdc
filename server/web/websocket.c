#include "server/web/websocket.h"

#include <string.h>
#include <wslay/wslay.h>

enum {
    FINAL = 0x80,
    LENGTH_IN_2_BYTES = 126,
    LENGTH_IN_8_BYTES = 127,
    MASKED_HEADER_MIN = 6,
    KEY_LENGTH = 24
};

typedef struct PartialMessage {
    wslay_event_context_ptr wslay;
    uint64_t unframed;   /* bytes that it has been fed, past its last whole frame */
    uint64_t frame_size; /* of the present one */
    bool in_message;
    bool bad_close; /* with half a code, which wslay lets pass */

    const char *input; /* these hold during a feed */
    size_t input_length;
    WebSocketFound *found;
    void *context;
} Partial;

static ssize_t give_input(wslay_event_context_ptr wslay, uint8_t *bytes, size_t size,
                          int flags G_GNUC_UNUSED, void *argument)
{
    Partial *self = argument;
    const size_t count = MIN(size, self->input_length);

    if (count == 0) {
        wslay_event_set_error(wslay, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    memcpy(bytes, self->input, count);
    self->input += count;
    self->input_length -= count;
    self->unframed += count;
    return (ssize_t)count;
}

/* What wslay would answer by itself must wait its turn, so the caller writes it. */
static ssize_t drop_output(wslay_event_context_ptr wslay G_GNUC_UNUSED,
                           const uint8_t *bytes G_GNUC_UNUSED, size_t length,
                           int flags G_GNUC_UNUSED, void *argument G_GNUC_UNUSED)
{
    return (ssize_t)length;
}

static void on_frame_start(wslay_event_context_ptr wslay G_GNUC_UNUSED,
                           const struct wslay_event_on_frame_recv_start_arg *frame, void *argument)
{
    Partial *self = argument;
    const uint64_t length = frame->payload_length;

    self->frame_size = MASKED_HEADER_MIN +
                       (length > UINT16_MAX           ? 8
                        : length >= LENGTH_IN_2_BYTES ? 2
                                                      : 0) +
                       length;
    self->bad_close |= frame->opcode == OPCODE_CLOSE && length == 1;
    if (frame->opcode < OPCODE_CLOSE)
        self->in_message = !frame->fin;
}

static void on_frame_end(wslay_event_context_ptr wslay G_GNUC_UNUSED, void *argument)
{
    ((Partial *)argument)->unframed -= ((Partial *)argument)->frame_size;
}

static void on_message(wslay_event_context_ptr wslay G_GNUC_UNUSED,
                       const struct wslay_event_on_msg_recv_arg *message, void *argument)
{
    const Partial *self = argument;

    if (message->opcode != OPCODE_CLOSE && message->opcode != OPCODE_PONG)
        self->found(self->context, (Opcode)message->opcode,
                    message->msg ? (const char *)message->msg : "", message->msg_length);
}

static Partial *partial_new(size_t message_max)
{
    static const struct wslay_event_callbacks callbacks = {
        give_input, drop_output, NULL, on_frame_start, NULL, on_frame_end, on_message};
    Partial *self = g_new0(Partial, 1);

    if (wslay_event_context_server_init(&self->wslay, &callbacks, self) != 0)
        g_error("out of memory");
    wslay_event_config_set_max_recv_msg_length(self->wslay, message_max);
    return self;
}

void websocket_feed(WebSocketReader *reader, const char *bytes, size_t length, size_t message_max,
                    WebSocketFound *found, void *context)
{
    if (length == 0 || reader->close_code)
        return;
    Partial *self = reader->partial = reader->partial ? reader->partial : partial_new(message_max);
    self->input = bytes;
    self->input_length = length;
    self->found = found;
    self->context = context;
    if (wslay_event_recv(self->wslay) != 0 || wslay_event_send(self->wslay) != 0 || self->bad_close)
        reader->close_code = WSLAY_CODE_PROTOCOL_ERROR;
    else if (wslay_event_get_close_sent(self->wslay))
        reader->close_code = wslay_event_get_status_code_sent(self->wslay);
    if (reader->close_code == WSLAY_CODE_NO_STATUS_RCVD)
        reader->close_code = CLOSE_NORMAL;
    if (reader->close_code || (self->unframed == 0 && !self->in_message))
        websocket_clear(reader);
}

void websocket_clear(WebSocketReader *reader)
{
    if (reader->partial)
        wslay_event_context_free(reader->partial->wslay);
    g_clear_pointer(&reader->partial, g_free);
}

void websocket_put(GString *out, Opcode opcode, const char *bytes, size_t length)
{
    const int size_bytes = length > UINT16_MAX ? 8 : length >= LENGTH_IN_2_BYTES ? 2 : 0;

    g_string_append_c(out, (char)(FINAL | opcode));
    g_string_append_c(out, (char)(size_bytes == 8   ? LENGTH_IN_8_BYTES
                                  : size_bytes == 2 ? LENGTH_IN_2_BYTES
                                                    : length));
    for (int i = size_bytes - 1; i >= 0; i--)
        g_string_append_c(out, (char)((uint64_t)length >> 8 * i));
    g_string_append_len(out, bytes, (gssize)length);
}

void websocket_put_close(GString *out, uint16_t code)
{
    websocket_put(out, OPCODE_CLOSE, (const char[]){(char)(code >> 8), (char)code}, 2);
}

char *websocket_accept_key(const char *key)
{
    g_autoptr(GChecksum) sha1 = g_checksum_new(G_CHECKSUM_SHA1);
    g_autofree char *salted = g_strconcat(key, "258EAFA5-E914-47DA-95CA-C5AB0DC85B11", NULL);
    guint8 digest[20];
    gsize size = sizeof digest;

    g_checksum_update(sha1, (const guchar *)salted, -1);
    g_checksum_get_digest(sha1, digest, &size);
    return strlen(key) == KEY_LENGTH ? g_base64_encode(digest, size) : NULL;
}
