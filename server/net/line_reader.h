/* Turns the bytes of the line protocol into a peer's inputs. It does no I/O. */
#ifndef INAROW_SERVER_NET_LINE_READER_H
#define INAROW_SERVER_NET_LINE_READER_H

#include "common/protocol/framing.h"
#include "server/base/ports.h"

typedef struct {
    Framer framer;
    uint16_t spans; /* these three describe the input that was last seen */
    uint8_t kind;   /* a PeerInputKind */
    bool ends_in_cr;
    bool started;    /* it has sent a line that is not blank */
    bool wants_crlf; /* its last line ended in CR, as a terminal's do */
} LineReader;

PeerInput line_reader_peek(LineReader *reader);
/* Removes what was last seen, and says what that was. */
PeerInputKind line_reader_take(LineReader *reader);

#endif
