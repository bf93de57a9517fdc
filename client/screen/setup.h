/* The form in which a new game's opponent, board and clock are chosen. */
#ifndef INAROW_CLIENT_SCREEN_SETUP_H
#define INAROW_CLIENT_SCREEN_SETUP_H

#include "client/screen/frame.h"

typedef enum {
    CHOICE_OPPONENT,
    CHOICE_LEVEL,
    CHOICE_GAME,
    CHOICE_ROWS,
    CHOICE_COLS,
    CHOICE_K,
    CHOICE_VARIANT,
    CHOICE_OPENING,
    CHOICE_CLOCK,
    CHOICE_SEAT,
    CHOICE_ROOM,
    CHOICES,
} Choice;

enum { CLOCK_WORD_SIZE = 32 };

typedef struct {
    int values[CHOICES];
    char clock[CLOCK_WORD_SIZE]; /* such as 3+2, or empty */
    char room[ROOM_MAX + 1];
    bool passing; /* it is for one game, and is not remembered */
} Setup;

/* As it was left the last time. */
void setup_init(Setup *setup, bool local);
/* A copy on 15x15, so that the first entries of the menu play as before. */
Setup setup_for_gomoku(const Setup *setup);
/* play_request_clear() must follow. */
void setup_request(const Setup *setup, PlayRequest *play);
/* True if the player starts a game from it. */
bool setup_edit(Screen *screen, Setup *setup);
void setup_ask_room(Screen *screen, Setup *setup);

#endif
