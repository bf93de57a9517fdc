/* The messages `tournament` and `tournaments`. */
#ifndef INAROW_COMMON_PROTOCOL_MESSAGES_TOURNAMENT_H
#define INAROW_COMMON_PROTOCOL_MESSAGES_TOURNAMENT_H

#include "common/protocol/messages/people.h"

enum { NEVER_MET = -1 };

typedef struct {
    int rank;
    char name[NAME_SIZE];
    Identity identity;
    double points;
    double tiebreak;
    int wins;
    int draws;
    int losses;
    bool withdrawn;
    bool connected;
    const int *against; /* half points against each row, or NEVER_MET; NULL without a cross table */
} Standing;

typedef struct {
    const char *game;
    const char *names[2];
    const uint8_t *marks;
    Cell last;
    Identity identities[2];
} LiveBoard;

typedef struct {
    char id[GAME_ID_SIZE];
    char title[TITLE_SIZE];
    System system;
    Stage stage;
    Rules rules;
    TimeControl control;
    bool rated;
    bool accounts_only;
    int games;
    int round;
    int rounds;
    int rounds_asked; /* 0 unless that was too many for the field */
    int games_total;  /* of a round robin that has begun; otherwise 0 */
    int games_done;   /* forfeits included */
    int records;      /* the finished games that an export must find */
    Millis start_ms;  /* from now, like the next; or MILLIS_NEVER */
    Millis end_ms;
    int entrants;
    Standing *standings; /* NULL in a list */
    int count;
    const LiveBoard *boards; /* NULL unless they were asked for */
    int board_count;
    char token[TOKEN_SIZE]; /* the reader's, in a reply that gives one */
    char you[NAME_SIZE];    /* with an entrant's token */
    char url[LINK_SIZE];
} TournamentView;

typedef struct {
    TournamentView *rows;
    int count;
} TournamentList;

void tournament_encode(GString *out, const TournamentView *view);
/* It reads neither a cross table nor boards. */
bool tournament_decode(const Decoder *decoder, TournamentView *view);
void tournaments_encode(GString *out, const TournamentList *list);
bool tournaments_decode(const Decoder *decoder, TournamentList *list);

#endif
