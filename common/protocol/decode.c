#include "common/protocol/decode.h"

#include <string.h>

#include "common/base/text.h"

#define WHOLE_MAX INT64_C(999999999999999)

static int64_t whole_or(const cJSON *item, int64_t max, int64_t otherwise)
{
    if (!json_is_whole(item) || item->valuedouble < 0 || item->valuedouble > (double)max)
        return otherwise;
    return (int64_t)item->valuedouble;
}

static int get_int(const cJSON *json, const char *key, int otherwise)
{
    return (int)whole_or(json_get(json, key), INT32_MAX, otherwise);
}

static Millis get_millis(const cJSON *json, const char *key)
{
    return whole_or(json_get(json, key), WHOLE_MAX, MILLIS_NEVER);
}

static int get_word(const cJSON *json, const char *key, const char *const *words, int otherwise)
{
    return vocabulary_find(words, json_get_text(json, key), otherwise);
}

static Side get_side(const cJSON *json, const char *key)
{
    return (Side)get_word(json, key, SIDE_WORDS, SIDE_NONE);
}

static const char *get_safe_text(Decoded *decoded, const char *key, size_t max)
{
    const char *text = json_get_text(decoded->json, key);
    char *safe = text_safe(text ? text : "", max);

    g_ptr_array_add(decoded->owned, safe);
    return safe;
}

/* Ids and tokens end up in file names and command lines, so nothing else passes. */
static bool get_code(const cJSON *json, const char *key, char *code, size_t size)
{
    const char *text = json_get_text(json, key);

    if (!text || !*text || strlen(text) >= size)
        return false;
    for (const char *at = text; *at; at++)
        if (!g_ascii_isalnum(*at) && *at != '-' && *at != '_')
            return false;
    g_strlcpy(code, text, size);
    return true;
}

static Cell read_cell(const cJSON *pair, const Rules *rules)
{
    if (!cJSON_IsArray(pair))
        return CELL_NONE;
    return rules_cell(rules, (int)whole_or(cJSON_GetArrayItem(pair, 0), BOARD_SIZE_MAX, 0),
                      (int)whole_or(cJSON_GetArrayItem(pair, 1), BOARD_SIZE_MAX, 0));
}

static void read_player(const cJSON *json, Player *player)
{
    const char *name = json_get_text(json, "name");
    g_autofree char *safe = text_safe(name ? name : "", NAME_LENGTH_MAX);

    player->seated = cJSON_IsObject(json);
    player->connected = cJSON_IsTrue(json_get(json, "connected"));
    /* A level that a later server adds is still a computer. */
    player->computer = (Level)get_word(json, "computer", LEVEL_WORDS,
                                       json_get_text(json, "computer") ? LEVEL_HARD : LEVEL_NONE);
    player->replaced_at = get_int(json, "replaced_at", -1);
    g_strlcpy(player->name, safe, sizeof player->name);
}

static bool read_summary(const cJSON *json, Summary *game)
{
    const cJSON *rules = json_get(json, "rules");
    const cJSON *clock = json_get(json, "clock");
    const int status = get_word(json, "status", STATUS_WORDS, -1);

    game->status = (Status)MAX(status, 0);
    game->rules =
        (Rules){get_int(rules, "rows", 0), get_int(rules, "cols", 0), get_int(rules, "k", 0),
                (Variant)get_word(rules, "variant", VARIANT_WORDS, VARIANT_MISERE + 1)};
    game->control = (TimeControl){get_int(clock, "base_ms", 0), get_int(clock, "increment_ms", 0)};
    game->ply = get_int(json, "ply", 0);
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        read_player(json_get(json_get(json, "players"), SIDE_WORDS[side]), &game->players[side]);
    return status >= 0 && get_code(json, "game", game->id, sizeof game->id) &&
           rules_valid(&game->rules) && game->ply <= rules_cell_count(&game->rules);
}

static bool read_result(const cJSON *json, const Rules *rules, Result *result)
{
    const cJSON *line = json_get(json, "line");

    result->reason = (Reason)get_word(json, "reason", REASON_WORDS, REASON_NONE);
    result->winner = get_side(json, "winner");
    for (const cJSON *pair = line ? line->child : NULL; pair; pair = pair->next) {
        const Cell cell = read_cell(pair, rules);
        if (cell == CELL_NONE || result->line.length == BOARD_SIZE_MAX)
            return false;
        result->line.cells[result->line.length++] = cell;
    }
    return true;
}

static bool read_board(const cJSON *board, const Rules *rules, uint8_t *marks)
{
    if (!cJSON_IsArray(board) || cJSON_GetArraySize(board) != rules->rows)
        return false;
    for (const cJSON *row = board->child; row; row = row->next) {
        const char *text = cJSON_GetStringValue(row);
        if (!text || strlen(text) != (size_t)rules->cols || text[strspn(text, "xo.")])
            return false;
        for (; *text; text++)
            *marks++ = *text == '.' ? SIDE_NONE : *text == 'x' ? SIDE_X : SIDE_O;
    }
    return true;
}

