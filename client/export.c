#include "client/export.h"

#include <stdio.h>

#include "client/base/game_file.h"
#include "client/base/locale.h"
#include "client/base/my_games.h"
#include "client/net/requests.h"
#include "common/base/error.h"
#include "common/formats/records.h"

/* A long export may meet the server's limit on requests. */
enum { TRIES = 3, TRY_AGAIN_MS = 1000 };

typedef struct {
    const Options *options;
    int count;
    int unreadable;
    Millis pruned_until;
    GError *error;
} Export;

static bool write_game(void *context, const FoundGame *game)
{
    Export *export = context;
    g_autoptr(GString) text = g_string_new(NULL);

    if (game->warning && export->count == 0)
        locale_print(stderr, "inarow: %s: %s", export->options->file, game->warning);
    else if (game->warning)
        locale_print(stderr, tr("inarow: %s: game %d: %s"), export->options->file,
                     export->count + 1, game->warning);
    if (export->count++ > 0 && export->options->as == FILE_PSQ)
        return problem(
            &export->error, "%s",
            tr("a PSQ file holds one game, so only the first is written; SGF holds many"));
    const char *refusal = records_write(text, &game->record, game->tree, export->options->as);
    if (refusal)
        return problem(&export->error, "%s", tr(refusal));
    if (game->tree && export->options->as == FILE_PSQ)
        locale_print(stderr, "inarow: %s: %s", export->options->file,
                     tr("PSQ holds no variations or comments, so they are left out"));
    return fputs(text->str, stdout) >= 0 || problem_errno(&export->error, "stdout");
}

static bool is_own(const Export *export)
{
    return strcmp(export->options->subject, "mine") == 0;
}

static bool finish(Export *export, GError **error)
{
    if (!export->error && fflush(stdout) != 0)
        problem_errno(&export->error, "stdout");
    if (export->error)
        g_propagate_error(error, export->error);
    return !export->error;
}

bool export_file(const Options *options, GError **error)
{
    Export export = {.options = options};

    return game_file_read(options, options->file, (FileReading){write_game, .context = &export},
                          error) &&
           finish(&export, error);
}

/* Asks for the game or, without one, for the room's page. NULL if nothing comes of it. */
static const Message *ask(Session *session, Export *export, const char *game, const char *after)
{
    const char *subject = export->options->subject;

    for (int tries = 1;; tries++) {
        if (game)
            session_visit(session, VISIT_RECORD, game);
        else if (is_own(export))
            session_list(session, LISTING_PLAYER, session_model(session)->self.name, after);
        else if (*subject == '@')
            session_list(session, LISTING_FINISHED, subject[1] ? subject + 1 : NULL, after);
        else
            session_list(session, LISTING_TOURNAMENT, subject, after);
        const SessionEvent reply = session_await_reply(session);
        if (reply.kind != SESSION_REFUSAL)
            return reply.message;
        if (tries == TRIES || export->count == 0) {
            problem(&export->error, "%s", reply.sentence);
            return NULL;
        }
        session_wait(session, -1, millis_steady() + TRY_AGAIN_MS);
    }
}

static bool export_game(Session *session, Export *export, const char *game)
{
    const Message *reply = ask(session, export, game, NULL);

    return reply && reply->type == MESSAGE_RECORD &&
           write_game(export, &(FoundGame){.record = reply->record});
}

/* Returns the next page's cursor, as a new string, or NULL. */
static char *export_page(Session *session, Export *export, const char *after)
{
    g_auto(Decoded) kept = {0};
    const bool is_guests = is_own(export) && !*session_model(session)->self.name;

    if (is_guests)
        my_games_page(&export->options->invite_address.address, after, &kept);
    const Message *reply = is_guests ? &kept.message : ask(session, export, NULL, after);

    if (!reply || reply->type != MESSAGE_GAMES)
        return NULL;
    export->unreadable += reply->games.unreadable;
    export->pruned_until = reply->games.pruned_until;
    const int count = reply->games.count;
    g_autofree Summary *rows = g_memdup2(reply->games.rows, (size_t)count * sizeof *rows);
    g_autofree char *next = g_strdup(reply->games.next);
    for (int i = 0; i < count; i++)
        if (!export_game(session, export, rows[i].id))
            return NULL;
    return g_steal_pointer(&next);
}

/* The number of games that the tournament has recorded; -1 if the id is no tournament's, and so may
 * be a game's. */
static int count_records(Session *session, const char *id)
{
    session_ask_standings(session, id);
    const Message *reply = session_await_reply(session).message;
    return reply && reply->type == MESSAGE_TOURNAMENT ? reply->tournament.records : -1;
}

/* A tournament knows how many it has had. Of a room, only the date of the last deletion is known.
 */
static void tell_what_is_missing(Export *export, int records)
{
    const int missing = MAX(records - export->count, export->unreadable);
    g_autoptr(GDateTime) pruned = g_date_time_new_from_unix_utc(export->pruned_until / 1000);
    g_autofree char *day = pruned ? g_date_time_format(pruned, "%F") : NULL;

    if (missing > 0)
        problem(&export->error,
                tr("games that the server has deleted or cannot read are missing: %d of %d"),
                missing, export->count + missing);
    else if (export->pruned_until > 0 && day)
        locale_print(stderr,
                     tr("The server has deleted games that ended up to %s. Any that were played "
                        "here are missing."),
                     day);
    else if (export->count == 0 && is_own(export))
        locale_print(stderr, "%s", tr("You have no finished games here."));
    else if (export->count == 0)
        locale_print(stderr, tr("There are no finished games in %s."), export->options->subject);
}

bool export_stored(Session *session, GError **error)
{
    Export export = {.options = session_model(session)->options};
    const int records = *export.options->subject == '@' || is_own(&export)
                            ? 0
                            : count_records(session, export.options->subject);

    /* Any reply comes after that to the login, which names the account. */
    if (is_own(&export) && session_send(session, "who", NULL))
        session_await_reply(session);

    if (records < 0) {
        export_game(session, &export, export.options->subject);
        return finish(&export, error);
    }
    for (char *next = export_page(session, &export, NULL); next;) {
        g_autofree char *after = next;

        next = export_page(session, &export, after);
    }
    if (!export.error)
        tell_what_is_missing(&export, records);
    return finish(&export, error);
}
