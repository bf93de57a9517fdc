/* Cuts a stream of bytes into lines. A line ends in LF, CRLF or CR NUL and, unless it is JSON, in
 * which CR is white space, in CR alone. The framer holds memory only while it holds bytes. */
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
    bool skipping_json;
    bool after_cr; /* an LF or NUL that comes next belongs to the last line's end */
    bool ended;
} Framer;

typedef enum {
    FRAME_NONE,     /* no whole line yet; the text is what has come of it */
    FRAME_LINE,     /* trimmed; it may be empty or hold NUL bytes */
    FRAME_TOO_LONG, /* the start of a line that passed the limit; its rest will be skipped */
} FrameKind;

typedef struct {
    FrameKind kind;
    const char *text;
    size_t length;
    size_t spans;    /* the bytes that framer_take() removes */
    bool ends_in_cr; /* alone, or with LF or NUL */
} Frame;

void framer_feed(Framer *framer, const char *bytes, size_t length);
/* No more will come, so an unended last line counts. */
void framer_end(Framer *framer);
void framer_clear(Framer *framer);

/* The next frame, whose text is valid until the framer changes. `limit` leaves out line ends. */
Frame framer_peek(Framer *framer, size_t limit);
void framer_take(Framer *framer, const Frame *frame);

/* Whether the line starts as JSON does, after any blanks. */
bool framer_is_json(const char *text, size_t length);

static inline size_t framer_pending(const Framer *framer)
{
    return framer->end - framer->start;
}

#endif
