#include "server/core/requests.h"

#include <string.h>

#include "server/core/outbox.h"

static Handler handle_help;

static const RequestKind KINDS[] = {
    {"play", handle_play, "play [WORDS]", N_("start a game"), typed_play, FIELDS_OF_PLAY,
     .waits_for_rate = true},
    {"move", handle_move, "ROW COL", N_("make a move, such as 2 3"), typed_cell,
     FIELD_ROW | FIELD_COL | FIELD_PLY | FIELD_GAME, FIELD_ROW | FIELD_COL, .waits_for_rate = true},
    {"state", handle_state, "board", N_("show the game again"), typed_nothing,
     .typed_as = {"board"}},
    {"hint", handle_hint, "hint", N_("ask for a good move, against the computer"),
     .syntax = typed_nothing},
    {"resign", handle_resign, "resign", N_("give up the game"), .syntax = typed_nothing},
    {"draw", handle_draw, "draw", N_("offer a draw, or accept one"), .syntax = typed_nothing},
    {"rematch", handle_rematch, "rematch", N_("offer a rematch, or accept one"), typed_nothing,
     .waits_for_rate = true},
    {"decline", handle_decline, "decline", N_("turn down an offer"), .syntax = typed_nothing},
    {"say", handle_say, "say TEXT", N_("talk to the others in the game"), typed_text, FIELD_TEXT,
     .required = FIELD_TEXT},
    {"list", handle_list, "list [AFTER] [@ROOM]", N_("list the games"), typed_list,
     .fields = FIELD_AFTER | FIELD_ROOM},
    {"peek", handle_peek, "peek GAME", N_("show a game's rules and players"), typed_code,
     FIELD_GAME, .required = FIELD_GAME},
    {"join", handle_join, "join GAME", N_("take the empty seat in a game"), typed_code, FIELD_GAME,
     .required = FIELD_GAME},
    {"watch", handle_watch, "watch GAME", N_("watch a game"), typed_code, FIELD_GAME,
     .required = FIELD_GAME},
    {"record", handle_record, "record [GAME]", N_("show the moves of a game"), typed_code,
     .fields = FIELD_GAME},
    {"resume", handle_resume, "resume TOKEN", N_("take your seat back"), typed_code, FIELD_TOKEN,
     .required = FIELD_TOKEN},
    {"leave", handle_leave, "leave", N_("leave the game; a running one is resigned"),
     .syntax = typed_nothing},
    {"hello", handle_hello, "name|lang|format VALUE",
     N_("set your name, language, or json or text"), typed_setting,
     FIELD_NAME | FIELD_LANG | FIELD_FORMAT, .typed_as = {"name", "lang", "format"}},
    {"ping", handle_ping, "ping", N_("check the connection"), .syntax = typed_nothing},
    {"help", handle_help, "help", N_("show this list"), typed_anything, .typed_as = {"?"}},
    {"quit", handle_quit, "quit", N_("leave, and close the connection"), typed_nothing,
     .typed_as = {"exit"}},
};

static bool handle_help(Call *call)
{
    HelpRow rows[G_N_ELEMENTS(KINDS)];

    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++)
        rows[i] =
            (HelpRow){KINDS[i].type, KINDS[i].usage, i18n(call->peer->lang, KINDS[i].summary)};
    outbox_send(call->hub, call->peer,
                &(Message){MESSAGE_HELP, .help = {rows, G_N_ELEMENTS(rows)}});
    return true;
}

static bool is_typed_as(const RequestKind *kind, const char *word)
{
    for (size_t i = 0; i < G_N_ELEMENTS(kind->typed_as); i++)
        if (g_strcmp0(kind->typed_as[i], word) == 0)
            return true;
    return false;
}

const RequestKind *requests_find(const char *word, bool typed)
{
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++)
        if (strcmp(KINDS[i].type, word) == 0 || (typed && is_typed_as(&KINDS[i], word)))
            return &KINDS[i];
    return NULL;
}
