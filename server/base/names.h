/* The names of accounts. What counts as the same name is part of the store's format. */
#ifndef INAROW_SERVER_BASE_NAMES_H
#define INAROW_SERVER_BASE_NAMES_H

#include <stdbool.h>

/* In the games of an account that is gone. */
#define NAME_ANONYMOUS "anonymous"

/* What a game stores in place of an account's name. */
#define NAME_OF_ACCOUNT "(account)"

/* As it is to be shown, in a new string; or NULL if no account can have it. */
char *names_clean(const char *given);
/* A new string that is the same for all names that differ only in case, width or a letter that
 * looks Latin. */
char *names_skeleton(const char *name);
/* The same, by the looks of the letters in the case that they have. A few Greek capitals look like
 * other Latin letters than their small forms do. */
char *names_likeness(const char *name);
bool names_is_reserved(const char *skeleton);

#endif
