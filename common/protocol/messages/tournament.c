#include "common/protocol/messages/tournament.h"

#include "common/base/json_writer.h"

/* Points come in quarters at the finest. */
static void put_points(GString *out, const char *key, double points)
{
    static const char *const fractions[] = {"", ".25", ".5", ".75"};
    const int64_t quarters = (int64_t)(points * 4);

    json_write_integer(out, key, quarters / 4);
    json_write_literal(out, fractions[quarters % 4]);
}

static void put_standing(GString *out, const Standing *row, int count)
{
    json_write_value(out, NULL, "{");
    json_write_integer(out, "rank", row->rank);
    json_write_text(out, "name", row->name);
    identity_encode(out, row->identity);
    put_points(out, "points", row->points);
    json_write_integer(out, "wins", row->wins);
    json_write_integer(out, "draws", row->draws);
    json_write_integer(out, "losses", row->losses);
    put_points(out, "tiebreak", row->tiebreak);
    json_write_bool(out, "withdrawn", row->withdrawn);
    json_write_flag(out, "connected", row->connected);
    if (row->against) {
        json_write_value(out, "against", "[");
        for (int i = 0; i < count; i++) {
            if (row->against[i] == NEVER_MET)
                json_write_word(out, NULL, NULL);
            else
                put_points(out, NULL, row->against[i] / 2.0);
        }
        json_close_array(out);
    }
    json_close_object(out);
}

static void put_boards(GString *out, const TournamentView *view)
{
    json_write_value(out, "boards", "[");
    for (const LiveBoard *board = view->boards; board < view->boards + view->board_count; board++) {
        json_write_value(out, NULL, "{");
        json_write_word(out, "game", board->game);
        json_write_text(out, "x", board->names[SIDE_X]);
        json_write_text(out, "o", board->names[SIDE_O]);
        json_write_flag(out, "x_account", board->identities[SIDE_X] != IDENTITY_GUEST);
        json_write_flag(out, "o_account", board->identities[SIDE_O] != IDENTITY_GUEST);
        encode_board(out, &view->rules, board->marks);
        encode_cell(out, "last", &view->rules, board->last);
        json_close_object(out);
    }
    json_close_array(out);
}

static void put_terms(GString *out, const TournamentView *view)
{
    json_write_word(out, "tournament", view->id);
    json_write_text(out, "title", view->title);
    json_write_word(out, "system", SYSTEM_WORDS[view->system]);
    json_write_word(out, "status", STAGE_WORDS[view->stage]);
    rules_encode(out, &view->rules);
    control_encode(out, &view->control);
    json_write_flag(out, "rated", view->rated);
    json_write_flag(out, "accounts_only", view->accounts_only);
    json_write_integer(out, "games", view->games);
    json_write_integer(out, "round", view->round);
    json_write_integer(out, "rounds", view->rounds);
    if (view->rounds_asked > 0)
        json_write_integer(out, "rounds_asked", view->rounds_asked);
    if (view->games_total > 0)
        json_write_integer(out, "games_total", view->games_total);
    json_write_integer(out, "games_done", view->games_done);
    json_write_integer(out, "records", view->records);
    json_write_millis(out, "start_ms", view->start_ms);
    json_write_millis(out, "end_ms", view->end_ms);
    json_write_integer(out, "entrants", view->entrants);
}

void tournament_encode(GString *out, const TournamentView *view)
{
    put_terms(out, view);
    if (*view->token)
        json_write_word(out, "token", view->token);
    if (*view->you)
        json_write_text(out, "name", view->you);
    if (*view->url)
        json_write_text(out, "url", view->url);
    json_write_value(out, "standings", "[");
    for (int i = 0; i < view->count; i++)
        put_standing(out, &view->standings[i], view->count);
    json_close_array(out);
    if (view->boards)
        put_boards(out, view);
}

static bool read_terms(const cJSON *json, TournamentView *view)
{
    *view = (TournamentView){
        .system = (System)decode_word(json, "system", SYSTEM_WORDS, SYSTEM_UNKNOWN),
        .stage = (Stage)decode_word(json, "status", STAGE_WORDS, STAGE_RUNNING),
        .rules = rules_decode(json),
        .control = control_decode(json),
        .rated = decode_switch(json, "rated"),
        .accounts_only = decode_switch(json, "accounts_only"),
        .games = decode_int(json, "games", 0),
        .round = decode_int(json, "round", 0),
        .rounds = decode_int(json, "rounds", 0),
        .rounds_asked = decode_int(json, "rounds_asked", 0),
        .games_total = decode_int(json, "games_total", 0),
        .games_done = decode_int(json, "games_done", 0),
        .records = decode_int(json, "records", 0),
        .start_ms = decode_millis(json, "start_ms"),
        .end_ms = decode_millis(json, "end_ms"),
        .entrants = decode_int(json, "entrants", 0),
    };
    decode_text(json, "title", view->title, sizeof view->title);
    return decode_code(json, "tournament", view->id, sizeof view->id) && rules_valid(&view->rules);
}

static double read_points(const cJSON *json, const char *key)
{
    const cJSON *item = json_get(json, key);

    return cJSON_IsNumber(item) ? CLAMP(item->valuedouble, 0, INT32_MAX) : 0;
}

bool tournament_decode(const Decoder *decoder, TournamentView *view)
{
    const cJSON *json = decoder->json;

    if (!read_terms(json, view))
        return false;
    decode_code(json, "token", view->token, sizeof view->token);
    decode_text(json, "name", view->you, sizeof view->you);
    decode_text(json, "url", view->url, sizeof view->url);
    view->standings = decode_room(decoder, "standings", sizeof(Standing));
    for (const cJSON *item = decode_first(json, "standings"); item; item = item->next) {
        Standing *row = &view->standings[view->count++];

        *row = (Standing){decode_int(item, "rank", 0),
                          "",
                          identity_decode(item),
                          read_points(item, "points"),
                          read_points(item, "tiebreak"),
                          decode_int(item, "wins", 0),
                          decode_int(item, "draws", 0),
                          decode_int(item, "losses", 0),
                          decode_switch(item, "withdrawn"),
                          decode_switch(item, "connected"),
                          NULL};
        decode_text(item, "name", row->name, sizeof row->name);
    }
    return true;
}

void tournaments_encode(GString *out, const TournamentList *list)
{
    json_write_value(out, "tournaments", "[");
    for (int i = 0; i < list->count; i++) {
        json_write_value(out, NULL, "{");
        put_terms(out, &list->rows[i]);
        json_close_object(out);
    }
    json_close_array(out);
}

bool tournaments_decode(const Decoder *decoder, TournamentList *list)
{
    *list = (TournamentList){decode_room(decoder, "tournaments", sizeof(TournamentView)), 0};
    for (const cJSON *item = decode_first(decoder->json, "tournaments"); item; item = item->next)
        list->count += read_terms(item, &list->rows[list->count]);
    return true;
}
