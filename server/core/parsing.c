#include "server/core/parsing.h"

#include <string.h>

#include "server/core/game.h"
#include "server/core/requests.h"

static bool find_kind(Call *call, const char *word, bool typed)
{
    const Peer *peer = call->peer;

    call->kind = requests_find(word, typed);
    if (call->kind)
        return true;
    if (typed && peer->game && game_is_playing(peer->game) && game_turn(peer->game) == peer->side)
        fail_with(&call->failure, ERROR_UNKNOWN_TYPE,
                  "\"%s\" is neither a move, such as 2 3, nor a request; help lists them",
                  failure_quote(word).text);
    else
        fail_with(&call->failure, ERROR_UNKNOWN_TYPE, "there is no request \"%s\"; help lists them",
                  failure_quote(word).text);
    return false;
}

static bool read_fields(Call *call)
{
    return request_read(call->json, call->kind->fields, call->kind->required, &call->request,
                        &call->failure);
}

bool parsing_json(Call *call, const char *line, size_t length)
{
    call->json = json_parse(line, length, &call->failure);
    call->id_text = g_string_new(NULL);
    if (!call->json || !request_read_id(call->json, call->id_text, &call->failure))
        return false;
    call->id = call->id_text->len > 0 ? call->id_text->str : NULL;

    const char *type = request_read_type(call->json, &call->failure);
    return type && find_kind(call, type, false) && read_fields(call);
}

/* Outside a running game, 1 and 0 mean what they do in the client's menu. */
static void read_menu_digit(TypedLine *typed)
{
    const char *command = strcmp(typed->words, "1") == 0   ? "play"
                          : strcmp(typed->words, "0") == 0 ? "quit"
                                                           : NULL;

    if (!command || strcmp(typed->word, "move") != 0)
        return;
    typed_clear(typed);
    typed_split(typed, command, strlen(command));
}

bool parsing_typed(Call *call, const char *line, size_t length)
{
    const Game *game = call->peer->game;
    g_auto(TypedLine) typed = {0};

    if (!g_utf8_validate_len(line, length, NULL))
        return fail_with(&call->failure, ERROR_BAD_REQUEST,
                         "the line is not valid UTF-8, or holds a NUL byte");
    typed_split(&typed, line, length);
    if (!game || !game_is_playing(game))
        read_menu_digit(&typed);
    if (!find_kind(call, typed.word, true))
        return false;
    if (call->kind->required && !*typed.rest)
        return fail_with(&call->failure, ERROR_BAD_REQUEST, "that is typed as: %s",
                         call->kind->usage);
    typed.single_digits = !game || rules_single_digits(&game->stored.board->rules);
    typed.fields = call->kind->fields;
    call->json = cJSON_CreateObject();
    return call->kind->syntax(&typed, call->json, &call->failure) && read_fields(call);
}
