/* One game of a tournament, and what it adds to its players' records. */
#ifndef INAROW_COMMON_TOURNAMENT_FIXTURE_H
#define INAROW_COMMON_TOURNAMENT_FIXTURE_H

#include <stdbool.h>
#include <stdint.h>

#include "common/rules/geometry.h"

enum { BYE = -1 };

/* The first two are equal to their Side. A void game counts for nothing. */
typedef enum {
    OUTCOME_X,
    OUTCOME_O,
    OUTCOME_DRAW,
    OUTCOME_BOTH_LOSE,
    OUTCOME_VOID,
    OUTCOME_NONE
} Outcome;

/* Its result is kept here, so that pruning the game leaves the standings whole. */
typedef struct {
    int64_t tournament; /* its serial, like the game's */
    int number;         /* from 0, without gaps */
    int slot; /* its pairing's number times the games a pairing, plus its place in the pairing */
    int round;
    int entrants[2]; /* by the seat that they begin in; o may be BYE */
    int64_t game;    /* 0 until it starts, and for good if it is forfeited */
    Outcome outcome;
    bool no_show; /* it started, and was lost by one who never moved */
} Fixture;

/* An entrant's record so far. */
typedef struct {
    int half_points;
    int colour; /* games as x, less those as o */
    int streak; /* the last rounds that it has begun as x; negative, as o */
    bool had_bye;
    bool had_free_point; /* by a bye, or because an opponent did not play */
    bool absent;
    int last_opponent; /* as an index, or BYE */
    int wins;
    int draws;
    int losses;
} Contender;

/* It has been decided at the board, and not by someone's absence. */
bool fixture_was_played(const Fixture *fixture);
int fixture_half_points(const Fixture *fixture, Side side);

/* These two are for the entrant in that seat: once it is paired, and once there is an outcome. */
void fixture_note_pairing(const Fixture *fixture, Side side, int games_a_pairing,
                          Contender *record);
void fixture_note_outcome(const Fixture *fixture, Side side, Contender *record);

#endif
