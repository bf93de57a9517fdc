/* The main menu's entries, which both views offer under the same keys. */
#ifndef INAROW_CLIENT_VIEWS_MENU_H
#define INAROW_CLIENT_VIEWS_MENU_H

#include "client/net/session.h"

typedef enum {
    MENU_CORRESPONDENCE,
    MENU_PLAY,
    MENU_JOIN,
    MENU_WATCH,
    MENU_BROWSE,
    MENU_SET_UP,
    MENU_RESUME,
    MENU_GOMOKU,
    MENU_LADDER,
    MENU_PUZZLE,
    MENU_ANALYSIS,
    MENU_MY_GAMES,
    MENU_OPEN_FILE,
    MENU_ACCOUNTS,
    MENU_TOURNAMENTS,
    MENU_GUIDE,
    MENU_EXIT
} MenuAction;

typedef struct {
    const char *label;
    MenuAction action;
    Opponent opponent;
    char key;
} MenuItem;

enum { MENU_ITEMS_MAX = 20 };

/* Those that work now. Returns their number. */
int menu_list(const Session *session, const MenuItem *items[MENU_ITEMS_MAX]);
/* The level for a player who has chosen none. On a larger board than tic-tac-toe's, random moves
 * look like a broken program. */
Level menu_usual_level(const Rules *rules);
/* Like play_request_read(), with that level. */
bool menu_read_settings(PlayRequest *play, const char *words, Failure *failure);
void menu_play(Session *session, const MenuItem *item, PlayRequest *play);
/* Gomoku against the level that the player's results suggest. */
void menu_climb_ladder(Session *session);

/* As a new string. */
char *menu_label(const Session *session, const MenuItem *item);

/* Starts a game from the record's position after so many moves. False if that is its end. */
bool menu_play_on(Session *session, const Record *record, int ply, Opponent opponent);
/* A phrase on what new games will be like. */
void menu_put_settings(const TextWriter *writer, const Model *model, const PlayRequest *play);

#endif
