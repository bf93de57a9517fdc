/* One simulated peer. It sends any request at random, and checks every message that it gets. */
#ifndef INAROW_TESTS_SIM_ACTOR_H
#define INAROW_TESTS_SIM_ACTOR_H

#include "tests/rig/rig.h"
#include "tests/sim/history.h"

enum { ACTORS = 12 };

typedef struct {
    RigClient *client; /* NULL while it is away */
    GQueue awaited;    /* its unanswered requests, oldest first */
    int64_t last_id;
    bool stalled;
    bool going; /* it has hung up, or ended its input */
    char token[TOKEN_SIZE];
    char game[GAME_ID_SIZE]; /* the last that it heard of */
    Side seat;               /* in that game, on this connection */
    bool invites;            /* that game is its own invitation, still open */
    bool follows;            /* a tournament, whose game would end its invitation */
    char last_play[200];
    char key[TOKEN_SIZE];
    int ply;
    int size;
    Spot allowed; /* a cell that the opening's step takes; row 0 outside one, and -1 if it takes
                     none */
} Actor;

typedef struct {
    Rig *rig;
    Rng rng;
    History *history;
    Actor actors[ACTORS];
    bool lasts_weeks; /* half its games are by correspondence, and its time jumps by hours */
    bool has_club;    /* its actors also log in, play rated games and enter tournaments */
    char tournament[GAME_ID_SIZE]; /* the newest, and its organiser's token */
    char organiser[TOKEN_SIZE];
} Sim;

void actor_act(Sim *sim, Actor *actor);
/* Checks what has come, and notices if the connection has been closed. */
void actor_read(Sim *sim, Actor *actor);
/* A request that it waits for can end another's invitation. */
bool actor_may_intrude(const Actor *actor);
/* Its connection has died with the server. */
void actor_cut_off(Actor *actor);

#endif
