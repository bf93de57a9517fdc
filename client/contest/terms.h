/* What a contest is played under: its words and its flags, checked. */
#ifndef INAROW_CLIENT_CONTEST_TERMS_H
#define INAROW_CLIENT_CONTEST_TERMS_H

#include "client/base/options.h"
#include "client/contest/entrant.h"

typedef struct {
    const Options *options;
    System system;
    char title[TITLE_SIZE];
    Rules rules;
    TimeControl control;
    int games;       /* a pairing */
    int rounds;      /* as asked for, or 0 */
    GPtrArray *book; /* of Board; NULL without one */
} Terms;

bool terms_read(Terms *terms, const Options *options, GError **error);
void terms_clear(Terms *terms);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Terms, terms_clear)

/* The board that the games with this opening's number begin with. */
Board *terms_opening(const Terms *terms, int64_t number);

/* All that decides the games, a line for each thing, as a new string. */
char *terms_describe(const Terms *terms, const GArray *entrants);

#endif
