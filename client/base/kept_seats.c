#include "client/base/kept_seats.h"

#include <unistd.h>

#include "client/base/locale.h"
#include "common/base/error.h"
#include "common/base/text.h"

#define FOLDER "correspondence"

/* A token follows its player into each rematch, so the file is named after it. */
static char *path_of(const Seats *seats, const char *token)
{
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, token, -1);

    return g_strdup_printf("%s/" FOLDER "/%.16s", seats->directory, name);
}

bool kept_seats_add(const Seats *seats, const char *game, const char *token, GError **error)
{
    if (!seats->directory)
        return true;

    g_autofree char *path = path_of(seats, token);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *text = g_strjoin(" ", game, token, NULL);
    g_autofree char *kept = NULL;
    if (g_file_get_contents(path, &kept, NULL, NULL) && strcmp(kept, text) == 0)
        return true;
    return (g_mkdir_with_parents(folder, 0700) == 0 &&
            g_file_set_contents_full(path, text, -1,
                                     G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                     0600, NULL)) ||
           problem_errno(
               error, tr("this seat will be lost when you leave, since nothing can be saved in %s"),
               folder);
}

void kept_seats_remove(const Seats *seats, const char *token)
{
    g_autofree char *path = seats->directory ? path_of(seats, token) : NULL;

    if (path)
        unlink(path);
}

GHashTable *kept_seats_load(const Seats *seats)
{
    GHashTable *games = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree char *folder =
        seats->directory ? g_build_filename(seats->directory, FOLDER, NULL) : NULL;
    g_autoptr(GDir) files = folder ? g_dir_open(folder, 0, NULL) : NULL;

    for (const char *name; files && (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *text = NULL;
        g_auto(GStrv) parts = g_strsplit(
            g_file_get_contents(path, &text, NULL, NULL) ? g_strstrip(text) : "", " ", 2);

        if (g_strv_length(parts) == 2)
            g_hash_table_insert(games, text_safe(parts[1], TOKEN_SIZE - 1),
                                text_safe(parts[0], GAME_ID_SIZE - 1));
    }
    return games;
}
