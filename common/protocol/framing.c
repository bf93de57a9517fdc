#include "common/protocol/framing.h"

#include <string.h>

#include "common/base/text.h"

enum {
    CONTROL_D = 0x04,
    TELNET_EOF = 0xec,  /* the lowest command */
    TELNET_WILL = 0xfb, /* the lowest that names an option */
    TELNET_IAC = 0xff,
    TELNET_OPTION_LENGTH = 3,
    TELNET_INTERRUPT_LENGTH = 5,
};

void framer_feed(Framer *framer, const char *bytes, size_t length)
{
    const size_t pending = framer_pending(framer);

    if (length == 0)
        return;
    if (framer->start > 0)
        memmove(framer->bytes, framer->bytes + framer->start, pending);
    framer->bytes = g_realloc(framer->bytes, pending + length);
    memcpy(framer->bytes + pending, bytes, length);
    framer->start = 0;
    framer->end = (uint32_t)(pending + length);
}

void framer_end(Framer *framer)
{
    framer->ended = true;
}

void framer_clear(Framer *framer)
{
    g_free(framer->bytes);
    *framer = (Framer){0};
}

static void discard(Framer *framer, size_t length)
{
    framer->start += (uint32_t)length;
    if (framer->start < framer->end)
        return;
    g_free(framer->bytes);
    framer->bytes = NULL;
    framer->start = framer->end = 0;
}

/* The index of the LF, or of the NUL of CR NUL, that ends the first line; else `length`. */
static size_t find_line_end(const char *bytes, size_t length)
{
    const char *feed = memchr(bytes, '\n', length);
    const size_t end = feed ? (size_t)(feed - bytes) : length;

    if (!memchr(bytes, '\0', end))
        return end;
    const char *pair = memmem(bytes, end, "\r\0", 2);
    return pair ? (size_t)(pair - bytes) + 1 : end;
}

static void skip_long_line(Framer *framer)
{
    const char *bytes = framer->bytes + framer->start;
    const size_t pending = framer_pending(framer);
    const size_t end = find_line_end(bytes, pending);

    framer->skipping = end == pending;
    if (!framer->skipping)
        discard(framer, end + 1);
    else /* A last CR stays, since its NUL may come next. */
        discard(framer, bytes[pending - 1] == '\r' && !framer->ended ? pending - 1 : pending);
}

/* Where the signal (IAC, a command, IAC DO TIMING-MARK) ends, or 0. */
static size_t find_interrupt(const char *bytes, size_t length)
{
    const char *end = bytes + length;

    for (const char *at = bytes; (at = memchr(at, TELNET_IAC, (size_t)(end - at))); at++)
        if (end - at >= TELNET_INTERRUPT_LENGTH && memcmp(at + 2, "\xff\xfd\x06", 3) == 0)
            return (size_t)(at - bytes) + TELNET_INTERRUPT_LENGTH;
    return 0;
}

/* The length of the option, command or stray Ctrl-D that starts the frame, or 0. */
static size_t telnet_noise(const Frame *frame)
{
    const uint8_t *bytes = (const uint8_t *)frame->text;

    if (frame->length > 0 && bytes[0] == CONTROL_D)
        return 1;
    if (frame->length < 2 || bytes[0] != TELNET_IAC || bytes[1] < TELNET_EOF ||
        bytes[1] == TELNET_IAC)
        return 0;
    if (bytes[1] < TELNET_WILL)
        return 2;
    return frame->length >= TELNET_OPTION_LENGTH ? TELNET_OPTION_LENGTH : 0;
}

/* Some telnet programs open with options, and go on line by line if no one answers. */
static void skip_telnet_noise(Frame *frame)
{
    for (size_t noise; (noise = telnet_noise(frame)) > 0; frame->length -= noise)
        frame->text += noise;
}

Frame framer_peek(Framer *framer, size_t limit)
{
    if (framer->skipping && framer_pending(framer) > 0)
        skip_long_line(framer);
    const size_t pending = framer_pending(framer);
    if (framer->skipping || pending == 0)
        return (Frame){.kind = FRAME_NONE};

    const char *bytes = framer->bytes + framer->start;
    const size_t end = find_line_end(bytes, pending);
    const size_t interrupt = find_interrupt(bytes, MIN(end, limit));
    if (interrupt > 0)
        return (Frame){.kind = FRAME_INTERRUPT, .spans = interrupt};

    Frame frame = {
        .kind = FRAME_LINE, .text = bytes, .length = end, .spans = MIN(end + 1, pending)};
    if (end > 0 && bytes[end - 1] == '\r')
        frame.length--;
    if (frame.length > limit)
        frame = (Frame){FRAME_TOO_LONG, bytes, .length = limit, .spans = limit, .skip_rest = true};
    else if (end == pending && !framer->ended)
        return (Frame){.kind = FRAME_NONE};
    skip_telnet_noise(&frame);
    text_trim(&frame.text, &frame.length);
    return frame;
}

void framer_take(Framer *framer, const Frame *frame)
{
    framer->skipping = frame->skip_rest;
    discard(framer, frame->spans);
}
