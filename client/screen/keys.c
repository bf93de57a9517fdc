#include "client/screen/keys.h"

#include "client/base/locale.h"

static bool can_offer_draw(const Model *model)
{
    return model_is_playing(model) && model->state.offer.kind == OFFER_NONE;
}

static bool can_offer_rematch(const Model *model)
{
    return model_can_rematch(model) && model->state.offer.kind == OFFER_NONE;
}

static bool can_get_hint(const Model *model)
{
    return model_against_computer(model) && model_is_my_turn(model) && !model_must_choose(model);
}

static bool can_chat(const Model *model)
{
    return model->place == PLACE_GAME && !model->options->local;
}

static bool can_mute(const Model *model)
{
    return can_chat(model) && !model->muted && !model_against_computer(model);
}

static bool can_unmute(const Model *model)
{
    return can_chat(model) && model->muted;
}

static bool is_offered_draw(const Model *model)
{
    return model_is_offered(model) && model->state.offer.kind == OFFER_DRAW;
}

static bool is_offered_takeback(const Model *model)
{
    return model_is_offered(model) && model->state.offer.kind == OFFER_TAKEBACK;
}

static bool can_take_back(const Model *model)
{
    if (!model_allows_takeback(model))
        return false;
    return can_offer_draw(model) && model->state.step == SWAP2_SETTLED &&
           model->state.game.ply > (model->you == SIDE_O && !model->hot_seat);
}

static bool can_add_two(const Model *model)
{
    return model_must_choose(model) && swap2_offers(model->state.step, TAKE_MORE);
}

static bool is_offered_rematch(const Model *model)
{
    return model_is_offered(model) && !model_is_running(model);
}

static bool is_waiting(const Model *model)
{
    return model->place == PLACE_WAITING;
}

static bool can_go_to_menu(const Model *model)
{
    return model->place == PLACE_GAME && !model_is_playing(model);
}

/* No seat is kept in a game without a server. */
static bool loses_by_quitting(const Model *model)
{
    return model->options->local && model_is_playing(model);
}

static bool can_quit(const Model *model)
{
    return !loses_by_quitting(model);
}

static bool always(const Model *model G_GNUC_UNUSED)
{
    return true;
}

static const Binding BINDINGS[] = {
    {'y', ACTION_ASK, N_("y accept"), is_offered_draw, .ask = ASK_DRAW},
    {'y', ACTION_ASK, N_("y accept"), is_offered_rematch, .ask = ASK_REMATCH},
    /* Not y: an offer may take another's place while that key is on its way. */
    {'b', ACTION_ASK, N_("b allow the takeback"), is_offered_takeback, .ask = ASK_TAKEBACK},
    {'x', ACTION_CHOOSE, N_("x play as MARK"), model_must_choose, .take = TAKE_X},
    {'o', ACTION_CHOOSE, N_("o play as MARK"), model_must_choose, .take = TAKE_O},
    {'a', ACTION_CHOOSE, N_("a add two stones"), can_add_two, .take = TAKE_MORE},
    {'n', ACTION_ASK, N_("n decline"), model_is_offered, .ask = ASK_DECLINE},
    {'?', ACTION_ASK, N_("? hint"), can_get_hint, ASK_HINT, .confirmation = CONFIRM_NOTHING},
    {'d', ACTION_ASK, N_("d draw"), can_offer_draw, .ask = ASK_DRAW},
    {'b', ACTION_ASK, N_("b take back"), can_take_back, .ask = ASK_TAKEBACK},
    {'r', ACTION_ASK, N_("r resign"), model_is_playing, ASK_RESIGN, CONFIRM_YES,
     .question = N_("Resign? Type y:")},
    {'r', ACTION_ASK, N_("r rematch"), can_offer_rematch, .ask = ASK_REMATCH},
    {'r', ACTION_ASK, N_("r rematch"), is_offered_rematch, ASK_REMATCH, .unlisted = true},
    {'v', ACTION_REVIEW, N_("v replay"), .works = can_go_to_menu},
    {'t', ACTION_TALK, N_("t talk"), can_chat, .confirmation = CONFIRM_NOTHING},
    {'u', ACTION_ASK, N_("u mute"), can_mute, .ask = ASK_MUTE},
    {'u', ACTION_ASK, N_("u unmute"), can_unmute, .ask = ASK_UNMUTE},
    {'m', ACTION_ASK, N_("m menu"), can_go_to_menu, .ask = ASK_LEAVE},
    {'c', ACTION_ASK, N_("c cancel the game"), is_waiting, .ask = ASK_LEAVE},
    {'i', ACTION_GUIDE, N_("i rules"), .works = always},
    {'q', ACTION_QUIT, N_("q quit"), loses_by_quitting, .confirmation = CONFIRM_YES,
     .question = N_("Quit, and lose this game? Type y:")},
    {'q', ACTION_QUIT, N_("q quit"), .works = can_quit},
};

const Binding *keys_find(const Model *model, gunichar key)
{
    for (size_t i = 0; i < G_N_ELEMENTS(BINDINGS); i++)
        if (BINDINGS[i].key == key && BINDINGS[i].works(model))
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
    return g_string_free(label, FALSE);
}

char *keys_list(const Model *model)
{
    GString *keys = g_string_new(NULL);

    if (model_is_my_turn(model) && model->sending == CELL_NONE && !model_must_choose(model))
        g_string_append_printf(keys, "%s  ",
                               model_notation_for(model, &model->state.game.rules) ==
                                       NOTATION_LETTERS
                                   ? tr("Arrows move  Enter play  h8 type a cell")
                                   : tr("Arrows move  Enter play  1-9 type a cell"));
    else if (model->place == PLACE_GAME)
        g_string_append_printf(keys, "%s  ", tr("Arrows look"));
    if (model_is_my_turn(model) && keys_have_column_t(model) && can_chat(model))
        g_string_append_printf(keys, "%s  ", tr("T column t"));
    for (size_t i = 0; i < G_N_ELEMENTS(BINDINGS); i++) {
        g_autofree char *label = !BINDINGS[i].unlisted && BINDINGS[i].works(model)
                                     ? keys_label(model, &BINDINGS[i])
                                     : NULL;
        if (label)
            g_string_append_printf(keys, "%s  ", label);
    }
    return g_strchomp(g_string_free(keys, FALSE));
}
