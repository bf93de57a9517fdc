/* The settings for new games, as the words of `play`, kept from one run to the next. A client
 * without a terminal neither reads nor writes them, so that scripts do the same each time. */
#ifndef INAROW_CLIENT_BASE_PREFERENCES_H
#define INAROW_CLIENT_BASE_PREFERENCES_H

/* A new string, which is valid or else empty. */
char *preferences_load(void);
/* A failure only means that they are not remembered. */
void preferences_save(const char *words);

#endif
