/* One request on its way from a line to its reply, and the handlers that answer it. */
#ifndef INAROW_SERVER_CORE_CALL_H
#define INAROW_SERVER_CORE_CALL_H

#include "common/protocol/typed.h"
#include "server/core/world.h"

typedef struct Call Call;

/* A handler either sends its reply and returns true, or changes nothing, fills in call->failure
 * and returns false. */
typedef bool Handler(Call *call);

typedef struct {
    const char *type;
    Handler *handle;
    const char *usage;
    const char *summary;
    TypedSyntax *syntax;
    FieldSet fields;
    FieldSet required;
    const char *typed_as[3]; /* besides its type */
    bool waits_for_rate;     /* so that no bot hangs for want of a reply that it expects */
} RequestKind;

struct Call {
    Hub *hub;
    Peer *peer;
    const RequestKind *kind;
    Request request;
    const char *id; /* as JSON text, or NULL */
    Failure failure;
    cJSON *json;
    GString *id_text;
};

void call_clear(Call *call);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Call, call_clear)

/* Conditions that several handlers share. Each fails as a handler does. */
bool call_needs_started_game(Call *call);
bool call_needs_seat(Call *call);
bool call_needs_running_game(Call *call);
bool call_needs_room_for_a_game(Call *call);
/* Turns a lookup that found nothing into `missing`, which is not_found or bad_token. */
bool call_needs_found(Call *call, Lookup lookup, ErrorCode missing);
/* The started game that the request names. */
Game *call_find_started(Call *call);

/* entering.c */
Handler handle_play, handle_join, handle_watch, handle_resume, handle_leave, handle_quit;
/* playing.c */
Handler handle_move, handle_state, handle_resign, handle_hint;
/* offers.c */
Handler handle_draw, handle_rematch, handle_decline;
/* talking.c */
Handler handle_hello, handle_ping, handle_say;
/* browsing.c */
Handler handle_list, handle_peek, handle_record;

#endif
