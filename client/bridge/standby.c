#include "client/bridge/standby.h"

#include <stdio.h>

#include "client/base/locale.h"
#include "client/bridge/records.h"
#include "client/net/requests.h"
#include "common/base/error.h"
#include "common/render/phrase.h"

typedef struct {
    Turns blank;
    Turns turns;
    PlayRequest words;
    char game[GAME_ID_SIZE]; /* the one that `turns` is for; empty between games */
    bool is_fresh;           /* the engine is ready for a new game */
} Standby;

/* Rules, a clock and `rated` each count only if the words name them. A correspondence game would
 * keep the program from all others for weeks. */
static bool fits(const Request *words, const Challenge *challenge)
{
    const bool names_rules = request_has(words, "rows") || request_has(words, "variant") ||
                             request_has(words, "opening");

    return challenge->control.turn_ms == 0 &&
           (!names_rules || rules_equal(&words->rules, &challenge->rules)) &&
           (!words->rated || challenge->rated) &&
           (!request_has(words, "clock") ||
            (words->control.base_ms == challenge->control.base_ms &&
             words->control.increment_ms == challenge->control.increment_ms));
}

static void decline(Session *session, Challenge challenge, const char *cause)
{
    cJSON *fields = cJSON_CreateObject();

    locale_print(stderr, tr("Declined %s from %s: %s."),
                 phrase_terms(&challenge.rules, &challenge.control, challenge.rated).text,
                 challenge.from.name, cause);
    cJSON_AddStringToObject(fields, "game", challenge.game.id);
    session_send(session, "decline", fields);
}

/* The oldest that fits is taken once the player is free. The others are declined at once. */
static void answer_challenges(Standby *standby)
{
    Session *session = standby->blank.session;
    const Self *self = &session_model(session)->self;
    g_autoptr(GError) fault = NULL;

    for (int i = self->challenge_count; i-- > 0;)
        if (!fits(&standby->words.request, &self->challenges[i]))
            decline(session, self->challenges[i], tr("it does not fit the words of --accept"));
    if (self->challenge_count == 0 || *standby->game || session_is_busy(session))
        return;

    const Challenge oldest = self->challenges[self->challenge_count - 1];
    standby->blank.control = oldest.control;
    standby->is_fresh = turns_prepare(&standby->blank, &oldest.rules, &fault);
    if (standby->is_fresh)
        session_accept(session, oldest.game.id);
    else if (fault)
        decline(session, oldest, fault->message);
}

static void begin_game(Standby *standby)
{
    const Summary game = session_model(standby->blank.session)->state.game;
    g_autoptr(GError) fault = NULL;

    g_strlcpy(standby->game, game.id, sizeof standby->game);
    board_free(standby->turns.board);
    standby->turns = standby->blank;
    standby->turns.control = game.control;
    standby->turns.board = board_new_free(&game.rules);
    if (!standby->is_fresh && !turns_prepare(&standby->turns, &game.rules, &fault) && fault)
        turns_forfeit(&standby->turns, game.id, fault);
    standby->is_fresh = false;
}

static void end_game(Standby *standby)
{
    const Model *model = session_model(standby->blank.session);
    g_autofree char *id = g_strdup(standby->game);
    g_autoptr(GString) text = g_string_new(NULL);
    const TextWriter writer = model_writer(model, text);

    *standby->game = '\0';
    if (!model_is_over(model))
        return;
    phrase_result(&writer, &model->state.game, &model->state.result);
    locale_print(stderr, tr("Game %s against %s: %s"), id,
                 phrase_player(&writer, &model->state.game.players[side_other(model->you)]).text,
                 text->str);
    records_print(standby->blank.session, id, NULL, NULL);
}

/* True if it has waited for a program, so that the model may have moved on meanwhile. */
static bool act(Standby *standby)
{
    Session *session = standby->blank.session;
    const Model *model = session_model(session);
    const bool has_turn = model_is_my_turn(model);

    if (model_is_playing(model) && strcmp(standby->game, model->state.game.id) != 0) {
        begin_game(standby);
        return true;
    }
    if (*standby->game && !model_is_playing(model)) {
        end_game(standby);
        return true;
    }
    if (model_is_playing(model))
        turns_act(&standby->turns);
    else if (*model->self.game.id)
        session_accept(session, NULL);
    else if (model->self.challenge_count == 0 && model_may(model, ACTION_DECLINE))
        session_ask(session, ASK_REMATCH);
    answer_challenges(standby);
    return has_turn;
}

/* The program is tried first, so that one which cannot start is refused at once. */
static bool get_ready(Standby *standby, GError **error)
{
    const Options *options = session_model(standby->blank.session)->options;
    const Request *words = &standby->words.request;
    Failure failure = {.lang = locale_lang()};

    if (!play_request_read(&standby->words, options->subject, &failure))
        return problem_of_kind(error, PROBLEM_USAGE, "--accept: %s", failure.message);
    if (!turns_prepare(&standby->blank,
                       request_has(words, "rows")
                           ? &words->rules
                           : &(Rules){GOMOKU_SIZE, GOMOKU_SIZE, .k = GOMOKU_K},
                       error))
        return false;
    locale_print(stderr, "%s", tr("Waiting for challenges. Ctrl-C ends it."));
    return true;
}

bool standby_run(const Turns *blank, GError **error)
{
    Session *session = blank->session;
    Standby standby = {.blank = *blank};

    standby.blank.from_setup = true;
    for (bool staying = get_ready(&standby, error); staying;) {
        const bool may_be_due =
            !session_is_busy(session) && !model_is_halted(session_model(session)) && act(&standby);
        staying = turns_wait(session, may_be_due, error);
    }
    board_free(standby.turns.board);
    play_request_clear(&standby.words);
    return !*error;
}
