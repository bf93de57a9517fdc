#include "client/views/guide.h"

static const char *describe(Variant variant)
{
    switch (variant) {
    case VARIANT_FREESTYLE:
        return N_("freestyle: a longer line wins too.");
    case VARIANT_EXACT:
        return N_("exact: a longer line does not count.");
    case VARIANT_MISERE:
        return N_("misere: whoever makes a line loses.");
    case VARIANT_CARO:
        return N_(
            "caro: exactly five win, unless your opponent has a stone at both of their ends.");
    case VARIANT_CARO_LONG:
        return N_("caro_long: as caro, but six or more always win.");
    case VARIANT_RENJU:
    case VARIANT_UNKNOWN:
        break;
    }
    return N_("renju: the first side may not make two open threes, two fours, or six in a row with "
              "one stone. Such cells are marked with !.");
}

void guide_write_rules(const TextWriter *writer)
{
    write_line(writer,
               "Two players take turns to mark an empty cell, and %s begins. The first to have "
               "enough marks in a row, across, down or on a diagonal, wins: 3 in tic-tac-toe, and "
               "5 in gomoku. A full board is a draw.",
               writer->marks[SIDE_X]);
    write_end_line(writer);
    for (Variant variant = 0; variant < VARIANT_UNKNOWN; variant++)
        write_line(writer, "%s", i18n(writer->lang, describe(variant)));
    write_line(writer, "swap2: one player places three stones, and the other chooses a side, or "
                       "places two more and lets the first choose. So no one gains by beginning.");
    write_line(writer, "swap: one player places three stones, and the other chooses a side.");
    write_line(writer, "pro, long_pro: the first stone goes in the centre, and the third outside "
                       "the central 5x5 or 7x7 square.");
    write_line(writer, "taraguchi10, soosyrv8: the openings of renju competitions. The players may "
                       "change sides several times, and the game says what to do at each step. "
                       "After the sixth stone you may pass.");
    write_end_line(writer);
    write_line(writer, "A clock of 3+2 gives each player 3 minutes, and 2 seconds more for each "
                       "move. Whoever runs out of time loses.");
}

void guide_write_keys(const TextWriter *writer)
{
    write_line(writer, "To move: the arrows and Enter, a click, or type the cell and Enter.");
    write_line(
        writer,
        "A cell is its row and column, as 8 8, or its letter and its row from the bottom, as h8.");
    write_line(writer, "A letter acts only once you press Enter, so stray text does no harm. The "
                       "bottom lines list those that work now.");
    write_line(writer, "t (talk) and ? (hint) act at once. Esc cancels what you have typed.");
    write_line(writer, "[ ] is the cursor, ( ) the last move, and = = the winning line.");
}
