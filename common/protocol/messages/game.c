#include "common/protocol/messages/game.h"

#include <string.h>
#include <time.h>

#include "common/base/json_writer.h"

void moment_encode(GString *out, const char *key, Millis moment)
{
    const time_t seconds = (time_t)(moment / 1000);
    struct tm parts;
    char text[sizeof "-2147483648-01-01T00:00:00Z"];
    const bool known = moment != MILLIS_NEVER && gmtime_r(&seconds, &parts) &&
                       strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", &parts) > 0;

    json_write_text(out, key, known ? text : NULL);
}

Millis moment_decode(const cJSON *json, const char *key)
{
    const char *text = json_get_text(json, key);
    g_autoptr(GDateTime) moment = text ? g_date_time_new_from_iso8601(text, NULL) : NULL;

    return moment ? g_date_time_to_unix(moment) * 1000 : MILLIS_NEVER;
}

void encode_words(GString *out, const char *key, const char *const *words, unsigned set)
{
    json_write_value(out, key, "[");
    for (; set != 0; set >>= 1, words++)
        if (set & 1)
            json_write_word(out, NULL, *words);
    json_close_array(out);
}

void rules_encode(GString *out, const Rules *rules)
{
    json_write_value(out, "rules", "{");
    json_write_integer(out, "rows", rules->rows);
    json_write_integer(out, "cols", rules->cols);
    json_write_integer(out, "k", rules->k);
    json_write_word(out, "variant", VARIANT_WORDS[rules->variant]);
    if (rules->opening != OPENING_FREE)
        json_write_word(out, "opening", OPENING_WORDS[rules->opening]);
    json_close_object(out);
}

Rules rules_decode(const cJSON *json)
{
    const cJSON *rules = json_get(json, "rules");

    return (Rules){
        decode_int(rules, "rows", 0), decode_int(rules, "cols", 0), decode_int(rules, "k", 0),
        (Variant)decode_word(rules, "variant", VARIANT_WORDS, VARIANT_UNKNOWN),
        (Opening)decode_word(rules, "opening", OPENING_WORDS,
                             json_get_text(rules, "opening") ? OPENING_UNKNOWN : OPENING_FREE)};
}

TimeControl control_decode(const cJSON *json)
{
    const cJSON *clock = json_get(json, "clock");

    return (TimeControl){decode_int(clock, "base_ms", 0), decode_int(clock, "increment_ms", 0),
                         decode_int(json, "turn_ms", 0)};
}

void identity_encode(GString *out, Identity identity)
{
    json_write_flag(out, "account", identity != IDENTITY_GUEST);
    json_write_flag(out, "bot", identity == IDENTITY_BOT);
}

Identity identity_decode(const cJSON *json)
{
    return decode_switch(json, "bot")       ? IDENTITY_BOT
           : decode_switch(json, "account") ? IDENTITY_ACCOUNT
                                            : IDENTITY_GUEST;
}

static void put_player(GString *out, Side side, const Player *player)
{
    if (!json_write_optional(out, SIDE_WORDS[side], player->seated))
        return;
    json_write_text(out, "name", player->name);
    json_write_word(out, "computer", LEVEL_WORDS[player->computer]);
    json_write_value(out, "connected", player->connected ? "true" : "false");
    if (player->replaced_at >= 0)
        json_write_integer(out, "replaced_at", player->replaced_at);
    identity_encode(out, player->identity);
    json_write_flag(out, "opening_by_computer", player->helped);
    if (player->rating > 0) {
        json_write_integer(out, "rating", player->rating);
        json_write_bool(out, "provisional", player->provisional);
    }
    json_close_object(out);
}

static void read_player(const cJSON *json, Player *player)
{
    const char *name = json_get_text(json, "name");
    g_autofree char *safe = text_safe(name ? name : "", NAME_LENGTH_MAX);

    player->seated = cJSON_IsObject(json);
    player->connected = cJSON_IsTrue(json_get(json, "connected"));
    /* A level that a later server adds is still a computer. */
    player->computer = (Level)decode_word(
        json, "computer", LEVEL_WORDS, json_get_text(json, "computer") ? LEVEL_HARD : LEVEL_NONE);
    player->replaced_at = decode_int(json, "replaced_at", -1);
    player->identity = identity_decode(json);
    player->helped = decode_switch(json, "opening_by_computer");
    player->rating = decode_int(json, "rating", 0);
    player->provisional = decode_switch(json, "provisional");
    g_strlcpy(player->name, safe, sizeof player->name);
}

