/* The command line. It is kept, so that a reload can put the flags over the file once more. */
#ifndef INAROW_SERVER_CONFIG_OPTIONS_H
#define INAROW_SERVER_CONFIG_OPTIONS_H

#include "server/config/settings.h"

typedef struct {
    GArray *flags;
    char *config;
    char *directory; /* where the server was started, which relative paths keep to */
    gboolean check_config;
    char *control; /* the command, or NULL */
    char *restore; /* the backup, or NULL */
    char *import;  /* the directory, or NULL */
    char *answer;  /* to --help or --version, which is all there is to do then */
} Options;

bool options_parse(Options *options, int argc, char **argv, GError **error);
void options_clear(Options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

/* The defaults, then the file, then the flags. */
Settings *options_load(const Options *options, GError **error);

#endif
