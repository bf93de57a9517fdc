/* Files of games, as a user names or pastes them. */
#ifndef INAROW_CLIENT_BASE_GAME_FILE_H
#define INAROW_CLIENT_BASE_GAME_FILE_H

#include "client/base/options.h"
#include "client/base/play_request.h"
#include "common/formats/builder.h"
#include "common/render/text_writer.h"

enum { GAME_FILE_PAGE = 50 };

/* A file, of which one page of games is in memory. */
typedef struct {
    const Options *options;
    char *path; /* NULL for a paste */
    char *pasted;
    int first; /* the games before this page */
    bool has_more;
    GArray *games; /* of FoundGame, whose trees and warnings it owns */
} GameFile;

/* It fills in the language and the encoding. An error begins with the path. */
bool game_file_read(const Options *options, const char *path, FileReading reading, GError **error);
/* At its first page. NULL on an error. */
GameFile *game_file_open(const Options *options, const char *path, GError **error);
/* The same for what a player has typed: the name of a file, or else a file's text. */
GameFile *game_file_open_typed(const Options *options, const char *typed, GError **error);
/* On an error it stays at the page that it has. */
bool game_file_turn_to(GameFile *file, int first, GError **error);
void game_file_free(GameFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GameFile, game_file_free)
/* The page's games as a table with numbers, below one line of headings. */
void game_file_list(const GameFile *file, const TextWriter *writer);
/* As SGF in the working directory, never over another file. The tree may be NULL. Returns a new
 * sentence on how it went, and sets `saved` unless that is NULL. */
char *game_file_save(const Record *record, const MoveTree *tree, bool *saved);
/* What --play asks for, with the position of its file. play_request_clear() must follow. */
bool game_file_read_play(const Options *options, PlayRequest *play, GError **error);

static inline const FoundGame *game_file_at(const GameFile *file, int index)
{
    return &g_array_index(file->games, FoundGame, index);
}

static inline bool game_file_has_one_game(const GameFile *file)
{
    return file->first == 0 && file->games->len == 1 && !file->has_more;
}

#endif
