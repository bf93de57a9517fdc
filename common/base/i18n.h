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
    const char *english;
    const char *translated;
} Translation;

typedef struct {
    const Translation *entries; /* sorted by `english` */
    size_t count;
} Catalogue;

/* Both are generated from po/. */
extern const char *const LANG_WORDS[];
extern const Catalogue CATALOGUES[];

const char *i18n(Lang lang, const char *english) G_GNUC_FORMAT(2);

/* Reads a locale's name, such as "zh_TW.UTF-8" or "zh-tw". False if no catalogue serves it. */
bool i18n_match(const char *locale, Lang *lang);

#endif
