#include "common/encode.h"

#include <time.h>

#include "common/writer.h"

/* Opens an object or, unless it is `present`, writes null. Returns `present`. */
WRITER_INLINE bool open_optional(GString *out, const char *key, bool present)
{
    writer_key(out, key);
    if (present)
        writer_literal(out, "{");
    else
        writer_literal(out, "null");
    return present;
}

static void close_object(GString *out)
{
    writer_literal(out, "}");
}

static void close_array(GString *out)
{
    writer_literal(out, "]");
}

WRITER_INLINE void put_millis(GString *out, const char *key, Millis value)
{
    if (value == MILLIS_NEVER)
        writer_word(out, key, NULL);
    else
        writer_integer(out, key, value);
}

static void put_moment(GString *out, const char *key, Millis moment)
{
    const time_t seconds = (time_t)(moment / 1000);
    struct tm parts;
    char text[sizeof "-2147483648-01-01T00:00:00Z"];
    const bool known = moment != MILLIS_NEVER && gmtime_r(&seconds, &parts) &&
                       strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", &parts) > 0;

    writer_text(out, key, known ? text : NULL);
}

static void put_cell(GString *out, const char *key, const Rules *rules, Cell cell)
{
    if (cell == CELL_NONE) {
        writer_word(out, key, NULL);
        return;
    }
    writer_put(out, key, "[");
    writer_integer(out, NULL, rules_row(rules, cell));
    writer_integer(out, NULL, rules_col(rules, cell));
    close_array(out);
}

void encode_cells(GString *out, const Rules *rules, const Cell *cells, int count)
{
    writer_literal(out, "[");
    for (int i = 0; i < count; i++)
        put_cell(out, NULL, rules, cells[i]);
    close_array(out);
}

static void put_player(GString *out, Side side, const Player *player)
{
    if (!open_optional(out, SIDE_WORDS[side], player->seated))
        return;
    writer_text(out, "name", player->name);
    writer_word(out, "computer", LEVEL_WORDS[player->computer]);
    writer_put(out, "connected", player->connected ? "true" : "false");
    if (player->replaced_at >= 0)
        writer_integer(out, "replaced_at", player->replaced_at);
    close_object(out);
}

static void put_summary(GString *out, const Summary *game)
{
    writer_word(out, "game", game->id);
    writer_word(out, "status", STATUS_WORDS[game->status]);
    writer_integer(out, "ply", game->ply);

    writer_put(out, "rules", "{");
    writer_integer(out, "rows", game->rules.rows);
    writer_integer(out, "cols", game->rules.cols);
    writer_integer(out, "k", game->rules.k);
    writer_word(out, "variant", VARIANT_WORDS[game->rules.variant]);
    close_object(out);

    writer_put(out, "players", "{");
    put_player(out, SIDE_X, &game->players[SIDE_X]);
    put_player(out, SIDE_O, &game->players[SIDE_O]);
    close_object(out);
}

static void put_control(GString *out, const TimeControl *control)
{
    if (!open_optional(out, "clock", control->base_ms > 0))
        return;
    writer_integer(out, "base_ms", control->base_ms);
    writer_integer(out, "increment_ms", control->increment_ms);
    close_object(out);
}

static void put_result(GString *out, const Rules *rules, const Result *result)
{
    if (!open_optional(out, "result", result->reason != REASON_NONE))
        return;
    writer_word(out, "winner", SIDE_WORDS[result->winner]);
    writer_word(out, "reason", REASON_WORDS[result->reason]);
    if (result->reason == REASON_LINE) {
        writer_key(out, "line");
        encode_cells(out, rules, result->line.cells, result->line.length);
    }
    close_object(out);
}

static void put_board(GString *out, const Rules *rules, const uint8_t *marks)
{
    const int cols = rules->cols;

    writer_put(out, "board", "[");
    for (int row = 0; row < rules->rows; row++) {
        char *at = writer_begin_value(out, NULL, (size_t)cols + 2);

        *at++ = '"';
        for (int col = 0; col < cols; col++)
            *at++ = "xo."[*marks++];
        *at++ = '"';
        writer_end(out, at);
    }
    close_array(out);
}

