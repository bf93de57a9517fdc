/* One of a contest's players: a submission, or a level of the computer. */
#ifndef INAROW_CLIENT_CONTEST_ENTRANT_H
#define INAROW_CLIENT_CONTEST_ENTRANT_H

#include "common/protocol/messages/game.h"

typedef struct {
    char name[NAME_SIZE]; /* no other has it, in any case; it can be a file's name */
    const char *path;     /* as it was given */
    Level level;          /* LEVEL_NONE for a submission */
    char *digest;         /* of its files */
    char *directory;      /* in which it is built and run */
    char **build;         /* NULL if it needs none */
    char **run;
    bool is_engine;
    char *build_output; /* or NULL */
    char *fault;        /* why it cannot play at all, or NULL */
} Entrant;

/* Names them, and tells the computer's levels from the paths, which must exist. */
GArray *entrants_new(char *const *paths, GError **error);

static inline Entrant *entrant_at(const GArray *entrants, int number)
{
    return &g_array_index(entrants, Entrant, number);
}

#endif
