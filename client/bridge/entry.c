#include "client/bridge/entry.h"

#include <string.h>

#include "client/base/locale.h"
#include "client/bridge/records.h"
#include "client/net/requests.h"
#include "common/base/error.h"
#include "common/render/phrase.h"
#include "common/render/standings.h"

typedef struct {
    Turns blank;
    Turns turns;
    Rules rules;
    char game[GAME_ID_SIZE]; /* the one that `turns` is for; empty between games */
    bool is_fresh;           /* the engine is ready for a new game */
} Entry;

/* Without a break, the next game may have begun before this loop sees the last one's end. */
static bool report_finished(Session *session, GError **error)
{
    State state;
    Side own = SIDE_NONE;

    while (!session_is_busy(session) && session_take_finished(session, &state, &own)) {
        g_autoptr(GString) text = g_string_new(NULL);
        TextWriter writer = model_writer(session_model(session), text);

        writer.you = own;
        phrase_result(&writer, &state.game, &state.result);
        locale_print(stderr, tr("Game %s against %s: %s"), state.game.id,
                     phrase_player(&writer, &state.game.players[side_other(own)]).text, text->str);
        if (!records_print(session, state.game.id, NULL, error))
            return false;
    }
    return true;
}

static bool follow_game(Entry *entry, GError **error)
{
    const Model *model = session_model(entry->blank.session);
    const bool is_same = strcmp(entry->game, model->state.game.id) == 0;

    if (is_same && model_is_over(model))
        *entry->game = '\0';
    if (is_same || !model_is_playing(model))
        return true;
    g_strlcpy(entry->game, model->state.game.id, sizeof entry->game);
    board_free(entry->turns.board);
    entry->turns = entry->blank;
    entry->turns.board = board_new_free(&entry->rules);
    const bool was_fresh = entry->is_fresh;
    entry->is_fresh = false;
    return (was_fresh || turns_prepare(&entry->turns, &entry->rules, error)) &&
           follow_game(entry, error);
}

static const TournamentView *await_standings(Session *session, GError **error)
{
    session_ask_standings(session, session_model(session)->options->subject);
    const Message *reply = session_await_message(session, error);
    return reply && reply->type == MESSAGE_TOURNAMENT ? &reply->tournament : NULL;
}

/* The engine is tried before it is entered. */
static bool enter(Entry *entry, GError **error)
{
    Session *session = entry->blank.session;
    const TournamentView *view = await_standings(session, error);

    if (!view)
        return false;
    entry->rules = view->rules;
    entry->blank.control = view->control;
    if (!turns_prepare(&entry->blank, &entry->rules, error))
        return false;
    session_enter(session, session_model(session)->options->subject);
    const Message *reply = session_await_message(session, error);
    if (reply && reply->type == MESSAGE_TOURNAMENT)
        locale_print(stderr, tr("You have entered as %s."),
                     phrase_name(reply->tournament.you).text);
    return reply != NULL;
}

static bool print_standings(Session *session, GError **error)
{
    const TournamentView *view = await_standings(session, error);
    g_autoptr(GString) text = g_string_new(NULL);
    const TextWriter writer = model_writer(session_model(session), text);

    if (!view)
        return !*error;
    narrate_tournament(&writer, view);
    locale_print(stderr, "%s", g_strchomp(text->str));
    return view->stage > STAGE_RUNNING ||
           problem(error, "%s", tr("you are no longer in the tournament"));
}

bool entry_run(const Turns *blank, GError **error)
{
    Session *session = blank->session;
    const Model *model = session_model(session);
    Entry entry = {*blank, .is_fresh = true};
    bool staying = enter(&entry, error);

    entry.blank.from_setup = true;
    while (staying && (staying = report_finished(session, error)) &&
           (model->entered || model_is_playing(model) || session_is_busy(session)) &&
           (staying = follow_game(&entry, error))) {
        const bool had_turn = model_is_my_turn(model) && !session_is_busy(session);

        if (model_is_playing(model))
            turns_act(&entry.turns);
        /* Its game may have ended while it thought. */
        staying = turns_wait(session, had_turn, error);
    }
    board_free(entry.turns.board);
    return staying ? print_standings(session, error) : !*error;
}
