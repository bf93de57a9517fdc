/* WebSocket frames, in whatever pieces they come. */
#include <string.h>

#include "server/web/websocket.h"
#include "tests/unit/suites.h"

#define BYTES(text) text, sizeof(text) - 1

static const struct {
    const char *bytes;
    size_t length;
    const char *found;
    int close_code;
} FRAMES[] = {
    {BYTES("\x01\x82\0\0\0\0pi"
           "\x89\x81\1\0\0\0@"
           "\x80\x82\0\0\0\0ng"),
     "9:A 1:ping ", 0},
    {BYTES("\x81\x81\0\0\0\0\xff"), "", 1007},
    {BYTES("\x81\x01x"), "", 1002},
    {BYTES("\x81\xfe\x10\x01\0\0\0\0x"), "", 1009},
    {BYTES("\x88\x80\0\0\0\0"
           "\x81\x81\0\0\0\0x"),
     "", 1000},
    {BYTES("\x88\x81\0\0\0\0x"), "", 1002},
};

static void note(void *found, Opcode opcode, const char *bytes, size_t length)
{
    g_string_append_printf(found, "%d:%.*s ", opcode, (int)length, bytes);
}

START_TEST(they_give_these_messages_and_hold_no_memory_afterwards)
{
    for (size_t piece = 1; piece <= FRAMES[_i].length; piece++) {
        g_autoptr(GString) found = g_string_new(NULL);
        WebSocketReader reader = {0};

        for (size_t at = 0; at < FRAMES[_i].length; at += piece)
            websocket_feed(&reader, FRAMES[_i].bytes + at, MIN(piece, FRAMES[_i].length - at), 4096,
                           note, found);
        ck_assert_str_eq(found->str, FRAMES[_i].found);
        ck_assert_int_eq(reader.close_code, FRAMES[_i].close_code);
        ck_assert_ptr_null(reader.partial);
    }
}

void add_frames_tests(TCase *tests)
{
    tcase_add_loop_test(tests, they_give_these_messages_and_hold_no_memory_afterwards, 0,
                        G_N_ELEMENTS(FRAMES));
}
