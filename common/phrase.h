/* The words for the parts of a game. A phrase never ends its line. */
#ifndef INAROW_COMMON_PHRASE_H
#define INAROW_COMMON_PHRASE_H

#include "common/message.h"
#include "common/page.h"

typedef struct {
    char text[NAME_SIZE + 96];
} Label;

/* A name always comes in quotes, so that it cannot pass for the server's own words. */
Label phrase_name(const char *name);
Label phrase_player(const Page *page, const Player *player);
Label phrase_rules(const Page *page, const Rules *rules);
/* As `play` takes it, such as 15x15x5 exact 3+2. */
Label phrase_setup(const Rules *rules, const TimeControl *control);
Label phrase_time(Millis left);
const char *phrase_level(const Page *page, Level level);

void phrase_result(const Page *page, const Summary *game, const Result *result);
void phrase_offer(const Page *page, const Offer *offer);
/* Who has dropped out, left or been replaced. False, and nothing, if no one has. */
bool phrase_absence(const Page *page, const State *state);
void phrase_chat(const Page *page, const Chat *chat);

#endif
