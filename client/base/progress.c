#include "client/base/progress.h"

#include <unistd.h>

#include "common/base/paths.h"

#define GROUP "progress"

static char *path_of_file(void)
{
    g_autofree char *directory = paths_state_directory();

    return isatty(STDIN_FILENO) ? g_build_filename(directory, "progress", NULL) : NULL;
}

static int read_number(GKeyFile *file, const char *key, int min, int max)
{
    const int number = g_key_file_get_integer(file, GROUP, key, NULL);

    return CLAMP(number, min, max);
}

static void read_counts(GKeyFile *file, const char *key, int *counts)
{
    gsize length = 0;
    g_autofree int *list = g_key_file_get_integer_list(file, GROUP, key, &length, NULL);

    for (gsize i = 0; list && i < MIN(length, LADDER_STEPS); i++)
        counts[i] = CLAMP(list[i], 0, G_MAXINT / 2);
}

Progress progress_load(void)
{
    g_autofree char *path = path_of_file();
    g_autoptr(GKeyFile) file = g_key_file_new();

    if (path)
        g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, NULL);
    Progress progress = {read_number(file, "level", 1, LADDER_STEPS),
                         read_number(file, "losses", 0, 1),
                         .skill = read_number(file, "skill", 1, SKILL_MAX)};
    read_counts(file, "won", progress.won);
    read_counts(file, "lost", progress.lost);
    return progress;
}

/* A failure only means that it is not remembered. */
static void save(Progress *progress)
{
    g_autofree char *path = path_of_file();
    g_autofree char *directory = paths_state_directory();
    g_autoptr(GKeyFile) file = g_key_file_new();

    g_key_file_set_integer(file, GROUP, "level", progress->level);
    g_key_file_set_integer(file, GROUP, "losses", progress->losses);
    g_key_file_set_integer_list(file, GROUP, "won", progress->won, LADDER_STEPS);
    g_key_file_set_integer_list(file, GROUP, "lost", progress->lost, LADDER_STEPS);
    g_key_file_set_integer(file, GROUP, "skill", progress->skill);
    if (path && g_mkdir_with_parents(directory, 0700) == 0)
        g_key_file_save_to_file(file, path, NULL);
}

bool progress_counts(const State *state, Side own)
{
    const Player *opponent = &state->game.players[side_other(own)];
    const Rules *rules = &state->game.rules;

    return level_step(opponent->computer) > 0 && opponent->replaced_at < 0 && !state->from_setup &&
           rules->k >= GOMOKU_K && !rules_variant(rules)->line_loses &&
           state->result.winner != SIDE_NONE;
}

static void count_game(Progress *progress, int step, bool won)
{
    (won ? progress->won : progress->lost)[step - 1]++;
    /* A win below the suggested level, or a loss above it, says nothing new. */
    if (won ? step < progress->level : step > progress->level)
        return;
    const bool steps_down = !won && progress->losses > 0;
    progress->level = CLAMP(step + won - steps_down, 1, LADDER_STEPS);
    progress->losses = !won && !steps_down;
}

void progress_note(const State *state, Side own)
{
    Progress progress = progress_load();

    if (state->puzzle.number > 0)
        progress.skill = state->puzzle.skill;
    else if (progress_counts(state, own))
        count_game(&progress, level_step(state->game.players[side_other(own)].computer),
                   state->result.winner == own);
    else
        return;
    save(&progress);
}
