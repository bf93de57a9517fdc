#include "client/base/play_request.h"

#include <string.h>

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
    play->request.opponent = opponent;
    replace(play, "opponent", OPPONENT_WORDS[opponent]);
}

void play_request_set_seat(PlayRequest *play, Side seat)
{
    play->request.seat = seat;
    replace(play, "seat", SEAT_WORDS[seat]);
}
