/* Messages as lines for a person: the server's text form, and the client's plain mode. */
#ifndef INAROW_COMMON_NARRATE_H
#define INAROW_COMMON_NARRATE_H

#include "common/message.h"
#include "common/page.h"

void narrate_message(const Page *page, const Message *message);
void narrate_state(const Page *page, const State *state);
void narrate_waiting(const Page *page, const Waiting *waiting);
/* What can follow `play`, with these words for an opponent. */
void narrate_play_words(const Page *page, const char *opponents);
/* The table alone, with a heading; `numbered` adds a column by which to choose a row. */
void narrate_games(const Page *page, const GameList *list, bool numbered);

#endif
