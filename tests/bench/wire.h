/* A client's lines over a socket, bare or in WebSocket frames. */
#ifndef INAROW_TESTS_BENCH_WIRE_H
#define INAROW_TESTS_BENCH_WIRE_H

#include "common/protocol/framing.h"

typedef struct {
    int fd;
    bool websocket;
    Framer in;
    uint8_t header[4]; /* of the frame that is coming in */
    int header_length;
    size_t payload_left;
} Wire;

void wire_connect(Wire *wire, uint16_t port, bool websocket);
/* One line of under 126 bytes, with its end. */
void wire_send(const Wire *wire, const char *line, size_t length);
/* Reads once, into `in`. */
void wire_receive(Wire *wire);

#endif
