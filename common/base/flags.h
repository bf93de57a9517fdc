/* What both programs add to GLib's reading of a command line. */
#ifndef INAROW_COMMON_BASE_FLAGS_H
#define INAROW_COMMON_BASE_FLAGS_H

#include "common/base/i18n.h"

/* The callbacks among the entries get `data`. What is left in
 * argv are the program's name and its other arguments. */
bool flags_parse(const GOptionEntry *entries, void *data, int *argc, char **argv, Lang lang,
                 GError **error);
/* A table of the flags, for --help. */
void flags_put_help(GString *out, const GOptionEntry *entries);

#endif
