/* The messages about accounts: `account`, `profile`, `top`, `who`, and challenges. */
#ifndef INAROW_COMMON_PROTOCOL_MESSAGES_PEOPLE_H
#define INAROW_COMMON_PROTOCOL_MESSAGES_PEOPLE_H

#include "common/protocol/messages/game.h"

typedef struct {
    char id[GAME_ID_SIZE];
} GameId;

typedef struct {
    char name[ACCOUNT_NAME_SIZE];
    bool bot;
} Person;

typedef struct {
    Person person;
    char key[TOKEN_SIZE];
    GameId *games;
    int game_count;
} Login;

typedef struct {
    Rules rules;
    int rating;
    int deviation;
    bool provisional;
    int wins;
    int draws;
    int losses;
    int trail_length;
    int trail[TRAIL_MAX + 2]; /* from the first rating to the present one */
} RatingRow;

typedef struct {
    Person person;
    Millis since;
    bool online;
    RatingRow *ratings;
    int count;
} Profile;

typedef struct {
    int rating;
    int games;
    bool provisional;
    Person person;
} TopRow;

typedef struct {
    Rules rules;
    TopRow *rows;
    int count;
} Top;

typedef struct {
    Person person;
    GameId game; /* empty if it is in none that is listed */
} WhoRow;

typedef struct {
    int guests;
    WhoRow *rows;
    int count;
} Who;

typedef struct {
    GameId game;
    Person from;
    Rules rules;
    TimeControl control;
    bool rated;
} Challenge;

typedef struct {
    GameId game;
    ChallengeEnd reason;
} ChallengeOver;

void login_encode(GString *out, const Login *login);
bool login_decode(const Decoder *decoder, Login *login);
void profile_encode(GString *out, const Profile *profile);
bool profile_decode(const Decoder *decoder, Profile *profile);
void top_encode(GString *out, const Top *top);
bool top_decode(const Decoder *decoder, Top *top);
void who_encode(GString *out, const Who *who);
bool who_decode(const Decoder *decoder, Who *who);
void challenge_encode(GString *out, const Challenge *challenge);
bool challenge_decode(const Decoder *decoder, Challenge *challenge);
void challenge_over_encode(GString *out, const ChallengeOver *over);
bool challenge_over_decode(const Decoder *decoder, ChallengeOver *over);

#endif
