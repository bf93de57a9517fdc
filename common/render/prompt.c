#include "common/render/prompt.h"

#include "common/base/i18n.h"

static bool has(ActionSet actions, Action action)
{
    return actions >> action & 1;
}

static void put_offer(const TextWriter *writer, OfferKind kind)
{
    if (kind >= OFFER_NONE)
        write_line(writer, "Type decline to turn it down.");
    else
        write_line(writer, "Type %s to accept, or decline.", OFFER_WORDS[kind]);
}

static void put_wait(const TextWriter *writer, const State *state, ActionSet actions)
{
    static const Action listed[] = {ACTION_DRAW, ACTION_TAKEBACK, ACTION_RESIGN};
    g_autoptr(GString) words = g_string_new(NULL);

    for (size_t i = 0; i < G_N_ELEMENTS(listed); i++)
        if (has(actions, listed[i]))
            g_string_append_printf(words, "%s, ", ACTION_WORDS[listed[i]]);
    if (state->due.kind == STEP_FREE)
        write_text(writer, "Waiting for %s to move (say TEXT, %shelp).", writer->marks[state->turn],
                   words->str);
    else
        write_text(writer, "Waiting for your opponent (say TEXT, %shelp).", words->str);
}

char *prompt_in_game(const TextWriter *writer, const State *state, Side you, ActionSet actions)
{
    TextWriter own = *writer;

    own.out = g_string_new(NULL);
    writer = &own;
    if (has(actions, ACTION_DECLINE))
        put_offer(writer, state->offer.kind);
    if (you == SIDE_NONE)
        write_text(writer, "You are watching (say TEXT, record, leave, help).");
    else if (has(actions, ACTION_CHOOSE))
        write_text(writer,
                   due_offers(state->due, TAKE_MORE)
                       ? N_("Type choose x to play %s, choose o to play %s, or choose more:")
                       : N_("Type choose x to play %s, or choose o to play %s:"),
                   writer->marks[SIDE_X], writer->marks[SIDE_O]);
    else if (has(actions, ACTION_MOVE))
        write_text(writer,
                   writer->notation == NOTATION_LETTERS ? N_("Your move as %s (letter and number):")
                                                        : N_("Your move as %s (row col):"),
                   writer->marks[state->stone]);
    else
        put_wait(writer, state, actions);
    return g_string_free(own.out, FALSE);
}
