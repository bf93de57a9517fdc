#include "common/protocol/messages/people.h"

#include "common/base/json_writer.h"

static void put_person(GString *out, const char *key, const Person *person)
{
    json_write_text(out, key, person->name);
    json_write_flag(out, "bot", person->bot);
}

static Person read_person(const cJSON *json, const char *key)
{
    Person person = {.bot = decode_switch(json, "bot")};

    decode_text(json, key, person.name, sizeof person.name);
    return person;
}

void login_encode(GString *out, const Login *login)
{
    put_person(out, "name", &login->person);
    json_write_word(out, "key", login->key);
    json_write_value(out, "games", "[");
    for (int i = 0; i < login->game_count; i++)
        json_write_word(out, NULL, login->games[i].id);
    json_close_array(out);
}

bool login_decode(const Decoder *decoder, Login *login)
{
    *login = (Login){read_person(decoder->json, "name"),
                     .games = decode_room(decoder, "games", sizeof(GameId))};
    for (const cJSON *game = decode_first(decoder->json, "games"); game; game = game->next)
        if (cJSON_IsString(game))
            text_copy_safe(login->games[login->game_count++].id, GAME_ID_SIZE, game->valuestring);
    return decode_code(decoder->json, "key", login->key, sizeof login->key);
}

static void put_rating(GString *out, const RatingRow *row)
{
    json_write_value(out, NULL, "{");
    rules_encode(out, &row->rules);
    json_write_integer(out, "rating", row->rating);
    json_write_integer(out, "deviation", row->deviation);
    json_write_bool(out, "provisional", row->provisional);
    json_write_integer(out, "games", row->wins + row->draws + row->losses);
    json_write_integer(out, "wins", row->wins);
    json_write_integer(out, "draws", row->draws);
    json_write_integer(out, "losses", row->losses);
    json_write_value(out, "trail", "[");
    for (int i = 0; i < row->trail_length; i++)
        json_write_integer(out, NULL, row->trail[i]);
    json_close_array(out);
    json_close_object(out);
}

void profile_encode(GString *out, const Profile *profile)
{
    put_person(out, "name", &profile->person);
    moment_encode(out, "since", profile->since);
    json_write_bool(out, "online", profile->online);
    json_write_value(out, "ratings", "[");
    for (int i = 0; i < profile->count; i++)
        put_rating(out, &profile->ratings[i]);
    json_close_array(out);
}

bool profile_decode(const Decoder *decoder, Profile *profile)
{
    const cJSON *json = decoder->json;

    *profile = (Profile){read_person(json, "name"), moment_decode(json, "since"),
                         decode_switch(json, "online"),
                         decode_room(decoder, "ratings", sizeof(RatingRow)), 0};
    for (const cJSON *item = decode_first(json, "ratings"); item; item = item->next) {
        RatingRow *row = &profile->ratings[profile->count];

        *row = (RatingRow){rules_decode(item),
                           decode_int(item, "rating", 0),
                           decode_int(item, "deviation", 0),
                           decode_switch(item, "provisional"),
                           decode_int(item, "wins", 0),
                           decode_int(item, "draws", 0),
                           .losses = decode_int(item, "losses", 0)};
        profile->count += rules_valid(&row->rules);
    }
    return true;
}

void top_encode(GString *out, const Top *top)
{
    rules_encode(out, &top->rules);
    json_write_value(out, "players", "[");
    for (const TopRow *row = top->rows; row < top->rows + top->count; row++) {
        json_write_value(out, NULL, "{");
        put_person(out, "name", &row->person);
        json_write_integer(out, "rating", row->rating);
        json_write_integer(out, "games", row->games);
        json_write_bool(out, "provisional", row->provisional);
        json_close_object(out);
    }
    json_close_array(out);
}

bool top_decode(const Decoder *decoder, Top *top)
{
    *top = (Top){rules_decode(decoder->json), decode_room(decoder, "players", sizeof(TopRow)), 0};
    for (const cJSON *item = decode_first(decoder->json, "players"); item; item = item->next)
        top->rows[top->count++] = (TopRow){.person = read_person(item, "name"),
                                           .rating = decode_int(item, "rating", 0),
                                           decode_int(item, "games", 0),
                                           decode_switch(item, "provisional")};
    return rules_valid(&top->rules);
}

void who_encode(GString *out, const Who *who)
{
    json_write_integer(out, "guests", who->guests);
    json_write_value(out, "players", "[");
    for (int i = 0; i < who->count; i++) {
        json_write_value(out, NULL, "{");
        put_person(out, "name", &who->rows[i].person);
        json_write_word(out, "game", *who->rows[i].game.id ? who->rows[i].game.id : NULL);
        json_close_object(out);
    }
    json_close_array(out);
}

bool who_decode(const Decoder *decoder, Who *who)
{
    *who = (Who){decode_int(decoder->json, "guests", 0),
                 decode_room(decoder, "players", sizeof(WhoRow)), 0};
    for (const cJSON *item = decode_first(decoder->json, "players"); item; item = item->next) {
        who->rows[who->count].person = read_person(item, "name");
        decode_code(item, "game", who->rows[who->count++].game.id, GAME_ID_SIZE);
    }
    return true;
}

void challenge_encode(GString *out, const Challenge *challenge)
{
    json_write_word(out, "game", challenge->game.id);
    put_person(out, "from", &challenge->from);
    rules_encode(out, &challenge->rules);
    control_encode(out, &challenge->control);
    json_write_bool(out, "rated", challenge->rated);
}

bool challenge_decode(const Decoder *decoder, Challenge *challenge)
{
    const cJSON *json = decoder->json;

    *challenge = (Challenge){.from = read_person(json, "from"),
                             rules_decode(json),
                             control_decode(json),
                             decode_switch(json, "rated")};
    return decode_code(json, "game", challenge->game.id, GAME_ID_SIZE) &&
           rules_valid(&challenge->rules);
}

void challenge_over_encode(GString *out, const ChallengeOver *over)
{
    json_write_word(out, "game", over->game.id);
    json_write_word(out, "reason", CHALLENGE_WORDS[over->reason]);
}

bool challenge_over_decode(const Decoder *decoder, ChallengeOver *over)
{
    over->reason =
        (ChallengeEnd)decode_word(decoder->json, "reason", CHALLENGE_WORDS, CHALLENGE_WITHDRAWN);
    return decode_code(decoder->json, "game", over->game.id, GAME_ID_SIZE);
}