static void put_summary(GString *out, const Summary *game)
{
    json_write_word(out, "game", game->id);
    json_write_word(out, "status", STATUS_WORDS[game->status]);
    json_write_integer(out, "ply", game->ply);
    json_write_integer(out, "seq", game->seq);

    rules_encode(out, &game->rules);
    json_write_flag(out, "rated", game->rated);
    json_write_flag(out, "unsettled", game->unsettled);
    if (*game->tournament)
        json_write_word(out, "tournament", game->tournament);
    json_write_value(out, "players", "{");
    put_player(out, SIDE_X, &game->players[SIDE_X]);
    put_player(out, SIDE_O, &game->players[SIDE_O]);
    json_close_object(out);
}

void turn_encode(GString *out, int32_t turn_ms)
{
    if (turn_ms > 0)
        json_write_integer(out, "turn_ms", turn_ms);
}

void control_encode(GString *out, const TimeControl *control)
{
    turn_encode(out, control->turn_ms);
    if (!json_write_optional(out, "clock", control->base_ms > 0))
        return;
    json_write_integer(out, "base_ms", control->base_ms);
    json_write_integer(out, "increment_ms", control->increment_ms);
    json_close_object(out);
}

void summary_encode(GString *out, const Summary *game)
{
    put_summary(out, game);
    control_encode(out, &game->control);
}

bool summary_decode(const cJSON *json, Summary *game)
{
    const int status = decode_word(json, "status", STATUS_WORDS, -1);

    game->status = (Status)MAX(status, 0);
    game->rules = rules_decode(json);
    game->control = control_decode(json);
    game->rated = decode_switch(json, "rated");
    game->unsettled = decode_switch(json, "unsettled");
    if (!decode_code(json, "tournament", game->tournament, sizeof game->tournament))
        *game->tournament = '\0';
    game->ply = decode_int(json, "ply", 0);
    game->seq = decode_int(json, "seq", game->ply);
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        read_player(json_get(json_get(json, "players"), SIDE_WORDS[side]), &game->players[side]);
    return status >= 0 && decode_code(json, "game", game->id, sizeof game->id) &&
           rules_have_valid_size(&game->rules) && game->ply <= PLIES_MAX;
}

void result_encode(GString *out, const Rules *rules, const Result *result)
{
    if (!json_write_optional(out, "result", result->reason != REASON_NONE))
        return;
    json_write_word(out, "winner", SIDE_WORDS[result->winner]);
    json_write_word(out, "reason", REASON_WORDS[result->reason]);
    if (result->reason == REASON_LINE) {
        json_write_key(out, "line");
        encode_cells(out, rules, result->line.cells, result->line.length);
    }
    if (result->reason == REASON_RESIGN && result->forfeit != FORFEIT_NONE)
        json_write_word(out, "forfeit", FORFEIT_WORDS[result->forfeit]);
    if (result->changes_ratings) {
        json_write_value(out, "rating_change", "{");
        for (Side side = SIDE_X; side <= SIDE_O; side++)
            json_write_integer(out, SIDE_WORDS[side], result->rating_change[side]);
        json_close_object(out);
    }
    json_close_object(out);
}

bool result_decode(const cJSON *json, const Rules *rules, Result *result)
{
    const cJSON *line = json_get(json, "line");

    result->reason = (Reason)decode_word(json, "reason", REASON_WORDS, REASON_NONE);
    result->winner = decode_side(json, "winner");
    result->forfeit = (Forfeit)decode_word(json, "forfeit", FORFEIT_WORDS, FORFEIT_NONE);
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        const cJSON *change = json_get(json_get(json, "rating_change"), SIDE_WORDS[side]);
        result->changes_ratings = cJSON_IsNumber(change);
        result->rating_change[side] =
            result->changes_ratings ? CLAMP(change->valueint, INT16_MIN, INT16_MAX) : 0;
    }
    for (const cJSON *pair = line ? line->child : NULL; pair; pair = pair->next) {
        const Cell cell = decode_cell(pair, rules);
        if (cell == CELL_NONE || result->line.length == BOARD_SIZE_MAX)
            return false;
        result->line.cells[result->line.length++] = cell;
    }
    return true;
}

