#include "client/views/one_shot_request.h"

#include <string.h>

#include "client/base/secrets.h"
#include "client/net/requests.h"
#include "common/protocol/parse.h"
#include "common/render/narrate.h"
#include "common/render/own_games.h"
#include "common/render/people.h"
#include "common/render/standings.h"

static gboolean put_minutes_until(const GMatchInfo *match, GString *out,
                                  gpointer unused G_GNUC_UNUSED)
{
    enum { DAY_SECONDS = 24 * 3600 };
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    const int64_t minutes = (g_ascii_strtoll(parts[1], NULL, 10) - g_date_time_get_hour(now)) * 60 +
                            g_ascii_strtoll(parts[2], NULL, 10) - g_date_time_get_minute(now);
    char number[G_ASCII_DTOSTR_BUF_SIZE];

    g_string_append_printf(
        out, "start=%s",
        g_ascii_formatd(
            number, sizeof number, "%.3f",
            (double)((minutes * 60 - g_date_time_get_second(now) + DAY_SECONDS) % DAY_SECONDS) /
                60));
    return TRUE;
}

static bool is_organisers(const char *type)
{
    return g_strv_contains((const char *const[]){"begin", "cancel", "remove", NULL}, type);
}

static char *complete(const Session *session, const char *line)
{
    g_autoptr(GRegex) time =
        g_regex_new("start=([01]?[0-9]|2[0-3]):([0-5][0-9])", G_REGEX_CASELESS, 0, NULL);
    g_auto(TypedLine) typed = {0};

    typed_split(&typed, line, strlen(line));
    g_auto(GStrv) words = g_strsplit(typed.words, " ", 2);
    g_autofree char *token =
        words[0] && is_organisers(typed.word)
            ? secrets_load(&session_model(session)->options->invite_address, words[0])
            : NULL;
    if (token && !strstr(typed.words, token))
        return g_strjoin(" ", typed.word, words[0], token, words[1], NULL);
    return g_regex_replace_eval(time, line, -1, 0, 0, put_minutes_until, NULL, NULL);
}

bool one_shot_send(Session *session, const char *line, cJSON *setups, Failure *failure)
{
    g_autofree char *whole = complete(session, line);
    g_autoptr(cJSON) owned = setups;
    g_auto(Parsed) parsed = {0};

    if (!parse_typed(&parsed, whole, strlen(whole), &(TypedContext){.running = true}, failure))
        return parsed.spec && is_organisers(parsed.spec->type) && strchr(line, ' ') &&
               strcmp(whole, line) == 0 &&
               fail_with(failure, ERROR_BAD_TOKEN,
                         "no organiser's token for that tournament is saved on this computer under "
                         "this server's address");
    if (strcmp(parsed.spec->type, "enter") == 0 &&
        session_model(session)->options->task == TASK_ASK)
        return fail_with(failure, ERROR_NOT_ALLOWED, "an entrant must stay connected; use --enter");
    if (parsed.request.password)
        return fail_with(
            failure, ERROR_NOT_ALLOWED,
            "a password typed here would be visible; use the menu, --register or --login");
    if (owned) {
        cJSON_DeleteItemFromObjectCaseSensitive(parsed.json, "setups");
        cJSON_AddItemToObject(parsed.json, "setups", g_steal_pointer(&owned));
    }
    return session_send(session, parsed.spec->type, g_steal_pointer(&parsed.json)) ||
           fail_with(failure, ERROR_NOT_ALLOWED,
                     "that is no request about accounts or tournaments");
}

static void put_ways_in(const TextWriter *writer, const Options *options,
                        const TournamentView *view)
{
    g_autofree char *server = options_name_server(options);
    g_autofree char *command = g_strconcat("inarow ", server, NULL);

    write_line(writer, "Players take part with: %s --enter %s", command, view->id);
    if (*view->url)
        write_line(writer, "Or in a browser: %s", view->url);
    write_line(writer, "You begin it with: %s --ask 'begin %s'", command, view->id);
    if (*view->url)
        write_line(writer, "Your own link, with Begin and Remove: %s#%s", view->url, view->token);
}

void one_shot_describe(const TextWriter *writer, const Model *model, const Message *message)
{
    if (message->type == MESSAGE_ACCOUNT)
        write_line(writer, "You are logged in as %s.", message->account.person.name);
    else if (message->type == MESSAGE_PROFILE)
        narrate_profile(writer, &message->profile);
    else if (message->type == MESSAGE_TOURNAMENT)
        narrate_tournament(writer, &message->tournament);
    else if (message->type == MESSAGE_GAMES && message->games.count == 0)
        write_line(writer, "There are no games here now.");
    else if (message->type == MESSAGE_GAMES && message->games.seats)
        own_games_narrate(writer, &message->games);
    else if (message->type == MESSAGE_OK)
        write_line(writer, "Done.");
    else
        narrate_message(writer, message);
    if (message->type == MESSAGE_TOURNAMENT && *message->tournament.token &&
        !*message->tournament.you)
        put_ways_in(writer, model->options, &message->tournament);
}
