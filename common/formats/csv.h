/* A tournament's standings for a spreadsheet. */
#ifndef INAROW_COMMON_FORMATS_CSV_H
#define INAROW_COMMON_FORMATS_CSV_H

#include "common/protocol/messages/tournament.h"

void csv_write_standings(GString *out, const TournamentView *view);

#endif
