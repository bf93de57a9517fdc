/* The page of rules, and of the full screen's keys. */
#ifndef INAROW_CLIENT_VIEWS_GUIDE_H
#define INAROW_CLIENT_VIEWS_GUIDE_H

#include "common/render/text_writer.h"

void guide_write_rules(const TextWriter *writer);
void guide_write_keys(const TextWriter *writer);

#endif
