/* The configuration file: `name = value` lines, read as people save them. */
#ifndef INAROW_SERVER_CONFIG_FILE_H
#define INAROW_SERVER_CONFIG_FILE_H

#include "server/config/settings.h"

/* A relative path in a value starts from `directory`. */
bool config_file_read(Settings *settings, const char *path, const char *directory, GError **error);
/* The same for its text, which is changed. The name is for messages. */
bool config_text_read(Settings *settings, char *text, const char *name, const char *directory,
                      GError **error);

#endif
