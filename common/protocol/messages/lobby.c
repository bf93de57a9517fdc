#include "common/protocol/messages/lobby.h"

#include "common/base/json_writer.h"

void waiting_encode(GString *out, const Waiting *waiting)
{
    char address[ADDRESS_TEXT_SIZE];

    json_write_word(out, "game", waiting->game);
    json_write_millis(out, "fill_ms", waiting->fill_ms);
    turn_encode(out, waiting->turn_ms);
    if (waiting->turn_ms > 0)
        json_write_millis(out, "deadline_ms", waiting->deadline_ms);
    if (*waiting->room)
        json_write_text(out, "room", waiting->room);
    if (waiting->invitation)
        json_write_value(out, "invitation", "true");
    json_write_flag(out, "rated", waiting->rated);
    if (*waiting->to)
        json_write_text(out, "to", waiting->to);
    if (*waiting->url)
        json_write_text(out, "url", waiting->url);
    if (*waiting->watch)
        json_write_word(out, "watch", waiting->watch);
    if (*waiting->watch_url)
        json_write_text(out, "watch_url", waiting->watch_url);
    if (!waiting->has_invite_address)
        return;
    json_write_text(out, "address", address_format(&waiting->invite_address.address, address));
    json_write_value(out, "tls", waiting->invite_address.tls ? "true" : "false");
}

bool waiting_decode(const Decoder *decoder, Waiting *waiting)
{
    const cJSON *json = decoder->json;
    const char *address = json_get_text(json, "address");

    decode_code(json, "room", waiting->room, sizeof waiting->room);
    decode_text(json, "url", waiting->url, sizeof waiting->url);
    decode_code(json, "watch", waiting->watch, sizeof waiting->watch);
    decode_text(json, "watch_url", waiting->watch_url, sizeof waiting->watch_url);
    decode_text(json, "to", waiting->to, sizeof waiting->to);
    waiting->rated = decode_switch(json, "rated");
    waiting->fill_ms = decode_millis(json, "fill_ms");
    waiting->turn_ms = decode_int(json, "turn_ms", 0);
    waiting->deadline_ms = decode_millis(json, "deadline_ms");
    waiting->invitation = cJSON_IsTrue(json_get(json, "invitation"));
    waiting->has_invite_address =
        address && address_parse(address, &waiting->invite_address.address);
    waiting->invite_address.tls = cJSON_IsTrue(json_get(json, "tls"));
    return decode_code(json, "game", waiting->game, sizeof waiting->game);
}

int own_seat_compare(const OwnSeat *first, const OwnSeat *second)
{
    const int lead = (second->your_turn - second->waits) - (first->your_turn - first->waits);

    return lead ? lead
                : (first->deadline_ms > second->deadline_ms) -
                      (first->deadline_ms < second->deadline_ms);
}

void your_turn_encode(GString *out, const YourTurn *turn)
{
    json_write_word(out, "game", turn->game);
    json_write_millis(out, "deadline_ms", turn->deadline_ms);
}

bool your_turn_decode(const Decoder *decoder, YourTurn *turn)
{
    turn->deadline_ms = decode_millis(decoder->json, "deadline_ms");
    return decode_code(decoder->json, "game", turn->game, sizeof turn->game);
}

static void put_seat(GString *out, const OwnSeat *seat)
{
    json_write_word(out, "you", SIDE_WORDS[seat->you]);
    json_write_bool(out, "your_turn", seat->your_turn);
    json_write_millis(out, "deadline_ms", seat->deadline_ms);
    if (seat->token)
        json_write_text(out, "token", seat->token);
}

void games_encode(GString *out, const GameList *list)
{
    json_write_value(out, "games", "[");
    for (int i = 0; i < list->count; i++) {
        json_write_value(out, NULL, "{");
        summary_encode(out, &list->rows[i]);
        json_write_flag(out, "watch_only", list->watch_only);
        if (list->seats)
            put_seat(out, &list->seats[i]);
        if (list->endings) {
            result_encode(out, &list->rows[i].rules, &list->endings[i].result);
            moment_encode(out, "ended", list->endings[i].ended);
        }
        json_close_object(out);
    }
    json_close_array(out);
    json_write_text(out, "next", list->next);
    if (list->unreadable > 0)
        json_write_integer(out, "unreadable", list->unreadable);
    if (list->pruned_until > 0)
        moment_encode(out, "pruned_until", list->pruned_until);
}

static bool read_row(const cJSON *json, const GameList *list)
{
    Summary *row = &list->rows[list->count];

    if (!summary_decode(json, row))
        return false;
    if (list->seats)
        list->seats[list->count] =
            (OwnSeat){decode_side(json, "you"), decode_switch(json, "your_turn"),
                      row->status == STATUS_WAITING, decode_millis(json, "deadline_ms"),
                      json_get_text(json, "token")};
    if (!list->endings)
        return true;
    list->endings[list->count] = (Ending){.ended = moment_decode(json, "ended")};
    return result_decode(json_get(json, "result"), &row->rules, &list->endings[list->count].result);
}

bool games_decode(const Decoder *decoder, GameList *list)
{
    const cJSON *games = json_get(decoder->json, "games");

    if (!cJSON_IsArray(games))
        return false;
    const int room = CLAMP(cJSON_GetArraySize(games), 1, MINE_MAX);
    list->rows = g_new0(Summary, (size_t)room);
    g_ptr_array_add(decoder->owned, list->rows);
    if (json_get(games->child, "your_turn")) {
        list->seats = g_new0(OwnSeat, (size_t)room);
        g_ptr_array_add(decoder->owned, list->seats);
    }
    if (json_get(games->child, "ended")) {
        list->endings = g_new0(Ending, (size_t)room);
        g_ptr_array_add(decoder->owned, list->endings);
    }
    list->unreadable = decode_int(decoder->json, "unreadable", 0);
    if (json_get_text(decoder->json, "pruned_until"))
        list->pruned_until = moment_decode(decoder->json, "pruned_until");
    if (json_get_text(decoder->json, "next"))
        list->next = decode_safe_text(decoder, "next", TOKEN_SIZE - 1);
    for (const cJSON *row = games->child; row && list->count < room; row = row->next)
        list->count += read_row(row, list);
    return true;
}