static void put_clock(GString *out, const State *state)
{
    turn_encode(out, state->game.control.turn_ms);
    if (!json_write_optional(out, "clock", state->timed))
        return;
    json_write_integer(out, "x", state->clock_ms[SIDE_X]);
    json_write_integer(out, "o", state->clock_ms[SIDE_O]);
    json_write_integer(out, "increment_ms", state->game.control.increment_ms);
    json_close_object(out);
    if (state->game.status == STATUS_PLAYING && !state->clock_running)
        json_write_value(out, "clock_stopped", "true");
}

static void put_due(GString *out, const State *state)
{
    const Due due = state->due;

    if (due.kind == STEP_FREE)
        return;
    json_write_word(out, "stone", SIDE_WORDS[state->stone]);
    json_write_value(out, "opening", "{");
    json_write_word(out, "step", STEP_WORDS[due.kind]);
    if (due.kind == STEP_PLACE || due.kind == STEP_PROPOSE)
        json_write_integer(out, "left", due.left);
    if (due.zone.kind != ZONE_ANYWHERE)
        json_write_integer(out, due.zone.kind == ZONE_WITHIN ? "within" : "outside",
                           due.zone.distance);
    if (due.kind == STEP_CHOOSE)
        encode_words(out, "choices", TAKE_WORDS, due.choices);
    if (due.count > 0)
        json_write_integer(out, due.kind == STEP_DECLARE ? "most" : "count", due.count);
    if (due.kind == STEP_PROPOSE || due.kind == STEP_PICK)
        encode_proposals(out, "cells", &state->game.rules, &due.proposed);
    json_close_object(out);
}

static Zone read_zone(const cJSON *json)
{
    if (json_get(json, "within"))
        return (Zone){ZONE_WITHIN, decode_int(json, "within", 0)};
    return (Zone){json_get(json, "outside") ? ZONE_OUTSIDE : ZONE_ANYWHERE,
                  decode_int(json, "outside", 0)};
}

static Due read_due(const cJSON *json, const Rules *rules)
{
    if (!cJSON_IsObject(json))
        return NOTHING_DUE;
    return (Due){(StepKind)decode_word(json, "step", STEP_WORDS, STEP_UNKNOWN),
                 (int)decode_whole(json_get(json, "left"), CELLS_MAX, 0),
                 decode_words(json, "choices", TAKE_WORDS),
                 read_zone(json),
                 (int)decode_whole(json_get(json, json_get(json, "most") ? "most" : "count"),
                                   PROPOSALS_MAX, 0),
                 decode_proposals(json_get(json, "cells"), rules)};
}

static void read_forbidden(const cJSON *json, State *state)
{
    state->forbidden_count = cJSON_IsArray(json) ? 0 : -1;
    for (const cJSON *pair = cJSON_IsArray(json) ? json->child : NULL; pair; pair = pair->next) {
        const Cell cell = decode_cell(pair, &state->game.rules);
        if (cell != CELL_NONE && state->forbidden_count < CELLS_MAX)
            state->forbidden[state->forbidden_count++] = cell;
    }
}

static void put_puzzle(GString *out, const PuzzleView *puzzle)
{
    if (puzzle->number == 0)
        return;
    json_write_value(out, "puzzle", "{");
    json_write_integer(out, "number", puzzle->number);
    json_write_integer(out, "difficulty", puzzle->difficulty);
    json_write_word(out, "kind", WIN_WORDS[puzzle->goal.kind]);
    json_write_integer(out, "moves", puzzle->goal.moves);
    json_write_integer(out, "moves_left", puzzle->moves_left);
    json_write_integer(out, "skill", puzzle->skill);
    json_close_object(out);
}

static PuzzleView read_puzzle(const cJSON *json)
{
    return (PuzzleView){decode_int(json, "number", 0),
                        decode_int(json, "difficulty", 1),
                        {(WinKind)decode_word(json, "kind", WIN_WORDS, WIN_BY_THREES),
                         decode_int(json, "moves", 0)},
                        decode_int(json, "moves_left", 0),
                        (int)decode_whole(json_get(json, "skill"), SKILL_MAX, 1)};
}

