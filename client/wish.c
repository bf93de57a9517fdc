#include "client/wish.h"

#include <string.h>

#include "common/typed.h"

bool wish_read(Wish *wish, const char *words, Failure *failure)
{
    g_autofree char *line = g_strconcat("play ", words, NULL);
    g_auto(TypedLine) typed = {0};

    typed_split(&typed, line, strlen(line));
    wish->fields = cJSON_CreateObject();
    return typed_play(&typed, wish->fields, failure) &&
           request_read(wish->fields, FIELDS_OF_PLAY, 0, &wish->request, failure);
}

void wish_clear(Wish *wish)
{
    g_clear_pointer(&wish->fields, cJSON_Delete);
}

static void replace(Wish *wish, const char *key, const char *word)
{
    cJSON_DeleteItemFromObjectCaseSensitive(wish->fields, key);
    cJSON_AddStringToObject(wish->fields, key, word);
}

void wish_set_opponent(Wish *wish, Opponent opponent)
{
    wish->request.opponent = opponent;
    replace(wish, "opponent", OPPONENT_WORDS[opponent]);
}

void wish_set_seat(Wish *wish, Side seat)
{
    wish->request.seat = seat;
    replace(wish, "seat", SEAT_WORDS[seat]);
}
