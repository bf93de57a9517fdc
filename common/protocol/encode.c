#include "common/protocol/encode.h"

#include <time.h>

#include "common/base/json_writer.h"

/* Opens an object or, unless it is `present`, writes null. Returns `present`. */
WRITER_INLINE bool open_optional(GString *out, const char *key, bool present)
{
    json_write_key(out, key);
    if (present)
        json_write_literal(out, "{");
    else
        json_write_literal(out, "null");
    return present;
}

static void close_object(GString *out)
{
    json_write_literal(out, "}");
}

static void close_array(GString *out)
{
    json_write_literal(out, "]");
}

WRITER_INLINE void put_millis(GString *out, const char *key, Millis value)
{
    if (value == MILLIS_NEVER)
        json_write_word(out, key, NULL);
    else
        json_write_integer(out, key, value);
}

static void put_moment(GString *out, const char *key, Millis moment)
{
    const time_t seconds = (time_t)(moment / 1000);
    struct tm parts;
    char text[sizeof "-2147483648-01-01T00:00:00Z"];
    const bool known = moment != MILLIS_NEVER && gmtime_r(&seconds, &parts) &&
                       strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", &parts) > 0;

    json_write_text(out, key, known ? text : NULL);
}

static void put_cell(GString *out, const char *key, const Rules *rules, Cell cell)
{
    if (cell == CELL_NONE) {
        json_write_word(out, key, NULL);
        return;
    }
    json_write_value(out, key, "[");
    json_write_integer(out, NULL, rules_row(rules, cell));
    json_write_integer(out, NULL, rules_col(rules, cell));
    close_array(out);
}

void encode_cells(GString *out, const Rules *rules, const Cell *cells, int count)
{
    json_write_literal(out, "[");
    for (int i = 0; i < count; i++)
        put_cell(out, NULL, rules, cells[i]);
    close_array(out);
}

static void put_player(GString *out, Side side, const Player *player)
{
    if (!open_optional(out, SIDE_WORDS[side], player->seated))
        return;
    json_write_text(out, "name", player->name);
    json_write_word(out, "computer", LEVEL_WORDS[player->computer]);
    json_write_value(out, "connected", player->connected ? "true" : "false");
    if (player->replaced_at >= 0)
        json_write_integer(out, "replaced_at", player->replaced_at);
    close_object(out);
}

static void put_summary(GString *out, const Summary *game)
{
    json_write_word(out, "game", game->id);
    json_write_word(out, "status", STATUS_WORDS[game->status]);
    json_write_integer(out, "ply", game->ply);

    json_write_value(out, "rules", "{");
    json_write_integer(out, "rows", game->rules.rows);
    json_write_integer(out, "cols", game->rules.cols);
    json_write_integer(out, "k", game->rules.k);
    json_write_word(out, "variant", VARIANT_WORDS[game->rules.variant]);
    close_object(out);

    json_write_value(out, "players", "{");
    put_player(out, SIDE_X, &game->players[SIDE_X]);
    put_player(out, SIDE_O, &game->players[SIDE_O]);
    close_object(out);
}

static void put_control(GString *out, const TimeControl *control)
{
    if (!open_optional(out, "clock", control->base_ms > 0))
        return;
    json_write_integer(out, "base_ms", control->base_ms);
    json_write_integer(out, "increment_ms", control->increment_ms);
    close_object(out);
}

static void put_result(GString *out, const Rules *rules, const Result *result)
{
    if (!open_optional(out, "result", result->reason != REASON_NONE))
        return;
    json_write_word(out, "winner", SIDE_WORDS[result->winner]);
    json_write_word(out, "reason", REASON_WORDS[result->reason]);
    if (result->reason == REASON_LINE) {
        json_write_key(out, "line");
        encode_cells(out, rules, result->line.cells, result->line.length);
    }
    close_object(out);
}

static void put_board(GString *out, const Rules *rules, const uint8_t *marks)
{
    const int cols = rules->cols;

    json_write_value(out, "board", "[");
    for (int row = 0; row < rules->rows; row++) {
        char *at = json_write_begin_value(out, NULL, (size_t)cols + 2);

        *at++ = '"';
        for (int col = 0; col < cols; col++)
            *at++ = "xo."[*marks++];
        *at++ = '"';
        json_write_end(out, at);
    }
    close_array(out);
}

static void put_clock(GString *out, const State *state)
{
    if (!open_optional(out, "clock", state->timed))
        return;
    json_write_integer(out, "x", state->clock_ms[SIDE_X]);
    json_write_integer(out, "o", state->clock_ms[SIDE_O]);
    json_write_integer(out, "increment_ms", state->game.control.increment_ms);
    close_object(out);
    if (state->game.status == STATUS_PLAYING && !state->clock_running)
        json_write_value(out, "clock_stopped", "true");
}