static bool read_state(const cJSON *json, State *state)
{
    const Rules *rules = &state->game.rules;
    const cJSON *offer = json_get(json, "offer");

    if (!read_summary(json, &state->game) || state->game.status == STATUS_WAITING)
        return false;
    state->event = (Event)get_word(json, "event", EVENT_WORDS, EVENT_LOOK);
    state->last = read_cell(json_get(json, "last"), rules);
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        state->clock_ms[side] = get_millis(json_get(json, "clock"), SIDE_WORDS[side]);
    state->timed = MAX(state->clock_ms[SIDE_X], state->clock_ms[SIDE_O]) != MILLIS_NEVER;
    state->clock_running = !cJSON_IsTrue(json_get(json, "clock_stopped"));
    state->deadline_ms = get_millis(json, "deadline_ms");
    state->offer.by = get_side(offer, "by");
    state->offer.kind = state->offer.by == SIDE_NONE
                            ? OFFER_NONE
                            : (OfferKind)get_word(offer, "kind", OFFER_WORDS, OFFER_NONE);
    return read_board(json_get(json, "board"), rules, state->marks) &&
           read_result(json_get(json, "result"), rules, &state->result);
}

bool decode_moves(const cJSON *moves, Board *board)
{
    if (!cJSON_IsArray(moves))
        return false;
    for (const cJSON *pair = moves->child; pair; pair = pair->next) {
        const Cell cell = read_cell(pair, &board->rules);
        if (!board_can_play(board, cell))
            return false;
        board_play(board, cell);
    }
    return true;
}

static bool read_record(const cJSON *json, Record *record)
{
    if (!read_summary(json, &record->game))
        return false;
    g_autoptr(Board) board = board_new(&record->game.rules);
    if (!decode_moves(json_get(json, "moves"), board))
        return false;
    record->game.ply = board->ply;
    memcpy(record->moves, board->moves, (size_t)board->ply * sizeof(Cell));
    return read_result(json_get(json, "result"), &record->game.rules, &record->result);
}

static bool read_waiting(const cJSON *json, Waiting *waiting)
{
    const char *address = json_get_text(json, "address");

    get_code(json, "room", waiting->room, sizeof waiting->room);
    waiting->fill_ms = get_millis(json, "fill_ms");
    waiting->invitation = cJSON_IsTrue(json_get(json, "invitation"));
    waiting->has_invite_address =
        address && address_parse(address, &waiting->invite_address.address);
    waiting->invite_address.tls = cJSON_IsTrue(json_get(json, "tls"));
    return get_code(json, "game", waiting->game, sizeof waiting->game);
}

static bool read_games(Decoded *decoded, GameList *list)
{
    const cJSON *games = json_get(decoded->json, "games");

    if (!cJSON_IsArray(games))
        return false;
    list->rows = g_new0(Summary, LIST_PAGE);
    g_ptr_array_add(decoded->owned, list->rows);
    if (json_get_text(decoded->json, "next"))
        list->next = get_safe_text(decoded, "next", TOKEN_SIZE - 1);
    for (const cJSON *row = games->child; row; row = row->next)
        if (list->count == LIST_PAGE || !read_summary(row, &list->rows[list->count++]))
            return false;
    return true;
}

static bool read_fields(Decoded *decoded, Message *message)
{
    const cJSON *json = decoded->json;

    switch (message->type) {
    case MESSAGE_WELCOME:
        return get_int(json, "protocol", 0) == PROTOCOL_VERSION;
    case MESSAGE_WAITING:
        return read_waiting(json, &message->waiting);
    case MESSAGE_STATE:
        return read_state(json, &message->state);
    case MESSAGE_RECORD:
        return read_record(json, &message->record);
    case MESSAGE_GAMES:
        return read_games(decoded, &message->games);
    case MESSAGE_CHAT:
        message->chat = (Chat){get_safe_text(decoded, "game", GAME_ID_SIZE), get_side(json, "seat"),
                               get_safe_text(decoded, "name", NAME_LENGTH_MAX),
                               get_safe_text(decoded, "text", CHAT_MAX)};
        return true;
    case MESSAGE_HINT:
        message->hint = (Spot){get_int(json, "row", 0), get_int(json, "col", 0)};
        return true;
    case MESSAGE_NOTICE:
        if (g_strcmp0(json_get_text(json, "code"), "paused") != 0)
            message->type = MESSAGE_UNKNOWN;
        return true;
    case MESSAGE_ERROR:
        message->error = (ErrorCode)get_word(json, "code", ERROR_WORDS, ERROR_UNKNOWN);
        return true;
    case MESSAGE_BYE:
        message->bye = (ByeReason)get_word(json, "reason", BYE_WORDS, BYE_UNKNOWN);
        return true;
    default:
        return true;
    }
}

bool decode_line(Decoded *decoded, const char *line, size_t length)
{
    Failure ignored = {.lang = LANG_ENGLISH};

    memset(decoded, 0, sizeof *decoded);
    decoded->owned = g_ptr_array_new_with_free_func(g_free);
    decoded->json = json_parse(line, length, &ignored);
    if (!json_get_text(decoded->json, "type"))
        return false;
    decoded->id = whole_or(json_get(decoded->json, "id"), WHOLE_MAX, 0);
    decoded->you = get_side(decoded->json, "you");
    get_code(decoded->json, "token", decoded->token, sizeof decoded->token);
    decoded->message.type =
        (MessageType)get_word(decoded->json, "type", MESSAGE_WORDS, MESSAGE_UNKNOWN);
    decoded->message.text = get_safe_text(decoded, "message", FAILURE_SIZE);
    return read_fields(decoded, &decoded->message);
}

void decode_clear(Decoded *decoded)
{
    g_clear_pointer(&decoded->json, cJSON_Delete);
    g_clear_pointer(&decoded->owned, g_ptr_array_unref);
}