void state_encode(GString *out, const State *state)
{
    const Summary *game = &state->game;

    json_write_word(out, "event", EVENT_WORDS[state->event]);
    json_write_word(out, "turn", SIDE_WORDS[state->turn]);
    put_summary(out, game);
    encode_board(out, &game->rules, state->marks);
    encode_cell(out, "last", &game->rules, state->last);
    put_clock(out, state);
    json_write_millis(out, "deadline_ms", state->deadline_ms);
    if (json_write_optional(out, "offer", state->offer.kind != OFFER_NONE)) {
        json_write_word(out, "kind", OFFER_WORDS[state->offer.kind]);
        json_write_word(out, "by", SIDE_WORDS[state->offer.by]);
        if (state->offer.setup > 0)
            json_write_integer(out, "setup", state->offer.setup);
        json_close_object(out);
    }
    result_encode(out, &game->rules, &state->result);
    put_due(out, state);
    json_write_flag(out, "from_setup", state->from_setup);
    put_puzzle(out, &state->puzzle);
    if (state->forbidden_count >= 0) {
        json_write_key(out, "forbidden");
        encode_cells(out, &game->rules, state->forbidden, state->forbidden_count);
    }
}

static Offer read_offer(const cJSON *json)
{
    const Side by = decode_side(json, "by");

    return by == SIDE_NONE
               ? NO_OFFER
               : (Offer){(OfferKind)decode_word(json, "kind", OFFER_WORDS, OFFER_UNKNOWN), by,
                         decode_int(json, "setup", 0)};
}

bool state_decode(const Decoder *decoder, State *state)
{
    const cJSON *json = decoder->json;
    const Rules *rules = &state->game.rules;

    if (!summary_decode(json, &state->game) || state->game.status == STATUS_WAITING)
        return false;
    state->event = (Event)decode_word(json, "event", EVENT_WORDS, EVENT_LOOK);
    state->last = decode_cell(json_get(json, "last"), rules);
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        state->clock_ms[side] = decode_millis(json_get(json, "clock"), SIDE_WORDS[side]);
    state->timed = MAX(state->clock_ms[SIDE_X], state->clock_ms[SIDE_O]) != MILLIS_NEVER;
    state->clock_running = !cJSON_IsTrue(json_get(json, "clock_stopped"));
    state->deadline_ms = decode_millis(json, "deadline_ms");
    state->from_setup = decode_switch(json, "from_setup");
    state->puzzle = read_puzzle(json_get(json, "puzzle"));
    state->offer = read_offer(json_get(json, "offer"));

    state->turn = state->game.status == STATUS_PLAYING ? decode_side(json, "turn") : SIDE_NONE;
    state->due = read_due(json_get(json, "opening"), rules);
    state->stone =
        (Side)decode_word(json, "stone", SIDE_WORDS, state->turn == SIDE_O ? SIDE_O : SIDE_X);
    if (decode_side(json, "you") != SIDE_NONE)
        state->actions[decode_side(json, "you")] =
            (ActionSet)decode_words(json, "actions", ACTION_WORDS);
    read_forbidden(json_get(json, "forbidden"), state);
    return decode_board(json_get(json, "board"), rules, state->marks) &&
           result_decode(json_get(json, "result"), rules, &state->result) &&
           (state->last == CELL_NONE || state->marks[state->last] != SIDE_NONE) &&
           (state->turn == SIDE_NONE) == (state->game.status == STATUS_OVER);
}

void record_set_board(Record *record, const Board *board)
{
    record->game.ply = board->ply;
    record->first = board->first;
    record->has_position = board->has_position;
    memcpy(record->moves, board->moves, (size_t)board->ply * sizeof(Cell));
    memcpy(record->position, board->marks, (size_t)rules_cell_count(&board->rules));
    for (int ply = 0; ply < board->ply; ply++)
        if (board->moves[ply] != CELL_PASS)
            record->position[board->moves[ply]] = SIDE_NONE;
}

Board *record_board(const Record *record, int ply)
{
    Board *board = board_new_free(&record->game.rules);

    for (Cell cell = 0; record->has_position && cell < rules_cell_count(&board->rules); cell++)
        if (record->position[cell] != SIDE_NONE)
            board_give_stone(board, cell, record->position[cell]);
    if (record->has_position)
        board_give_turn(board, record->first);
    while (board->ply < ply)
        board_play(board, record->moves[board->ply]);
    return board;
}