static void put_state(GString *out, const State *state)
{
    const Summary *game = &state->game;

    json_write_word(out, "event", EVENT_WORDS[state->event]);
    json_write_word(out, "turn", SIDE_WORDS[summary_turn(game)]);
    put_summary(out, game);
    put_board(out, &game->rules, state->marks);
    put_cell(out, "last", &game->rules, state->last);
    put_clock(out, state);
    put_millis(out, "deadline_ms", state->deadline_ms);
    if (open_optional(out, "offer", state->offer.kind != OFFER_NONE)) {
        json_write_word(out, "kind", OFFER_WORDS[state->offer.kind]);
        json_write_word(out, "by", SIDE_WORDS[state->offer.by]);
        close_object(out);
    }
    put_result(out, &game->rules, &state->result);
}

static void put_waiting(GString *out, const Waiting *waiting)
{
    char address[ADDRESS_TEXT_SIZE];

    json_write_word(out, "game", waiting->game);
    put_millis(out, "fill_ms", waiting->fill_ms);
    if (*waiting->room)
        json_write_text(out, "room", waiting->room);
    if (waiting->invitation)
        json_write_value(out, "invitation", "true");
    if (!waiting->has_invite_address)
        return;
    json_write_text(out, "address", address_format(&waiting->invite_address.address, address));
    json_write_value(out, "tls", waiting->invite_address.tls ? "true" : "false");
}

static void put_record(GString *out, const Record *record)
{
    put_summary(out, &record->game);
    put_control(out, &record->game.control);
    put_result(out, &record->game.rules, &record->result);
    json_write_key(out, "moves");
    encode_cells(out, &record->game.rules, record->moves, record->game.ply);
    put_moment(out, "started", record->started);
    put_moment(out, "ended", record->ended);
}

static void put_games(GString *out, const GameList *list)
{
    json_write_value(out, "games", "[");
    for (int i = 0; i < list->count; i++) {
        json_write_value(out, NULL, "{");
        put_summary(out, &list->rows[i]);
        put_control(out, &list->rows[i].control);
        close_object(out);
    }
    close_array(out);
    json_write_text(out, "next", list->next);
}

static void put_help(GString *out, const Help *help)
{
    json_write_value(out, "requests", "[");
    for (int i = 0; i < help->count; i++) {
        json_write_value(out, NULL, "{");
        json_write_text(out, "type", help->rows[i].type);
        json_write_text(out, "usage", help->rows[i].usage);
        json_write_text(out, "summary", help->rows[i].summary);
        close_object(out);
    }
    close_array(out);
}

static void put_chat(GString *out, const Chat *chat)
{
    json_write_word(out, "game", chat->game);
    json_write_word(out, "seat", SIDE_WORDS[chat->seat]);
    json_write_text(out, "name", chat->name);
    json_write_text(out, "text", chat->text);
}

static void put_welcome(GString *out)
{
    json_write_integer(out, "protocol", PROTOCOL_VERSION);
    json_write_text(out, "server", "inarowd " PACKAGE_VERSION);
    json_write_text(out, "hint", "type play, or help");
}

static void put_explained(GString *out, const char *key, const char *word, const char *sentence)
{
    json_write_word(out, key, word);
    json_write_text(out, "message", sentence);
}

static void put_fields(GString *out, const Message *message)
{
    switch (message->type) {
    case MESSAGE_WELCOME:
        put_welcome(out);
        break;
    case MESSAGE_WAITING:
        put_waiting(out, &message->waiting);
        break;
    case MESSAGE_STATE:
        put_state(out, &message->state);
        break;
    case MESSAGE_HELP:
        put_help(out, &message->help);
        break;
    case MESSAGE_RECORD:
        put_record(out, &message->record);
        break;
    case MESSAGE_GAMES:
        put_games(out, &message->games);
        break;
    case MESSAGE_CHAT:
        put_chat(out, &message->chat);
        break;
    case MESSAGE_HINT:
        json_write_integer(out, "row", message->hint.row);
        json_write_integer(out, "col", message->hint.col);
        break;
    case MESSAGE_NOTICE:
        put_explained(out, "code", "paused", message->text);
        break;
    case MESSAGE_ERROR:
        put_explained(out, "code", ERROR_WORDS[message->error], message->text);
        break;
    case MESSAGE_BYE:
        put_explained(out, "reason", BYE_WORDS[message->bye], message->text);
        break;
    case MESSAGE_OK:
    case MESSAGE_PONG:
    case MESSAGE_UNKNOWN:
        break;
    }
}

void encode_body(GString *body, const Message *message)
{
    put_fields(g_string_truncate(body, 0), message);
}

void encode_line(GString *out, MessageType type, const Envelope *envelope, const GString *body)
{
    json_write_literal(out, "{");
    json_write_word(out, "type", MESSAGE_WORDS[type]);
    if (envelope->id)
        json_write_value(out, "id", envelope->id);
    if (type == MESSAGE_STATE)
        json_write_word(out, "you", SIDE_WORDS[envelope->you]);
    if (envelope->token)
        json_write_word(out, "token", envelope->token);
    if (body->len > 0)
        json_write_key(out, NULL);
    json_write_raw(out, body->str, body->len);
    json_write_literal(out, "}\n");
}
