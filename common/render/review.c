#include "common/render/review.h"

#include "common/render/phrase.h"

enum { GRAPH_ROWS = 5, GRAPH_WIDTH = 70, AXIS_WIDTH = 6, CHANCE_A_ROW = 100 / (GRAPH_ROWS - 1) };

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

void phrase_judgement(const TextWriter *writer, const ReviewView *review, int ply)
{
    static const char *const faults[] = {N_("%s made a mistake. Better was %s."),
                                         N_("%s missed a win, with %s."),
                                         N_("%s's move loses. Better was %s.")};
    const Judgement *move = &review->moves[ply];

    if (move->verdict != VERDICT_NONE) {
        write_text(writer, faults[move->verdict], writer->marks[stone_after(review->first, ply)],
                   phrase_cell(writer, &review->rules, move->best).text);
        g_string_append_c(writer->out, ' ');
    }
    write_text(writer, "Chances for %s: %d%%.", writer->marks[SIDE_X], move->chance);
}

void narrate_review(const TextWriter *writer, const ReviewView *review)
{
    int faults = 0;

    if (review->count == 0) {
        write_line(writer, "No moves yet.");
        return;
    }
    write_line(writer, "Chances for %s in game %s, move by move:", writer->marks[SIDE_X],
               review->game);
    put_graph(writer, review);
    write_line(writer, "From move 1 to move %d; ! marks a turning point.", review->count);
    for (int ply = 0; ply < review->count; ply++) {
        if (review->moves[ply].verdict == VERDICT_NONE)
            continue;
        g_string_append_printf(writer->out, "%3d  ", ply + 1);
        phrase_judgement(writer, review, ply);
        write_end_line(writer);
        faults++;
    }
    if (faults == 0)
        write_line(writer, "The computer finds no fault.");
}
