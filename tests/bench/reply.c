#include "tests/bench/reply.h"

#include <stdlib.h>
#include <string.h>

#include "tests/bench/subject.h"

static const char *const SIDES[] = {"\"x\"", "\"o\"", "null"};

const char *reply_field(const char *line, const char *start)
{
    const char *found = strstr(line, start);

    if (!found)
        bench_fail("no %s in %s", start, line);
    return found + strlen(start);
}

static bool has(const char *line, const char *start, const char *value)
{
    return strncmp(reply_field(line, start), value, strlen(value)) == 0;
}

static bool has_marks(const char *line, const Board *board)
{
    const char *mark = reply_field(line, "\"board\":[");

    for (Cell cell = 0; cell < rules_cell_count(&board->rules); cell++) {
        mark += strspn(mark, "\",");
        if (*mark++ != "xo."[board->marks[cell]])
            return false;
    }
    return true;
}

static bool has_outcome(const char *line, const Board *board)
{
    if (board->outcome == BOARD_OPEN)
        return has(line, "\"status\":\"", "playing") && has(line, "\"result\":", "null") &&
               has(line, "\"turn\":", SIDES[board_turn(board)]);
    return has(line, "\"status\":\"", "over") && has(line, "\"turn\":", "null") &&
           has(line, "\"winner\":", SIDES[board_winner(board)]) &&
           has(line, "\"reason\":\"", board->outcome == BOARD_LINE ? "line" : "full");
}

void reply_check_state(const char *line, const char *id, const Board *board, Side reader)
{
    if (strtol(reply_field(line, "\"ply\":"), NULL, 10) != board->ply ||
        !has(line, "\"game\":\"", id) || !has(line, "\"you\":", SIDES[reader]) ||
        !has_marks(line, board) || !has_outcome(line, board))
        bench_fail("not the state after %d moves: %s", board->ply, line);
}
