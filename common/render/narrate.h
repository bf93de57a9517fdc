/* Messages as lines for a person: the server's text form, and the client's plain mode. */
#ifndef INAROW_COMMON_RENDER_NARRATE_H
#define INAROW_COMMON_RENDER_NARRATE_H

#include "common/protocol/message.h"
#include "common/render/text_writer.h"

void narrate_message(const TextWriter *writer, const Message *message);
void narrate_state(const TextWriter *writer, const State *state);
void narrate_waiting(const TextWriter *writer, const Waiting *waiting);
void narrate_record(const TextWriter *writer, const Record *record);
/* A move's number, stone, cell and time, as a new string. */
char *narrate_move(const TextWriter *writer, const Record *record, int ply);
/* What can follow `play`, with these words for an opponent. */
void narrate_play_words(const TextWriter *writer, const char *opponents);
/* The table alone, with a heading; `numbered` adds a column by which to choose a row. */
void narrate_games(const TextWriter *writer, const GameList *list, bool numbered);

/* The day, and the score as clubs write it, in a new string. */
char *narrate_ending(const Ending *ending);

#endif
