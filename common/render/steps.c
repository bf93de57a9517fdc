#include "common/render/steps.h"

#include "common/render/drawing.h"
#include "common/render/phrase.h"

const char *steps_title(const TextWriter *writer, Opening opening)
{
    static const char *const titles[OPENING_UNKNOWN + 1] = {
        [OPENING_FREE] = N_("The opening"),   [OPENING_SWAP2] = N_("Swap2"),
        [OPENING_SWAP] = N_("Swap"),          [OPENING_PRO] = N_("Pro"),
        [OPENING_LONG_PRO] = N_("Long pro"),  [OPENING_TARAGUCHI10] = N_("Taraguchi-10"),
        [OPENING_SOOSYRV8] = N_("Soosyrv-8"), [OPENING_UNKNOWN] = N_("The opening"),
    };

    return i18n(writer->lang, titles[opening]);
}

static void put_own_stone(const TextWriter *writer, const State *state)
{
    const Zone zone = state->due.zone;
    const int side = 2 * zone.distance + 1;
    const char *stone = writer->marks[state->stone];
    const Rules *rules = &state->game.rules;

    if (zone.kind == ZONE_WITHIN && zone.distance == 0)
        write_text(writer, "place %s in the centre, at %s.", stone,
                   phrase_cell(writer, rules, rules_centre(rules)).text);
    else if (zone.kind != ZONE_ANYWHERE)
        write_text(writer,
                   zone.kind == ZONE_WITHIN
                       ? N_("place %s inside the central %dx%d square, on a %s.")
                       : N_("place %s outside the central %dx%d square, on a %s."),
                   stone, side, side, MARK_ALLOWED);
    else if (state->due.left > 1)
        write_text(writer, "place %d more stones, now %s.", state->due.left, stone);
    else
        write_text(writer, "place %s anywhere.", stone);
    if (!state->game.unsettled || (zone.kind == ZONE_WITHIN && zone.distance == 0))
        return;
    g_string_append_c(writer->out, ' ');
    write_text(writer, "Keep the position balanced: your opponent then chooses a side.");
}

static void put_own_choice(const TextWriter *writer, const State *state)
{
    const Due *due = &state->due;

    write_text(writer, "take the side that you like better; %s moves next.",
               writer->marks[state->stone]);
    if (due->count > 0 || due_offers(*due, TAKE_MORE) || due_offers(*due, TAKE_PROPOSE))
        g_string_append_c(writer->out, ' ');
    if (due->count > 0)
        write_text(writer, "%s must propose fifth stones, %d in all, and %s picks one of them.",
                   writer->marks[SIDE_X], due->count, writer->marks[SIDE_O]);
    else if (due_offers(*due, TAKE_MORE))
        write_text(writer, "Or add two stones, and let your opponent choose.");
    else if (due_offers(*due, TAKE_PROPOSE))
        write_text(
            writer,
            "Or keep %s for good: then you propose ten fifth stones, and your opponent picks one.",
            writer->marks[SIDE_X]);
}

static void put_own_step(const TextWriter *writer, const State *state)
{
    const char *x = writer->marks[SIDE_X];

    if (state->due.kind == STEP_CHOOSE)
        put_own_choice(writer, state);
    else if (state->due.kind == STEP_DECLARE)
        write_text(writer,
                   "declare how many fifth stones %s must propose, from 1 to %d. More is harder "
                   "for %s, and your opponent then chooses a side.",
                   x, state->due.count, x);
    else if (state->due.kind == STEP_PROPOSE)
        write_text(writer,
                   "propose a cell for the fifth stone (%d to go). Your opponent picks the worst "
                   "for you, so each must be good.",
                   state->due.left);
    else if (state->due.kind == STEP_PICK)
        write_text(writer,
                   "pick the numbered cell that is worst for %s. Its fifth stone goes there, and "
                   "then you move.",
                   x);
    else
        put_own_stone(writer, state);
}

void steps_describe(const TextWriter *writer, const State *state)
{
    static const char *const others[] = {
        [STEP_PLACE] = N_("%s is placing a stone."),
        [STEP_CHOOSE] = N_("%s is choosing a side."),
        [STEP_DECLARE] = N_("%s is declaring how many fifth stones are to be proposed."),
        [STEP_PROPOSE] = N_("%s is proposing cells for the fifth stone."),
        [STEP_PICK] = N_("%s is picking one of the numbered cells for the fifth stone."),
        [STEP_UNKNOWN] = N_("%s has a step to take that needs a newer inarow."),
    };

    write_text(writer, "%s: ", steps_title(writer, state->game.rules.opening));
    if (state->due.kind != STEP_UNKNOWN && (state->turn == writer->you || writer->for_both))
        put_own_step(writer, state);
    else
        write_text(writer, others[state->due.kind],
                   phrase_player(writer, &state->game.players[state->turn]).text);
}
