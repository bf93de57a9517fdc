#include "client/base/play_request.h"

#include <string.h>

#include "common/protocol/cells.h"
#include "common/protocol/typed.h"

bool play_request_read(PlayRequest *play, const char *words, Failure *failure)
{
    g_autofree char *line = g_strconcat("play ", words, NULL);
    g_auto(TypedLine) typed = {0};

    typed_split(&typed, line, strlen(line));
    play->fields = cJSON_CreateObject();
    return typed_play(&typed, play->fields, failure) &&
           request_read(request_find("play", false), play->fields, &play->request, failure);
}

void play_request_clear(PlayRequest *play)
{
    g_clear_pointer(&play->fields, cJSON_Delete);
}

static void replace(PlayRequest *play, const char *key, const char *word)
{
    cJSON_DeleteItemFromObjectCaseSensitive(play->fields, key);
    cJSON_AddStringToObject(play->fields, key, word);
}

void play_request_set_opponent(PlayRequest *play, Opponent opponent)
{
    /* The computer neither needs days for a move, nor steps in for someone who has them. */
    if (opponent == OPPONENT_COMPUTER) {
        play->request.control.turn_ms = 0;
        cJSON_DeleteItemFromObjectCaseSensitive(play->fields, "turn_ms");
    }
    if (opponent == OPPONENT_ANY && play->request.control.turn_ms)
        opponent = OPPONENT_HUMAN;
    play->request.opponent = opponent;
    replace(play, "opponent", OPPONENT_WORDS[opponent]);
}

void play_request_set_level(PlayRequest *play, Level level)
{
    play->request.level = level;
    replace(play, "level", LEVEL_WORDS[level]);
}

void play_request_set_seat(PlayRequest *play, Side seat)
{
    play->request.seat = seat;
    replace(play, "seat", SEAT_WORDS[seat]);
}

cJSON *play_request_moves(const Board *board)
{
    cJSON *moves = cJSON_CreateArray();

    for (int ply = 0; ply < board->ply; ply++) {
        const Spot spot = rules_spot(&board->rules, board->moves[ply]);
        cJSON_AddItemToArray(moves, cJSON_CreateIntArray((const int[]){spot.row, spot.col}, 2));
    }
    return moves;
}

void play_request_add_start(cJSON *fields, const Board *board)
{
    g_autoptr(GString) position = g_string_new(NULL);

    if (!board->has_position && board->stones == board->ply) {
        cJSON_AddItemToObject(fields, "setup", play_request_moves(board));
        return;
    }
    encode_position(position, &board->rules, board->marks, board_next_stone(board));
    cJSON_AddItemToObject(fields, "position", cJSON_Parse(position->str));
}

void play_request_set_position(PlayRequest *play, const Board *board)
{
    static const char *const replaced[] = {"rows", "cols", "k", "opening", "setup", "position"};
    Request *request = &play->request;

    for (size_t i = 0; i < G_N_ELEMENTS(replaced); i++)
        cJSON_DeleteItemFromObjectCaseSensitive(play->fields, replaced[i]);
    request->rules = board->rules;
    request->rules.opening = OPENING_FREE;
    json_add_integer(play->fields, "rows", board->rules.rows);
    json_add_integer(play->fields, "cols", board->rules.cols);
    json_add_integer(play->fields, "k", board->rules.k);
    replace(play, "variant", VARIANT_WORDS[board->rules.variant]);
    play_request_add_start(play->fields, board);
    request->position = json_get(play->fields, "position");
    request->setup = json_get(play->fields, "setup");
    if (request->opponent != OPPONENT_FRIEND)
        play_request_set_opponent(play, OPPONENT_COMPUTER);
    if (request->seat == SIDE_NONE)
        play_request_set_seat(play, board_next_stone(board));
}
