#include "client/views/guide.h"

void guide_write_rules(const TextWriter *writer)
{
    write_line(writer,
               "Two players take turns to mark an empty cell, and %s begins. The first to have "
               "enough marks in a row, across, down or on a diagonal, wins: 3 in tic-tac-toe, and "
               "5 in gomoku. A full board is a draw.",
               writer->marks[SIDE_X]);
    write_end_line(writer);
    write_line(writer, "freestyle: a longer line wins too.");
    write_line(writer, "exact: a longer line does not count.");
    write_line(writer, "misere: whoever makes a line loses.");
    write_end_line(writer);
    write_line(writer, "A clock of 3+2 gives each player 3 minutes, and 2 seconds more for each "
                       "move. Whoever runs out of time loses.");
}

void guide_write_keys(const TextWriter *writer)
{
    write_line(writer, "To move: the arrows and Enter, a click, or type the cell and Enter.");
    write_line(writer, "A letter acts only once you press Enter, so stray text does no harm. The "
                       "bottom lines list those that work now.");
    write_line(writer, "t (talk) and ? (hint) act at once. Esc cancels what you have typed.");
    write_line(writer, "[ ] is the cursor, ( ) the last move, and = = the winning line.");
}
