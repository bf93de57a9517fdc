/* Translations. The catalogues in po/ are compiled in, so that each connection can have its own
 * language, whatever locales the machine has and wherever the program runs from. */
#ifndef INAROW_COMMON_BASE_I18N_H
#define INAROW_COMMON_BASE_I18N_H

#include <glib.h>
#include <stdbool.h>

/* Marks a string for the catalogues where it is translated later. */
#define N_(text) text

/* An index into CATALOGUES. */
typedef int Lang;
enum { LANG_ENGLISH = 0 };

typedef struct {
    const unsigned char *mo; /* gettext's compiled form; NULL for English */
    int (*plural)(int count);
} Catalogue;

/* Both are generated from po/. */
extern const char *const LANG_WORDS[];
extern const Catalogue CATALOGUES[];

const char *i18n(Lang lang, const char *english) G_GNUC_FORMAT(2);
const char *i18n_plural(Lang lang, const char *one, const char *many, int count) G_GNUC_FORMAT(2)
    G_GNUC_FORMAT(3);

/* Reads a locale's name, such as "zh_TW.UTF-8" or "zh-tw". False if no catalogue serves it. */
bool i18n_match(const char *locale, Lang *lang);

#endif