static void put_clock(GString *out, const State *state)
{
    if (!open_optional(out, "clock", state->timed))
        return;
    writer_integer(out, "x", state->clock_ms[SIDE_X]);
    writer_integer(out, "o", state->clock_ms[SIDE_O]);
    writer_integer(out, "increment_ms", state->game.control.increment_ms);
    close_object(out);
    if (state->game.status == STATUS_PLAYING && !state->clock_running)
        writer_put(out, "clock_stopped", "true");
}

static void put_state(GString *out, const State *state)
{
    const Summary *game = &state->game;

    writer_word(out, "event", EVENT_WORDS[state->event]);
    writer_word(out, "turn", SIDE_WORDS[summary_turn(game)]);
    put_summary(out, game);
    put_board(out, &game->rules, state->marks);
    put_cell(out, "last", &game->rules, state->last);
    put_clock(out, state);
    put_millis(out, "deadline_ms", state->deadline_ms);
    if (open_optional(out, "offer", state->offer.kind != OFFER_NONE)) {
        writer_word(out, "kind", OFFER_WORDS[state->offer.kind]);
        writer_word(out, "by", SIDE_WORDS[state->offer.by]);
        close_object(out);
    }
    put_result(out, &game->rules, &state->result);
}

static void put_waiting(GString *out, const Waiting *waiting)
{
    char address[ADDRESS_TEXT_SIZE];

    writer_word(out, "game", waiting->game);
    put_millis(out, "fill_ms", waiting->fill_ms);
    if (*waiting->room)
        writer_text(out, "room", waiting->room);
    if (waiting->invitation)
        writer_put(out, "invitation", "true");
    if (!waiting->has_venue)
        return;
    writer_text(out, "address", address_format(&waiting->venue.address, address));
    writer_put(out, "tls", waiting->venue.tls ? "true" : "false");
}

static void put_record(GString *out, const Record *record)
{
    put_summary(out, &record->game);
    put_control(out, &record->game.control);
    put_result(out, &record->game.rules, &record->result);
    writer_key(out, "moves");
    encode_cells(out, &record->game.rules, record->moves, record->game.ply);
    put_moment(out, "started", record->started);
    put_moment(out, "ended", record->ended);
}

static void put_games(GString *out, const GameList *list)
{
    writer_put(out, "games", "[");
    for (int i = 0; i < list->count; i++) {
        writer_put(out, NULL, "{");
        put_summary(out, &list->rows[i]);
        put_control(out, &list->rows[i].control);
        close_object(out);
    }
    close_array(out);
    writer_text(out, "next", list->next);
}

static void put_help(GString *out, const Help *help)
{
    writer_put(out, "requests", "[");
    for (int i = 0; i < help->count; i++) {
        writer_put(out, NULL, "{");
        writer_text(out, "type", help->rows[i].type);
        writer_text(out, "usage", help->rows[i].usage);
        writer_text(out, "summary", help->rows[i].summary);
        close_object(out);
    }
    close_array(out);
}

static void put_chat(GString *out, const Chat *chat)
{
    writer_word(out, "game", chat->game);
    writer_word(out, "seat", SIDE_WORDS[chat->seat]);
    writer_text(out, "name", chat->name);
    writer_text(out, "text", chat->text);
}

static void put_welcome(GString *out)
{
    writer_integer(out, "protocol", PROTOCOL_VERSION);
    writer_text(out, "server", "inarowd " PACKAGE_VERSION);
    writer_text(out, "hint", "type play, or help");
}

static void put_explained(GString *out, const char *key, const char *word, const char *sentence)
{
    writer_word(out, key, word);
    writer_text(out, "message", sentence);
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
        writer_integer(out, "row", message->hint.row);
        writer_integer(out, "col", message->hint.col);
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
    writer_literal(out, "{");
    writer_word(out, "type", MESSAGE_WORDS[type]);
    if (envelope->id)
        writer_put(out, "id", envelope->id);
    if (type == MESSAGE_STATE)
        writer_word(out, "you", SIDE_WORDS[envelope->you]);
    if (envelope->token)
        writer_word(out, "token", envelope->token);
    if (body->len > 0)
        writer_key(out, NULL);
    writer_raw(out, body->str, body->len);
    writer_literal(out, "}\n");
}
