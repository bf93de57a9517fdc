#include "common/protocol/framing.h"

#include <string.h>

#include "common/base/text.h"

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

bool framer_is_json(const char *text, size_t length)
{
    if (length > 0 && *text != '{')
        text_trim(&text, &length);
    return length > 0 && (*text == '{' || *text == '[');
}

/* The index at which the first line's end begins; else `length`. */
static size_t find_line_end(const char *bytes, size_t length, bool json)
{
    const char *feed = memchr(bytes, '\n', length);
    const size_t end = feed ? (size_t)(feed - bytes) : length;
    const char *cr = memchr(bytes, '\r', end);

    if (cr && json)
        cr = memmem(cr, end - (size_t)(cr - bytes), "\r\0", 2);
    if (cr)
        return (size_t)(cr - bytes);
    return feed && end > 0 && bytes[end - 1] == '\r' ? end - 1 : end;
}

static void skip_long_line(Framer *framer)
{
    const char *bytes = framer->bytes + framer->start;
    const size_t pending = framer_pending(framer);
    const size_t end = find_line_end(bytes, pending, framer->skipping_json);

    framer->skipping = end == pending;
    framer->after_cr = end < pending && bytes[end] == '\r';
    if (!framer->skipping)
        discard(framer, end + 1);
    else /* A last CR stays, since its NUL may come next. */
        discard(framer, bytes[pending - 1] == '\r' && !framer->ended ? pending - 1 : pending);
}

static void skip_rest_of_last_line(Framer *framer)
{
    if (framer->skipping && framer_pending(framer) > 0)
        skip_long_line(framer);
    if (!framer->after_cr || framer_pending(framer) == 0)
        return;
    framer->after_cr = false;
    if (framer->bytes[framer->start] == '\n' || framer->bytes[framer->start] == '\0')
        discard(framer, 1);
}

Frame framer_peek(Framer *framer, size_t limit)
{
    skip_rest_of_last_line(framer);
    const size_t pending = framer_pending(framer);
    if (framer->skipping || pending == 0)
        return (Frame){.kind = FRAME_NONE};

    const char *bytes = framer->bytes + framer->start;
    const size_t end = find_line_end(bytes, pending, framer_is_json(bytes, pending));
    Frame frame = {FRAME_LINE, bytes, end, MIN(end + 1, pending),
                   end < pending && bytes[end] == '\r'};

    /* A last CR may yet turn out to be part of the line's end. */
    if (end - (end == pending && bytes[end - 1] == '\r') > limit)
        frame = (Frame){FRAME_TOO_LONG, bytes, .length = limit, .spans = limit};
    else if (end == pending && !framer->ended)
        return (Frame){FRAME_NONE, bytes, .length = end};
    text_trim(&frame.text, &frame.length);
    return frame;
}

void framer_take(Framer *framer, const Frame *frame)
{
    framer->skipping = frame->kind == FRAME_TOO_LONG;
    framer->skipping_json =
        framer->skipping && framer_is_json(framer->bytes + framer->start, frame->spans);
    framer->after_cr = frame->ends_in_cr;
    discard(framer, frame->spans);
}
