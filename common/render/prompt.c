#include "common/render/prompt.h"

#include "common/base/i18n.h"
#include "common/render/phrase.h"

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
    if (state->game.control.turn_ms > 0)
        write_text(writer,
                   "It is your opponent's turn. You can leave; your seat is kept (say TEXT, "
                   "%smine, help).",
                   words->str);
    else if (state->due.kind == STEP_FREE)
        write_text(writer, "Waiting for %s to move (say TEXT, %shelp).", writer->marks[state->turn],
                   words->str);
    else
        write_text(writer, "Waiting for your opponent (say TEXT, %shelp).", words->str);
}

static void put_choices(const TextWriter *writer, Due due)
{
    const char *other = NULL;

    for (Take take = TAKE_O + 1; take < TAKES; take++)
        other = due_offers(due, take) ? TAKE_WORDS[take] : other;
    if (other)
        write_text(writer, "Type choose x to play %s, choose o to play %s, or choose %s:",
                   writer->marks[SIDE_X], writer->marks[SIDE_O], other);
    else
        write_text(writer,
                   "Type choose x to play %s, or choose o to play %s:", writer->marks[SIDE_X],
                   writer->marks[SIDE_O]);
}

static void put_proposals(const TextWriter *writer, const State *state)
{
    g_autoptr(GString) cells = g_string_new(NULL);

    for (int i = 0; i < state->due.proposed.count; i++)
        g_string_append_printf(
            cells, "%s%s", i > 0 ? ", " : "",
            phrase_cell(writer, &state->game.rules, state->due.proposed.cells[i]).text);
    write_text(writer, "Type the cell that you pick (%s):", cells->str);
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
        put_choices(writer, state->due);
    else if (has(actions, ACTION_DECLARE))
        write_text(writer, "Type declare and a number from 1 to %d:", state->due.count);
    else if (has(actions, ACTION_MOVE) && state->due.kind == STEP_PICK)
        put_proposals(writer, state);
    else if (has(actions, ACTION_MOVE) && state->due.kind == STEP_PROPOSE)
        write_text(writer, "Type the cell that you propose:");
    else if (has(actions, ACTION_MOVE) && state->puzzle.number > 0)
        write_text(writer,
                   "Your move as %s (a cell, hint or solution):", writer->marks[state->stone]);
    else if (has(actions, ACTION_PASS))
        write_text(writer, "Your move as %s (a cell, or pass):", writer->marks[state->stone]);
    else if (has(actions, ACTION_MOVE))
        write_text(writer,
                   writer->notation == NOTATION_LETTERS ? N_("Your move as %s (letter and number):")
                                                        : N_("Your move as %s (row col):"),
                   writer->marks[state->stone]);
    else
        put_wait(writer, state, actions);
    return g_string_free(own.out, FALSE);
}
