#include "server/net/telnet.h"

#include <glib.h>
#include <stdint.h>
#include <string.h>

enum {
    CONTROL_D = 0x04,
    CONTROL_U = 0x15,
    DELETE = 0x7f,
    COMMAND_MIN = 0xec,
    ERASE_CHARACTER = 0xf7,
    ERASE_LINE = 0xf8,
    SUBNEGOTIATION = 0xfa,
    OPTION_VERB_MIN = 0xfb,
    IAC = 0xff,
    INTERRUPT_LENGTH = 5, /* IAC, a command, IAC DO TIMING-MARK */
};

size_t telnet_find_interrupt(const char *bytes, size_t length)
{
    const char *end = bytes + length;

    for (const char *at = bytes; (at = memchr(at, IAC, (size_t)(end - at))); at++)
        if (end - at >= INTERRUPT_LENGTH && memcmp(at + 2, "\xff\xfd\x06", 3) == 0)
            return (size_t)(at - bytes) + INTERRUPT_LENGTH;
    return 0;
}

bool telnet_has_controls(const char *line, size_t length)
{
    for (const uint8_t *at = (const uint8_t *)line; length > 0; at++, length--)
        if (*at <= CONTROL_U || *at == DELETE || *at == IAC)
            return true;
    return false;
}

/* The length of the whole command that starts the bytes, or 0. */
static size_t command_length(const uint8_t *bytes, size_t length)
{
    if (length < 2 || bytes[0] != IAC || bytes[1] < COMMAND_MIN || bytes[1] == IAC)
        return 0;
    if (bytes[1] == SUBNEGOTIATION) {
        const uint8_t *end = memmem(bytes, length, "\xff\xf0", 2);
        return end ? (size_t)(end - bytes) + 2 : length;
    }
    return bytes[1] < OPTION_VERB_MIN ? 2 : length > 2 ? 3 : 0;
}

static size_t erase_character(const char *line, size_t length)
{
    const char *last = g_utf8_find_prev_char(line, line + length);

    return last ? (size_t)(last - line) : 0;
}

size_t telnet_clean(char *to, const char *line, size_t length)
{
    const uint8_t *bytes = (const uint8_t *)line;
    size_t kept = 0;

    for (size_t at = 0; at < length;) {
        const size_t command = command_length(bytes + at, length - at);
        const uint8_t code = bytes[at + (command > 0)];
        /* A bracket alone may be a slip of the finger. */
        const bool edits = command > 0 || kept <= 1 || (*to != '{' && *to != '[');

        if (edits && (command ? code == ERASE_CHARACTER : code == '\b' || code == DELETE))
            kept = erase_character(to, kept);
        else if (edits && code == (command ? ERASE_LINE : CONTROL_U))
            kept = 0;
        else if (!command && (code != CONTROL_D || kept > 0))
            to[kept++] = (char)code;
        at += MAX(command, 1);
    }
    return kept;
}
