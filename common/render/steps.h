/* The words for the openings and their steps. */
#ifndef INAROW_COMMON_RENDER_STEPS_H
#define INAROW_COMMON_RENDER_STEPS_H

#include "common/protocol/messages/game.h"
#include "common/render/text_writer.h"

/* As it begins a sentence. */
const char *steps_title(const TextWriter *writer, Opening opening);
/* What the opening asks now, and of whom. It does not end the line. */
void steps_describe(const TextWriter *writer, const State *state);

#endif
