#include "client/bridge/prepare.h"

#include <string.h>

#include "client/base/locale.h"
#include "client/bridge/gomocup.h"
#include "client/bridge/pipes.h"
#include "common/base/error.h"
#include "common/base/text.h"

static void add_word(Options *options, const char *word)
{
    g_autofree char *before = options->subject;

    options->subject = g_strconcat(before ? before : "", " ", word, NULL);
}

bool prepare_match(Options *options, GError **error)
{
    g_auto(GStrv) argv = program_split_command(options->engine);
    g_auto(PlayRequest) given = {0};
    g_auto(PlayRequest) whole = {0};
    Failure failure = {.lang = locale_lang()};

    if (!argv)
        return problem_of_kind(error, PROBLEM_USAGE, "%s",
                               tr("--engine and --bot need a command, with quotes that match"));
    g_autofree char *program = g_path_get_basename(
        options->is_bot ? argv[g_strv_length(argv) > 1 && *argv[1] != '-' && strchr(argv[1], '.')]
                        : argv[0]);
    if (!options->name)
        options->name = text_safe(program, NAME_LENGTH_MAX);
    if (options->task == TASK_JOIN || options->task == TASK_ENTER || options->task == TASK_ACCEPT)
        return true;
    play_request_read(&given, options->subject ? options->subject : "", &failure);
    if (!request_has(&given.request, "rows") && !options->file && !options->is_bot)
        add_word(options, "gomoku");
    if (!request_has(&given.request, "opponent") && !given.request.to)
        add_word(options, options->local || options->file ? "computer" : "human");
    play_request_read(&whole, options->subject, &failure);
    if (options->local && whole.request.opponent != OPPONENT_COMPUTER)
        problem(error, "%s", tr("with --local, an engine can only play the computer"));
    else if (options->file || options->is_bot || gomocup_can_express(&whole.request.rules, error))
        return true;
    (*error)->code = PROBLEM_USAGE;
    return false;
}
