#include "client/screen/keys.h"

#include "client/base/locale.h"
#include "client/net/requests.h"

static bool can_chat(const Model *model)
{
    return model->place == PLACE_GAME && !model->options->local && !model_in_puzzle(model);
}

static bool can_mute(const Model *model)
{
    return can_chat(model) && !model->muted && !model_against_computer(model);
}

static bool can_unmute(const Model *model)
{
    return can_chat(model) && model->muted;
}

static bool has_chat_to_report(const Model *model)
{
    return can_chat(model) && model->chat.length > 0;
}

static bool has_no_offer(const Model *model)
{
    return model->state.offer.kind == OFFER_NONE && !model_in_puzzle(model);
}

static bool is_offered(const Model *model, OfferKind kind)
{
    return model_may(model, ACTION_DECLINE) && model->state.offer.kind == kind;
}

static bool is_offered_draw(const Model *model)
{
    return is_offered(model, OFFER_DRAW);
}

static bool is_offered_takeback(const Model *model)
{
    return is_offered(model, OFFER_TAKEBACK);
}

static bool is_offered_rematch(const Model *model)
{
    return is_offered(model, OFFER_REMATCH);
}

static bool is_waiting(const Model *model)
{
    return model->place == PLACE_WAITING && !model_corresponds(model);
}

static bool waits_for_days(const Model *model)
{
    return model->place == PLACE_WAITING && model_corresponds(model);
}

static bool has_next_game(const Model *model)
{
    return model_corresponds(model) && model->has_next_game;
}

static bool can_replay(const Model *model)
{
    return model->place == PLACE_GAME && !model_is_playing(model);
}

static bool can_go_to_menu(const Model *model)
{
    return can_replay(model) || model_in_puzzle(model) || model_corresponds(model);
}

static bool is_no_puzzle(const Model *model)
{
    return !model_in_puzzle(model);
}

static bool has_next_level(const Model *model)
{
    return model->place == PLACE_GAME && model->next_level > 0;
}

/* After a game against the computer too, so that one who is alone has somewhere to go. */
static bool can_go_to_puzzles(const Model *model)
{
    return model_is_over(model) && model_against_computer(model) && !model_in_puzzle(model);
}

/* No seat is kept in a game without a server. */
static bool loses_by_quitting(const Model *model)
{
    return model->options->local && model_is_playing(model) && !model_in_puzzle(model);
}

static bool can_quit(const Model *model)
{
    return !loses_by_quitting(model);
}

/* clang-format off */
#define DECLARE(digit) {digit, EFFECT_DECLARE, N_("1-8 declare that many"), .unlisted = (digit) > '1'}
/* clang-format on */

