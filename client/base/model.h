/* What the player sees, apart from how any view draws it. */
#ifndef INAROW_CLIENT_BASE_MODEL_H
#define INAROW_CLIENT_BASE_MODEL_H

#include "client/base/options.h"
#include "common/render/text_writer.h"

typedef enum { PLACE_NOWHERE, PLACE_WAITING, PLACE_GAME } Place;

/* Of a run of rematches. */
typedef struct {
    int halves[2]; /* of points: the first connection's player's, then the other's */
    int games;
    Side own; /* that player's colour now */
    char counted[GAME_ID_SIZE];
} Tally;

enum { CHALLENGES_SHOWN = 16 };

/* Who the player is to the server. */
typedef struct {
    char name[ACCOUNT_NAME_SIZE]; /* empty for a guest */
    GameId game; /* one that was running at the login, and that the player has not been in since; or
                    empty */
    Challenge challenges[CHALLENGES_SHOWN]; /* newest first */
    int challenge_count;
} Self;

typedef struct {
    const Options *options;
    Place place;
    Waiting waiting;
    State state;
    Side you;      /* at one keyboard, the side to move */
    bool hot_seat; /* two people at one keyboard */
    Millis as_of;  /* when the server last told the time */
    bool paused;
    Millis halted_at;
    bool cut_off;      /* the connection is being sought again */
    bool muted;        /* the others' chat is not wanted */
    bool has_notation; /* the player has shown which they want */
    Notation notation;
    Tally tally;
    Self self;
    bool has_next_game; /* the player is to move in another correspondence game */
    bool entered;       /* in a tournament that has not ended */
    int next_level; /* the step of the ladder that the last game suggests, if that is another; or 0
                     */
    Cell hint;
    Cell sending; /* a move that the server has not answered yet */
    GQueue chat;  /* of lines, oldest first */
} Model;

void model_init(Model *model, const Options *options);
void model_clear(Model *model);
void model_apply(Model *model, const Message *message, Side you);
/* While either holds, the clocks stand. */
void model_set_paused(Model *model, bool paused);
void model_set_cut_off(Model *model, bool cut_off);
bool model_is_halted(const Model *model);
/* Shows a stored game as it stood after `ply` moves. */
void model_show_record(Model *model, const Record *record, int ply);

/* The state, with its times brought up to the present. */
State model_state_now(const Model *model);
Millis model_fill_left(const Model *model);
/* When a countdown with this much left will show another second. */
Millis model_next_second(Millis left);
TextWriter model_writer(const Model *model, GString *out);

/* What the full screen uses, where the player has not chosen. */
Notation model_notation_for(const Model *model, const Rules *rules);
/* Whether there is a running score, worth showing from the second game on. */
bool model_has_tally(const Model *model);
double model_points(const Model *model, Side side);

bool model_is_running(const Model *model);
bool model_is_over(const Model *model);
bool model_is_seated(const Model *model);
bool model_is_playing(const Model *model);
bool model_is_my_turn(const Model *model);
/* Whether the server lists it for the player. */
bool model_may(const Model *model, Action action);
ActionSet model_actions(const Model *model);
bool model_has_own_offer(const Model *model);
bool model_against_computer(const Model *model);

bool model_in_puzzle(const Model *model);

/* The player has a seat in a correspondence game, whether it waits, runs or is over. */
bool model_corresponds(const Model *model);

void model_drop_challenge(Model *model, const char *game);

#endif
