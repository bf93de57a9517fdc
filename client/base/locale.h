/* The player's language and character set. Inside the client, all text is UTF-8. */
#ifndef INAROW_CLIENT_BASE_LOCALE_H
#define INAROW_CLIENT_BASE_LOCALE_H

#include <stdio.h>

#include "common/base/i18n.h"

void locale_init(void);
Lang locale_lang(void);

#define tr(english) i18n(locale_lang(), english)

/* New strings. Where the terminal has no such character, it gets a question mark. */
char *locale_encode(const char *text);
char *locale_decode(const char *bytes);
/* Prints one line. */
void locale_print(FILE *stream, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
