#include "common/encode.h"

#include <time.h>

#include "common/json.h"
#include "common/text.h"

static cJSON *add_object(cJSON *parent, const char *key)
{
    return json_add(parent, key, cJSON_CreateObject());
}

static cJSON *add_array(cJSON *parent, const char *key)
{
    return json_add(parent, key, cJSON_CreateArray());
}

/* Adds an object and returns it or, unless it is `present`, adds null and returns NULL. */
static cJSON *add_optional(cJSON *parent, const char *key, bool present)
{
    if (present)
        return add_object(parent, key);
    json_add_text(parent, key, NULL);
    return NULL;
}

static void add_millis(cJSON *parent, const char *key, Millis value)
{
    if (value == MILLIS_NEVER)
        json_add_text(parent, key, NULL);
    else
        json_add_integer(parent, key, value);
}

static void add_moment(cJSON *parent, const char *key, Millis moment)
{
    const time_t seconds = (time_t)(moment / 1000);
    struct tm parts;
    char text[sizeof "-2147483648-01-01T00:00:00Z"];

    if (moment != MILLIS_NEVER && gmtime_r(&seconds, &parts) &&
        strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", &parts) > 0)
        json_add(parent, key, cJSON_CreateString(text));
    else
        json_add_text(parent, key, NULL);
}

static void add_cell(cJSON *parent, const char *key, const Rules *rules, Cell cell)
{
    if (cell == CELL_NONE) {
        json_add_text(parent, key, NULL);
        return;
    }
    cJSON *pair = add_array(parent, key);
    json_add_integer(pair, NULL, rules_row(rules, cell));
    json_add_integer(pair, NULL, rules_col(rules, cell));
}

void encode_cells(GString *out, const Rules *rules, const Cell *cells, int count)
{
    char digits[TEXT_INTEGER_SIZE];

    g_string_append_c(out, '[');
    for (int i = 0; i < count; i++) {
        g_string_append(out, i > 0 ? ",[" : "[");
        g_string_append(out, text_from_integer(digits, rules_row(rules, cells[i])));
        g_string_append_c(out, ',');
        g_string_append(out, text_from_integer(digits, rules_col(rules, cells[i])));
        g_string_append_c(out, ']');
    }
    g_string_append_c(out, ']');
}

static void add_cells(cJSON *parent, const char *key, const Rules *rules, const Cell *cells,
                      int count)
{
    g_autoptr(GString) text = g_string_new(NULL);

    encode_cells(text, rules, cells, count);
    json_add(parent, key, cJSON_CreateRaw(text->str));
}

static void add_player(cJSON *players, Side side, const Player *player)
{
    cJSON *json = add_optional(players, SIDE_WORDS[side], player->seated);

    if (!json)
        return;
    json_add_text(json, "name", player->name);
    json_add_text(json, "computer", LEVEL_WORDS[player->computer]);
    json_add(json, "connected", cJSON_CreateBool(player->connected));
    if (player->replaced_at >= 0)
        json_add_integer(json, "replaced_at", player->replaced_at);
}

static void add_summary(cJSON *json, const Summary *game)
{
    json_add_text(json, "game", game->id);
    json_add_text(json, "status", STATUS_WORDS[game->status]);
    json_add_integer(json, "ply", game->ply);

    cJSON *rules = add_object(json, "rules");
    json_add_integer(rules, "rows", game->rules.rows);
    json_add_integer(rules, "cols", game->rules.cols);
    json_add_integer(rules, "k", game->rules.k);
    json_add_text(rules, "variant", VARIANT_WORDS[game->rules.variant]);

    cJSON *players = add_object(json, "players");
    add_player(players, SIDE_X, &game->players[SIDE_X]);
    add_player(players, SIDE_O, &game->players[SIDE_O]);
}

static void add_control(cJSON *json, const TimeControl *control)
{
    cJSON *clock = add_optional(json, "clock", control->base_ms > 0);

    if (!clock)
        return;
    json_add_integer(clock, "base_ms", control->base_ms);
    json_add_integer(clock, "increment_ms", control->increment_ms);
}

static void add_result(cJSON *json, const Rules *rules, const Result *result)
{
    cJSON *object = add_optional(json, "result", result->reason != REASON_NONE);

    if (!object)
        return;
    json_add_text(object, "winner", SIDE_WORDS[result->winner]);
    json_add_text(object, "reason", REASON_WORDS[result->reason]);
    if (result->reason == REASON_LINE)
        add_cells(object, "line", rules, result->line.cells, result->line.length);
}

static void add_board(cJSON *json, const Rules *rules, const uint8_t *marks)
{
    cJSON *board = add_array(json, "board");
    char text[SIZE_MOST + 1] = "";

    for (int row = 0; row < rules->rows; row++) {
        for (int col = 0; col < rules->cols; col++)
            text[col] = "xo."[*marks++];
        json_add(board, NULL, cJSON_CreateString(text));
    }
}

static void add_state(cJSON *json, const State *state)
{
    const Summary *game = &state->game;

    json_add_text(json, "event", EVENT_WORDS[state->event]);
    json_add_text(json, "turn", SIDE_WORDS[summary_turn(game)]);
    add_summary(json, game);
    add_board(json, &game->rules, state->marks);
    add_cell(json, "last", &game->rules, state->last);

    cJSON *clock = add_optional(json, "clock", state->timed);
    if (clock) {
        json_add_integer(clock, "x", state->clock_ms[SIDE_X]);
        json_add_integer(clock, "o", state->clock_ms[SIDE_O]);
        json_add_integer(clock, "increment_ms", game->control.increment_ms);
    }
    if (clock && game->status == STATUS_PLAYING && !state->clock_running)
        json_add(json, "clock_stopped", cJSON_CreateTrue());
    add_millis(json, "deadline_ms", state->deadline_ms);

    cJSON *offer = add_optional(json, "offer", state->offer.kind != OFFER_NONE);
    if (offer) {
        json_add_text(offer, "kind", OFFER_WORDS[state->offer.kind]);
        json_add_text(offer, "by", SIDE_WORDS[state->offer.by]);
    }
    add_result(json, &game->rules, &state->result);
}

static void add_waiting(cJSON *json, const Waiting *waiting)
{
    char address[ADDRESS_TEXT_SIZE];

    json_add_text(json, "game", waiting->game);
    add_millis(json, "fill_ms", waiting->fill_ms);
    if (waiting->invitation)
        json_add(json, "invitation", cJSON_CreateTrue());
    if (!waiting->has_venue)
        return;
    json_add(json, "address", cJSON_CreateString(address_format(&waiting->venue.address, address)));
    json_add(json, "tls", cJSON_CreateBool(waiting->venue.tls));
}

static void add_record(cJSON *json, const Record *record)
{
    add_summary(json, &record->game);
    add_control(json, &record->game.control);
    add_result(json, &record->game.rules, &record->result);
    add_cells(json, "moves", &record->game.rules, record->moves, record->game.ply);
    add_moment(json, "started", record->started);
    add_moment(json, "ended", record->ended);
}

static void add_games(cJSON *json, const GameList *list)
{
    cJSON *games = add_array(json, "games");

    for (int i = 0; i < list->count; i++) {
        cJSON *row = add_object(games, NULL);
        add_summary(row, &list->rows[i]);
        add_control(row, &list->rows[i].control);
    }
    json_add_text(json, "next", list->next);
}

static void add_help(cJSON *json, const Help *help)
{
    cJSON *requests = add_array(json, "requests");

    for (int i = 0; i < help->count; i++) {
        cJSON *row = add_object(requests, NULL);
        json_add_text(row, "type", help->rows[i].type);
        json_add_text(row, "usage", help->rows[i].usage);
        json_add_text(row, "summary", help->rows[i].summary);
    }
}

static void add_chat(cJSON *json, const Chat *chat)
{
    json_add_text(json, "game", chat->game);
    json_add_text(json, "seat", SIDE_WORDS[chat->seat]);
    json_add_text(json, "name", chat->name);
    json_add_text(json, "text", chat->text);
}

static void add_welcome(cJSON *json)
{
    json_add_integer(json, "protocol", PROTOCOL_VERSION);
    json_add_text(json, "server", "inarowd " PACKAGE_VERSION);
    json_add_text(json, "hint", "type play, or help");
}

static void add_explained(cJSON *json, const char *key, const char *word, const char *sentence)
{
    json_add_text(json, key, word);
    json_add_text(json, "message", sentence);
}

static void add_fields(cJSON *json, const Message *message)
{
    switch (message->type) {
    case MESSAGE_WELCOME:
        add_welcome(json);
        break;
    case MESSAGE_WAITING:
        add_waiting(json, &message->waiting);
        break;
    case MESSAGE_STATE:
        add_state(json, &message->state);
        break;
    case MESSAGE_HELP:
        add_help(json, &message->help);
        break;
    case MESSAGE_RECORD:
        add_record(json, &message->record);
        break;
    case MESSAGE_GAMES:
        add_games(json, &message->games);
        break;
    case MESSAGE_CHAT:
        add_chat(json, &message->chat);
        break;
    case MESSAGE_HINT:
        json_add_integer(json, "row", message->hint.row);
        json_add_integer(json, "col", message->hint.col);
        break;
    case MESSAGE_NOTICE:
        add_explained(json, "code", "paused", message->text);
        break;
    case MESSAGE_ERROR:
        add_explained(json, "code", ERROR_WORDS[message->error], message->text);
        break;
    case MESSAGE_BYE:
        add_explained(json, "reason", BYE_WORDS[message->bye], message->text);
        break;
    case MESSAGE_OK:
    case MESSAGE_PONG:
    case MESSAGE_UNKNOWN:
        break;
    }
}

void encode_body(GString *body, const Message *message)
{
    g_autoptr(cJSON) json = cJSON_CreateObject();

    add_fields(json, message);
    g_string_truncate(body, 0);
    json_print(body, json);
}

/* The word is the server's own, and needs no escaping. */
static void append_word(GString *out, const char *before, const char *word)
{
    g_string_append(out, before);
    if (!word) {
        g_string_append(out, "null");
        return;
    }
    g_string_append_c(out, '"');
    g_string_append(out, word);
    g_string_append_c(out, '"');
}

void encode_line(GString *out, MessageType type, const Envelope *envelope, const GString *body)
{
    append_word(out, "{\"type\":", MESSAGE_WORDS[type]);
    if (envelope->id) {
        g_string_append(out, ",\"id\":");
        g_string_append(out, envelope->id);
    }
    if (type == MESSAGE_STATE)
        append_word(out, ",\"you\":", SIDE_WORDS[envelope->you]);
    if (envelope->token)
        append_word(out, ",\"token\":", envelope->token);
    if (body->len > sizeof "{}" - 1)
        g_string_append_c(out, ',');
    g_string_append_len(out, body->str + 1, (gssize)body->len - 1);
    g_string_append_c(out, '\n');
}
