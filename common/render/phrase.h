/* The words for the parts of a game. A phrase never ends its line. */
#ifndef INAROW_COMMON_RENDER_PHRASE_H
#define INAROW_COMMON_RENDER_PHRASE_H

#include "common/protocol/message.h"
#include "common/protocol/notation.h"
#include "common/render/text_writer.h"

typedef struct {
    char text[NAME_SIZE + 128];
} Label;

/* A guest's name always comes in quotes, so that it cannot pass for the server's own words, or for
 * an account's. */
Label phrase_name(const char *name);
Label phrase_title(const char *title);
Label phrase_person(const TextWriter *writer, const char *name, Identity identity);
/* A provisional one has a question mark. */
Label phrase_rating(int rating, bool provisional);
Label phrase_player(const TextWriter *writer, const Player *player);
Label phrase_rules(const TextWriter *writer, const Rules *rules);
const char *phrase_variant(const TextWriter *writer, Variant variant);
/* As `play` takes it, such as 15x15x5 exact 3+2. */
Label phrase_setup(const Rules *rules, const TimeControl *control);
Label phrase_terms(const Rules *rules, const TimeControl *control, bool rated);
Label phrase_time(Millis left);
/* For a time that may be days long. */
Label phrase_long_time(const TextWriter *writer, Millis left);
/* Such as 1.5 s, for the time that a move took. */
Label phrase_spent(Millis spent);
/* Such as 8 8, or h8. */
CellName phrase_spot(const TextWriter *writer, Spot spot, int rows);
CellName phrase_cell(const TextWriter *writer, const Rules *rules, Cell cell);
Label phrase_level(const TextWriter *writer, Level level);

void phrase_result(const TextWriter *writer, const Summary *game, const Result *result);
void phrase_offer(const TextWriter *writer, const Offer *offer);
/* That the last move was a pass, or else false and nothing. */
bool phrase_pass(const TextWriter *writer, const State *state);
/* Who has dropped out, left or been replaced. False, and nothing, if no one has. */
bool phrase_absence(const TextWriter *writer, const State *state);
void phrase_chat(const TextWriter *writer, const Chat *chat);

#endif
