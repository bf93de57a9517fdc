/* WebSocket frames from bytes and to bytes. It does no I/O, and holds memory only inside a message.
 */
#ifndef INAROW_SERVER_WEB_WEBSOCKET_H
#define INAROW_SERVER_WEB_WEBSOCKET_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    OPCODE_TEXT = 1,
    OPCODE_BINARY = 2,
    OPCODE_CLOSE = 8,
    OPCODE_PING = 9,
    OPCODE_PONG = 10
} Opcode;
enum { CLOSE_NORMAL = 1000, CLOSE_UNSUPPORTED = 1003 };

typedef struct {
    struct PartialMessage *partial;
    uint16_t close_code; /* to answer with, once it has ended; else 0 */
} WebSocketReader;

/* Gets each whole text, binary or ping message. A text is valid UTF-8. */
typedef void WebSocketFound(void *context, Opcode opcode, const char *bytes, size_t length);

void websocket_feed(WebSocketReader *reader, const char *bytes, size_t length, size_t message_max,
                    WebSocketFound *found, void *context);
void websocket_clear(WebSocketReader *reader);

void websocket_put(GString *out, Opcode opcode, const char *bytes, size_t length);
void websocket_put_close(GString *out, uint16_t code);
/* The answer to a Sec-WebSocket-Key, as a new string; NULL if it is no key. */
char *websocket_accept_key(const char *key);

#endif
