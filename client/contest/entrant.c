#include "client/contest/entrant.h"

#include <sys/stat.h>

#include "client/base/locale.h"
#include "common/base/error.h"
#include "common/base/text.h"

#define COMPUTER "computer:"

static void clear(gpointer data)
{
    Entrant *entrant = data;

    g_free(entrant->digest);
    g_free(entrant->directory);
    g_strfreev(entrant->build);
    g_strfreev(entrant->run);
    g_free(entrant->build_output);
    g_free(entrant->fault);
}

/* A path's last part. A file loses its extension, but not the 2 of engine-1.2. */
static char *stem_of(const char *path)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *last = g_path_get_basename(whole);
    char *dot = strrchr(last, '.');

    if (dot && dot > last && g_ascii_isalpha(dot[1]) && !g_file_test(path, G_FILE_TEST_IS_DIR))
        *dot = '\0';
    return g_utf8_validate(last, -1, NULL) ? g_utf8_normalize(last, -1, G_NORMALIZE_NFC)
                                           : locale_decode(last);
}

/* A second of one name becomes "ada (2)". */
static void give_name(Entrant *entrant, const char *stem, GHashTable *taken)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(stem));

    for (int copy = 1;; copy++) {
        g_autofree char *suffix = copy == 1 ? g_strdup("") : g_strdup_printf(" (%d)", copy);
        g_autofree char *start =
            text_safe(*trimmed ? trimmed : "?", NAME_LENGTH_MAX - strlen(suffix));

        g_snprintf(entrant->name, sizeof entrant->name, "%s%s", g_strdelimit(start, "/", '?'),
                   suffix);
        if (g_hash_table_add(taken, g_utf8_casefold(entrant->name, -1)))
            return;
    }
}

static bool identify(Entrant *entrant, GHashTable *taken, GError **error)
{
    const bool is_computer = g_ascii_strncasecmp(entrant->path, COMPUTER, strlen(COMPUTER)) == 0;
    g_autofree char *stem =
        is_computer ? g_ascii_strdown(entrant->path, -1) : stem_of(entrant->path);

    entrant->level = is_computer
                         ? (Level)vocabulary_find(LEVEL_WORDS, stem + strlen(COMPUTER), LEVEL_NONE)
                         : LEVEL_NONE;
    give_name(entrant, stem, taken);
    if (is_computer)
        return entrant->level != LEVEL_NONE ||
               problem_of_kind(
                   error, PROBLEM_USAGE,
                   tr("%s: the levels are 1 to 12, random, easy, medium, strong and hard"),
                   entrant->name);
    return lstat(entrant->path, &(struct stat){0}) == 0 ||
           problem_errno(error, "%s", entrant->path);
}

GArray *entrants_new(char *const *paths, GError **error)
{
    g_autoptr(GArray) entrants = g_array_new(FALSE, TRUE, sizeof(Entrant));
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    g_array_set_clear_func(entrants, clear);
    for (; *paths; paths++) {
        Entrant entrant = {.path = *paths};

        if (entrants->len == ENTRANTS_MAX) {
            problem_of_kind(error, PROBLEM_USAGE, tr("a contest has at most %d entrants"),
                            ENTRANTS_MAX);
            return NULL;
        }
        if (!identify(&entrant, taken, error))
            return NULL;
        g_array_append_val(entrants, entrant);
    }
    return g_steal_pointer(&entrants);
}
