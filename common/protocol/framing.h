/* Cuts a stream of bytes into lines. It holds memory only while it holds bytes. */
#ifndef INAROW_COMMON_PROTOCOL_FRAMING_H
#define INAROW_COMMON_PROTOCOL_FRAMING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    char *bytes;
    uint32_t start; /* what lies before has been taken */
    uint32_t end;
    bool skipping; /* inside a line that was too long */
    bool ended;
} Framer;

typedef enum {
    FRAME_NONE,     /* no whole line yet */
    FRAME_LINE,     /* trimmed; it may be empty or hold NUL bytes */
    FRAME_TOO_LONG, /* the start of a line that passed the limit; its rest will be skipped */
    FRAME_INTERRUPT /* telnet's Ctrl-C, which needs FRAME_INTERRUPT_ANSWER */
} FrameKind;

typedef struct {
    FrameKind kind;
    const char *text;
    size_t length;
    size_t spans; /* the bytes that framer_take() removes */
    bool skip_rest;
} Frame;

/* IAC WONT TIMING-MARK. Until it gets this, telnet discards all output. */
#define FRAME_INTERRUPT_ANSWER "\xff\xfc\x06"

void framer_feed(Framer *framer, const char *bytes, size_t length);
/* No more will come, so an unended last line counts. */
void framer_end(Framer *framer);
void framer_clear(Framer *framer);

/* The next frame, whose text is valid until the framer changes. `limit` leaves out line ends. */
Frame framer_peek(Framer *framer, size_t limit);
void framer_take(Framer *framer, const Frame *frame);

static inline size_t framer_pending(const Framer *framer)
{
    return framer->end - framer->start;
}

#endif
