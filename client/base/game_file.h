/* Files of games, as a user names them. */
#ifndef INAROW_CLIENT_BASE_GAME_FILE_H
#define INAROW_CLIENT_BASE_GAME_FILE_H

#include "client/base/options.h"
#include "client/base/play_request.h"
#include "common/formats/builder.h"

/* All of it, up to just past the limit on such files. */
GBytes *game_file_load(const char *path, GError **error);
/* An error begins with the path. */
bool game_file_read(const Options *options, const char *path, RecordFound *found, void *context,
                    GError **error);
/* Its first game. A warning goes to *warning, as a new string. */
bool game_file_read_first(const Options *options, const char *path, Record *record, char **warning,
                          GError **error);
/* As SGF in the working directory, never over another file. Returns a new sentence on how it went.
 */
char *game_file_save(const Record *record);
/* What --play asks for, with the position of its file. play_request_clear() must follow. */
bool game_file_read_play(const Options *options, PlayRequest *play, GError **error);

#endif
