/* The lines that tell a person at the board what they can type next, in netcat and in plain mode.
 */
#ifndef INAROW_COMMON_RENDER_PROMPT_H
#define INAROW_COMMON_RENDER_PROMPT_H

#include "common/protocol/messages/game.h"
#include "common/render/text_writer.h"

/* For a running game, as a new string without a last line end. The actions are the reader's. */
char *prompt_in_game(const TextWriter *writer, const State *state, Side you, ActionSet actions);

#endif
