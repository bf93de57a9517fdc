#include "server/net/line_reader.h"

#include <string.h>

#include "common/base/text.h"
#include "common/protocol/bounds.h"
#include "server/net/telnet.h"

static bool looks_like_http(const Frame *frame)
{
    size_t method = 0;

    while (method < frame->length && g_ascii_isupper(frame->text[method]))
        method++;
    if (method < 3 || method + 1 >= frame->length || frame->text[method] != ' ')
        return false;
    const bool has_path = frame->text[method + 1] == '/';
    /* A line that is too long has lost its version, and the oldest HTTP has none. */
    if (frame->kind == FRAME_TOO_LONG)
        return has_path || memmem(frame->text, frame->length, "://", 3);
    return memmem(frame->text, frame->length, " HTTP/", 6) ||
           (has_path && memcmp(frame->text, "GET ", 4) == 0);
}

static void clean(Frame *frame)
{
    static char cleaned[REQUEST_BYTES_MAX];

    if (!telnet_has_controls(frame->text, frame->length))
        return;
    frame->length = telnet_clean(cleaned, frame->text, frame->length);
    frame->text = cleaned;
    text_trim(&frame->text, &frame->length);
}

static PeerInput note(LineReader *reader, PeerInputKind kind, const Frame *frame)
{
    reader->kind = (uint8_t)kind;
    reader->spans = (uint16_t)frame->spans;
    reader->ends_in_cr = frame->ends_in_cr;
    return (PeerInput){kind, frame->text, .length = frame->length};
}

PeerInput line_reader_peek(LineReader *reader)
{
    Framer *framer = &reader->framer;
    Frame frame = framer_peek(framer, REQUEST_BYTES_MAX);
    const size_t interrupt = frame.length > 0 ? telnet_find_interrupt(frame.text, frame.length) : 0;

    if (interrupt > 0)
        return note(
            reader, INPUT_INTERRUPT,
            &(Frame){.spans = (size_t)(frame.text - framer->bytes) - framer->start + interrupt});
    if (frame.kind == FRAME_NONE)
        return (PeerInput){.kind = framer->ended ? INPUT_ENDED : INPUT_NOTHING};
    clean(&frame);
    if (!reader->started && looks_like_http(&frame))
        return note(reader, INPUT_HTTP, &frame);
    reader->started |= frame.length > 0;
    return note(reader, frame.kind == FRAME_LINE ? INPUT_LINE : INPUT_TOO_LONG, &frame);
}

PeerInputKind line_reader_take(LineReader *reader)
{
    const PeerInputKind kind = reader->kind;

    framer_take(&reader->framer,
                &(Frame){kind == INPUT_TOO_LONG ? FRAME_TOO_LONG : FRAME_LINE,
                         .spans = reader->spans, .ends_in_cr = reader->ends_in_cr});
    if (kind == INPUT_LINE || kind == INPUT_INTERRUPT)
        reader->wants_crlf = reader->ends_in_cr || kind == INPUT_INTERRUPT;
    return kind;
}