static void put_times(GString *out, const Record *record)
{
    json_write_value(out, "times_ms", record->has_times ? "[" : "null");
    if (!record->has_times)
        return;
    for (int ply = 0; ply < record->game.ply; ply++)
        json_write_integer(out, NULL, record->times_ms[ply]);
    json_close_array(out);
}

static void read_times(const cJSON *json, Record *record)
{
    int ply = 0;

    record->has_times = cJSON_IsArray(json) && cJSON_GetArraySize(json) == record->game.ply;
    for (const cJSON *time = record->has_times ? json->child : NULL; time; time = time->next)
        record->times_ms[ply++] = (int32_t)decode_whole(time, INT32_MAX, 0);
}

void record_encode(GString *out, const Record *record)
{
    summary_encode(out, &record->game);
    result_encode(out, &record->game.rules, &record->result);
    if (record->has_position) {
        json_write_key(out, "position");
        encode_position(out, &record->game.rules, record->position, record->first);
    }
    if (record->opener != SIDE_NONE)
        json_write_word(out, "opener", SIDE_WORDS[record->opener]);
    if (record->proposed.count > 0)
        encode_proposals(out, "proposed", &record->game.rules, &record->proposed);
    json_write_key(out, "moves");
    encode_cells(out, &record->game.rules, record->moves, record->game.ply);
    json_write_integer(out, "setup", record->setup);
    put_times(out, record);
    if (record->file)
        json_write_text(out, "text", record->file);
    moment_encode(out, "started", record->started);
    moment_encode(out, "ended", record->ended);
}

static const char *find_fault_in_summary(const cJSON *json, Summary *game)
{
    if (summary_decode(json, game))
        return NULL;
    if (decode_word(json, "status", STATUS_WORDS, -1) < 0)
        return "status";
    return !rules_have_valid_size(&game->rules) ? "rules" : game->ply > PLIES_MAX ? "ply" : "game";
}

const char *record_read(const cJSON *json, Record *record)
{
    const Rules *rules = &record->game.rules;
    const char *fault = find_fault_in_summary(json, &record->game);
    const cJSON *position = json_get(json, "position");

    if (fault)
        return fault;
    g_autoptr(Board) board = board_new_free(rules);
    if (position && !cJSON_IsNull(position) &&
        (rules->opening != OPENING_FREE || !decode_position(position, board)))
        return "position";
    if (!decode_moves(json_get(json, "moves"), board))
        return "moves";
    record_set_board(record, board);
    const int setup = decode_int(json, "setup", 0);
    record->setup = MIN(setup, board->ply);
    record->opener = decode_side(json, "opener");
    record->proposed = decode_proposals(json_get(json, "proposed"), rules);
    record->started = moment_decode(json, "started");
    record->ended = moment_decode(json, "ended");
    read_times(json_get(json, "times_ms"), record);
    return result_decode(json_get(json, "result"), rules, &record->result) ? NULL : "result";
}

bool record_decode(const Decoder *decoder, Record *record)
{
    return !record_read(decoder->json, record);
}

void hint_encode(GString *out, const Hint *hint)
{
    json_write_integer(out, "row", hint->spot.row);
    json_write_integer(out, "col", hint->spot.col);
}

bool hint_decode(const Decoder *decoder, Hint *hint)
{
    hint->spot = (Spot){decode_int(decoder->json, "row", 0), decode_int(decoder->json, "col", 0)};
    return true;
}

void chat_encode(GString *out, const Chat *chat)
{
    json_write_word(out, "game", chat->game);
    json_write_word(out, "seat", SIDE_WORDS[chat->seat]);
    json_write_text(out, "name", chat->name);
    json_write_text(out, "text", chat->text);
    identity_encode(out, chat->identity);
    json_write_integer(out, "number", chat->number);
}

bool chat_decode(const Decoder *decoder, Chat *chat)
{
    *chat = (Chat){decode_safe_text(decoder, "game", GAME_ID_SIZE),
                   decode_side(decoder->json, "seat"),
                   decode_safe_text(decoder, "name", NAME_LENGTH_MAX),
                   decode_safe_text(decoder, "text", CHAT_MAX),
                   identity_decode(decoder->json),
                   decode_whole(json_get(decoder->json, "number"), WHOLE_MAX, 0)};
    return true;
}
