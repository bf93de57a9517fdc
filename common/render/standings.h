/* Tournaments as lines for a person. */
#ifndef INAROW_COMMON_RENDER_STANDINGS_H
#define INAROW_COMMON_RENDER_STANDINGS_H

#include "common/protocol/messages/tournament.h"
#include "common/render/text_writer.h"

/* Its terms, how far it is, and its table. */
void narrate_tournament(const TextWriter *writer, const TournamentView *view);
void narrate_tournaments(const TextWriter *writer, const TournamentList *list);

/* What can follow `organize`. */
void narrate_tournament_words(const TextWriter *writer);

#endif
