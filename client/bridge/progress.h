/* What a match tells on standard error. */
#ifndef INAROW_CLIENT_BRIDGE_PROGRESS_H
#define INAROW_CLIENT_BRIDGE_PROGRESS_H

#include <glib.h>

typedef struct {
    int wins;
    int draws;
    int losses;
} Score;

typedef struct {
    double difference;
    double low; /* the ends of the 95% interval; any of the three may be infinite */
    double high;
} Elo;

void progress_line(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* At least one game must have been played. */
Elo progress_elo(const Score *score);
void progress_score(const Score *score);

#endif
