/* A tournament's standings for a spreadsheet. */
#ifndef INAROW_COMMON_FORMATS_CSV_H
#define INAROW_COMMON_FORMATS_CSV_H

#include "common/protocol/messages/tournament.h"

void csv_write_standings(GString *out, const TournamentView *view);

/* With further columns: their headings, and their cells for each row, each with a comma before it.
 */
void csv_write_standings_and(GString *out, const TournamentView *view, const char *headings,
                             char *const *cells);

#endif
