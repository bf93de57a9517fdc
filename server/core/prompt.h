/* The line that tells a person what they can type next. */
#ifndef INAROW_SERVER_CORE_PROMPT_H
#define INAROW_SERVER_CORE_PROMPT_H

#include "common/render/text_writer.h"
#include "server/core/world.h"

void prompt_put(const TextWriter *writer, const Peer *peer);

#endif