static const Binding BINDINGS[] = {
    {'y', EFFECT_ASK, N_("y accept"), is_offered_draw, .ask = ASK_DRAW},
    {'y', EFFECT_ASK, N_("y accept"), is_offered_rematch, .ask = ASK_REMATCH},
    /* Not y: an offer may take another's place while that key is on its way. */
    {'b', EFFECT_ASK, N_("b allow the takeback"), is_offered_takeback, .ask = ASK_TAKEBACK},
    {'x', EFFECT_CHOOSE, N_("x play as MARK"), .take = TAKE_X},
    {'o', EFFECT_CHOOSE, N_("o play as MARK"), .take = TAKE_O},
    {'a', EFFECT_CHOOSE, N_("a add two stones"), .take = TAKE_MORE},
    {'p', EFFECT_CHOOSE, N_("p propose ten fifth stones"), .take = TAKE_PROPOSE},
    DECLARE('1'),
    DECLARE('2'),
    DECLARE('3'),
    DECLARE('4'),
    DECLARE('5'),
    DECLARE('6'),
    DECLARE('7'),
    DECLARE('8'),
    {'p', EFFECT_ASK, N_("p pass"), .ask = ASK_PASS},
    {'n', EFFECT_ASK, N_("n decline"), .ask = ASK_DECLINE},
    {'?', EFFECT_ASK, N_("? hint"), .ask = ASK_HINT, .confirmation = CONFIRM_NOTHING},
    {'d', EFFECT_ASK, N_("d draw"), has_no_offer, .ask = ASK_DRAW},
    {'b', EFFECT_ASK, N_("b take back"), has_no_offer, .ask = ASK_TAKEBACK},
    {'r', EFFECT_ASK, N_("r resign"), is_no_puzzle, .ask = ASK_RESIGN, CONFIRM_YES,
     .question = N_("Resign? Type y:")},
    {'r', EFFECT_ASK, N_("r rematch"), has_no_offer, .ask = ASK_REMATCH},
    {'r', EFFECT_ASK, N_("r rematch"), is_offered_rematch, ASK_REMATCH, .unlisted = true},
    {'r', EFFECT_ASK, N_("r try again"), model_in_puzzle, .ask = ASK_REMATCH},
    {'s', EFFECT_ASK, N_("s solution"), model_in_puzzle, .ask = ASK_SOLUTION},
    {'n', EFFECT_PUZZLE, N_("n next puzzle"), .works = model_in_puzzle},
    {'d', EFFECT_DAILY_PUZZLE, N_("d today's puzzle"), .works = model_in_puzzle},
    {'n', EFFECT_NEXT_LEVEL, N_("n play level LEVEL"), .works = has_next_level},
    {'g', EFFECT_NEXT_GAME, N_("g next game"), .works = has_next_game},
    {'c', EFFECT_CALL_OFF, N_("c cancel the game"), .works = waits_for_days},
    {'p', EFFECT_PUZZLE, N_("p puzzles"), .works = can_go_to_puzzles},
    {'v', EFFECT_REVIEW, N_("v replay"), .works = can_replay},
    {'t', EFFECT_TALK, N_("t talk"), can_chat, .confirmation = CONFIRM_NOTHING},
    {'u', EFFECT_ASK, N_("u mute"), can_mute, .ask = ASK_MUTE},
    {'u', EFFECT_ASK, N_("u unmute"), can_unmute, .ask = ASK_UNMUTE},
    {'!', EFFECT_REPORT, N_("! report"), .works = has_chat_to_report},
    {'m', EFFECT_ASK, N_("m menu"), can_go_to_menu, .ask = ASK_LEAVE},
    {'c', EFFECT_ASK, N_("c cancel the game"), is_waiting, .ask = ASK_LEAVE},
    {'i', EFFECT_GUIDE, N_("i rules"), .works = NULL},
    {'q', EFFECT_QUIT, N_("q quit"), loses_by_quitting, .confirmation = CONFIRM_YES,
     .question = N_("Quit, and lose this game? Type y:")},
    {'q', EFFECT_QUIT, N_("q quit"), .works = can_quit},
};

bool keys_works(const Binding *binding, const Model *model)
{
    const Action action = binding->effect == EFFECT_CHOOSE    ? ACTION_CHOOSE
                          : binding->effect == EFFECT_DECLARE ? ACTION_DECLARE
                          : binding->effect == EFFECT_ASK     ? session_action_of(binding->ask)
                                                              : ACTIONS;

    return (action == ACTIONS || model_may(model, action)) &&
           (action != ACTION_CHOOSE || due_offers(model->state.due, binding->take)) &&
           (!binding->works || binding->works(model));
}

const Binding *keys_find(const Model *model, gunichar key)
{
    for (size_t i = 0; i < G_N_ELEMENTS(BINDINGS); i++)
        if (BINDINGS[i].key == key && keys_works(&BINDINGS[i], model))
            return &BINDINGS[i];
    return NULL;
}

bool keys_have_column_t(const Model *model)
{
    return model_is_playing(model) && model->state.game.rules.cols > 't' - 'a';
}

char *keys_label(const Model *model, const Binding *binding)
{
    GString *label = g_string_new(tr(binding->label));

    g_string_replace(label, "MARK", model->options->marks[binding->take == TAKE_O], 1);
    g_string_replace(label, "LEVEL", LEVEL_WORDS[level_of_number(model->next_level)], 1);
    return g_string_free(label, FALSE);
}

char *keys_list(const Model *model)
{
    GString *keys = g_string_new(NULL);

    if (model_may(model, ACTION_MOVE) && model->sending == CELL_NONE)
        g_string_append_printf(keys, "%s  ",
                               model_notation_for(model, &model->state.game.rules) ==
                                       NOTATION_LETTERS
                                   ? tr("Arrows move  Enter play  h8 type a cell")
                                   : tr("Arrows move  Enter play  1-9 type a cell"));
    else if (model->place == PLACE_GAME)
        g_string_append_printf(keys, "%s  ", tr("Arrows look"));
    if (model_is_my_turn(model) && keys_have_column_t(model) && can_chat(model))
        g_string_append_printf(keys, "%s  ", tr("Shift-T for column t"));
    for (size_t i = 0; i < G_N_ELEMENTS(BINDINGS); i++) {
        g_autofree char *label = !BINDINGS[i].unlisted && keys_works(&BINDINGS[i], model)
                                     ? keys_label(model, &BINDINGS[i])
                                     : NULL;
        if (label)
            g_string_append_printf(keys, "%s  ", label);
    }
    return g_strchomp(g_string_free(keys, FALSE));
}
