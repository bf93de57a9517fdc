#include "common/render/review.h"

#include "common/render/phrase.h"

enum {
    MOVES_SHOWN = 13,
    GRAPH_ROWS = 5,
    GRAPH_WIDTH = 70,
    AXIS_WIDTH = 6,
    CHANCE_A_ROW = 100 / (GRAPH_ROWS - 1)
};

/* A column stands for several moves where there are many, and shows the last. */
static void put_graph(const TextWriter *writer, const ReviewView *review)
{
    const int width =
        writer->width > AXIS_WIDTH ? MIN(writer->width - AXIS_WIDTH, GRAPH_WIDTH) : GRAPH_WIDTH;
    const int stride = (review->count + width - 1) / width;

    for (int row = GRAPH_ROWS - 1; row >= 0; row--) {
        g_string_append_printf(writer->out, "%3d%% |", row * CHANCE_A_ROW);
        for (int first = 0; first < review->count; first += stride) {
            const int last = MIN(first + stride, review->count) - 1;
            bool has_fault = false;

            for (int ply = first; ply <= last; ply++)
                has_fault |= review->moves[ply].verdict != VERDICT_NONE;
            const bool is_here =
                (review->moves[last].chance + CHANCE_A_ROW / 2) / CHANCE_A_ROW == row;
            g_string_append_c(writer->out, is_here                 ? (has_fault ? '!' : 'o')
                                           : row == GRAPH_ROWS / 2 ? '-'
                                                                   : ' ');
        }
        write_end_line(writer);
    }
}

static void put_overlooked(const TextWriter *writer, const Judgement *move)
{
    static const char *const tactics[] = {
        [TACTIC_LINE] = N_("a line completed with the next stone"),
        [TACTIC_OPEN_THREE] = N_("an open three"),
        [TACTIC_DOUBLE_FOUR] = N_("a double four"),
        [TACTIC_FOUR_THREE] = N_("a four and three"),
        [TACTIC_DOUBLE_THREE] = N_("a double three"),
        [TACTIC_FORBIDDEN] = N_("a four whose block is forbidden"),
        [TACTIC_FOURS] = N_("a win by fours"),
        [TACTIC_FORCED_WIN] = N_("a forced win"),
    };

    if (move->overlooked == TACTIC_NONE)
        return;
    write_text(writer,
               move->verdict == VERDICT_MISSED_WIN ? N_("The win was %s.")
                                                   : N_("The danger was %s."),
               i18n(writer->lang, tactics[move->overlooked]));
    g_string_append_c(writer->out, ' ');
}

static void put_verdict(const TextWriter *writer, const ReviewView *review, int ply,
                        bool names_better)
{
    static const char *const faults[] = {N_("%s made a mistake."), N_("%s missed a win."),
                                         N_("%s's move loses.")};
    const Judgement *move = &review->moves[ply];

    if (move->verdict != VERDICT_NONE) {
        write_text(writer, faults[move->verdict], writer->marks[stone_after(review->first, ply)]);
        g_string_append_c(writer->out, ' ');
        put_overlooked(writer, move);
    }
    if (move->verdict != VERDICT_NONE && names_better) {
        write_text(writer, "Better was %s.", phrase_cell(writer, &review->rules, move->best).text);
        g_string_append_c(writer->out, ' ');
    }
    write_text(writer, "Chances for %s: %d%%.", writer->marks[SIDE_X], move->chance);
}

void phrase_judgement(const TextWriter *writer, const ReviewView *review, int ply)
{
    put_verdict(writer, review, ply, true);
}

void phrase_lesson(const TextWriter *writer, const ReviewView *review, int ply)
{
    put_verdict(writer, review, ply, false);
}

void narrate_review(const TextWriter *writer, const ReviewView *review)
{
    int faults = 0;

    if (review->count == 0) {
        write_line(writer, "No moves yet.");
        return;
    }
    if (*review->game)
        write_line(writer, "Chances for %s in game %s, move by move:", writer->marks[SIDE_X],
                   review->game);
    else
        write_line(writer, "Chances for %s, move by move:", writer->marks[SIDE_X]);
    put_graph(writer, review);
    write_line(writer, "From move 1 to move %d; ! marks a turning point.", review->count);
    for (int ply = 0; ply < review->count; ply++) {
        if (review->moves[ply].verdict == VERDICT_NONE)
            continue;
        g_string_append_printf(writer->out, "%3d  ", ply + 1);
        phrase_judgement(writer, review, ply);
        write_end_line(writer);
        if (review->moves[ply].line.length > 1) {
            g_string_append(writer->out, "     ");
            write_text(writer, "The line: ");
            phrase_variation(writer, &review->rules, &review->moves[ply].line, MOVES_SHOWN);
            write_end_line(writer);
        }
        faults++;
    }
    if (faults == 0)
        write_line(writer, "The computer finds no fault.");
}

Label phrase_prospect(const TextWriter *writer, const AnalysisLine *line)
{
    Label label;

    if (line->winner == SIDE_NONE)
        g_snprintf(label.text, sizeof label.text, "%s %d%%", writer->marks[SIDE_X], line->chance);
    else
        g_snprintf(label.text, sizeof label.text, i18n(writer->lang, "%s wins in %d"),
                   writer->marks[line->winner], (line->plies + 1) / 2);
    return label;
}

void phrase_variation(const TextWriter *writer, const Rules *rules, const Variation *variation,
                      int most)
{
    const char *between = writer->notation == NOTATION_LETTERS ? " " : ", ";

    for (int ply = 0; ply < MIN(variation->length, most); ply++)
        g_string_append_printf(writer->out, "%s%s", ply > 0 ? between : "",
                               phrase_cell(writer, rules, variation->moves[ply]).text);
    if (variation->length > most)
        g_string_append(writer->out, " ...");
}

void narrate_analysis(const TextWriter *writer, const AnalysisView *view)
{
    if (view->best.count == 0) {
        write_line(writer, "The game is over.");
        return;
    }
    write_line(writer, "The best for %s, and what would follow:", writer->marks[view->turn]);
    for (const AnalysisLine *line = view->best.lines; line < view->best.lines + view->best.count;
         line++) {
        g_string_append_printf(writer->out, "  %s: ", phrase_prospect(writer, line).text);
        phrase_variation(writer, &view->rules, &line->variation,
                         line->winner == SIDE_NONE ? MOVES_SHOWN : VARIATION_MAX);
        write_end_line(writer);
    }
}

Label phrase_puzzle_title(const TextWriter *writer, const PuzzleView *puzzle)
{
    Label label;

    g_snprintf(label.text, sizeof label.text, i18n(writer->lang, "Puzzle %d, difficulty %d of %d"),
               puzzle->number, puzzle->difficulty, DIFFICULTY_MAX);
    return label;
}

void phrase_puzzle(const TextWriter *writer, const State *state)
{
    const PuzzleView *puzzle = &state->puzzle;
    const Side solver = state->game.players[SIDE_X].computer == LEVEL_NONE ? SIDE_X : SIDE_O;

    if (state->result.reason == REASON_LINE)
        write_text(writer, "Solved!");
    else if (state->result.reason == REASON_MISSED)
        write_text(writer, "That move does not win in time.");
    else if (state->game.status == STATUS_OVER)
        write_text(writer, "You have given up this puzzle.");
    else
        write_text(writer,
                   i18n_plural(writer->lang, "%s makes five in a row in %d move.",
                               "%s forces five in a row in %d moves.", puzzle->moves_left),
                   writer->marks[solver], puzzle->moves_left);
}
