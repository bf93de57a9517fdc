#include "tests/bench/wire.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>
#include <unistd.h>

#include "tests/bench/subject.h"

enum { TEXT_FRAME = 0x81, MASKED = 0x80, LONG_LENGTH = 126, MASKED_HEADER = 6 };

static void send_all(const Wire *wire, const char *bytes, size_t length)
{
    if (send(wire->fd, bytes, length, MSG_NOSIGNAL) != (ssize_t)length)
        bench_fail("cannot send a request");
}

static void upgrade(const Wire *wire)
{
    static const char request[] =
        "GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n";
    char head[512] = "";

    send_all(wire, request, strlen(request));
    const char *end =
        recv(wire->fd, head, sizeof head - 1, MSG_PEEK) > 0 ? strstr(head, "\r\n\r\n") : NULL;
    if (!end || !g_str_has_prefix(head, "HTTP/1.1 101") ||
        recv(wire->fd, head, (size_t)(end - head) + 4, 0) <= 0)
        bench_fail("no upgrade: %s", head);
}

void wire_connect(Wire *wire, uint16_t port, bool websocket)
{
    const struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};

    *wire = (Wire){socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), .websocket = websocket};
    if (wire->fd < 0 || connect(wire->fd, (const struct sockaddr *)&address, sizeof address) != 0)
        bench_fail("cannot connect; is ulimit -n high enough?");
    setsockopt(wire->fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (websocket)
        upgrade(wire);
}

/* The mask is zero, which costs the server as much as any. */
void wire_send(const Wire *wire, const char *line, size_t length)
{
    char frame[MASKED_HEADER + LONG_LENGTH] = {(char)TEXT_FRAME, (char)(MASKED | (length - 1))};

    memcpy(frame + MASKED_HEADER, line, MIN(length, LONG_LENGTH));
    send_all(wire, wire->websocket ? frame : line,
             wire->websocket ? MASKED_HEADER + length - 1 : length);
}

/* Pings are empty, and need no answer here. */
static void take_header_byte(Wire *wire, uint8_t byte)
{
    const uint8_t *header = wire->header;

    wire->header[wire->header_length++] = byte;
    if (wire->header_length < 2 || (header[1] == LONG_LENGTH && wire->header_length < 4))
        return;
    wire->payload_left =
        header[1] == LONG_LENGTH ? (size_t)(header[2] << 8 | header[3]) : header[1];
    wire->header_length = 0;
}

void wire_receive(Wire *wire)
{
    char bytes[4096];
    const ssize_t count = recv(wire->fd, bytes, sizeof bytes, 0);

    if (count <= 0)
        bench_fail("the server closed a connection");
    if (!wire->websocket)
        framer_feed(&wire->in, bytes, (size_t)count);
    for (size_t at = 0; wire->websocket && at < (size_t)count;) {
        const size_t length = MIN(wire->payload_left, (size_t)count - at);

        if (length == 0) {
            take_header_byte(wire, (uint8_t)bytes[at++]);
            continue;
        }
        framer_feed(&wire->in, bytes + at, length);
        at += length;
        if ((wire->payload_left -= length) == 0)
            framer_feed(&wire->in, "\n", 1);
    }
}
