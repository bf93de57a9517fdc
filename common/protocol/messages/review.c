#include "common/protocol/messages/review.h"

#include "common/base/json_writer.h"

static void put_variation(GString *out, const char *key, const Rules *rules,
                          const Variation *variation)
{
    json_write_key(out, key);
    encode_cells(out, rules, variation->moves, variation->length);
}

static Variation read_variation(const cJSON *json, const char *key, const Rules *rules)
{
    Variation variation = {0};

    for (const cJSON *item = decode_first(json, key);
         item && variation.length < VARIATION_MAX && decode_move(item, rules) != CELL_NONE;
         item = item->next)
        variation.moves[variation.length++] = decode_move(item, rules);
    return variation;
}

void review_encode(GString *out, const ReviewView *review)
{
    json_write_word(out, "game", *review->game ? review->game : NULL);
    rules_encode(out, &review->rules);
    if (review->first != SIDE_X)
        json_write_word(out, "first", SIDE_WORDS[review->first]);
    json_write_value(out, "moves", "[");
    for (const Judgement *move = review->moves; move < review->moves + review->count; move++) {
        json_write_value(out, NULL, "{");
        json_write_integer(out, "chance", move->chance);
        encode_cell(out, "best", &review->rules, move->best);
        json_write_word(out, "verdict", VERDICT_WORDS[move->verdict]);
        if (move->verdict != VERDICT_NONE) {
            json_write_word(out, "overlooked", TACTIC_WORDS[move->overlooked]);
            put_variation(out, "line", &review->rules, &move->line);
        }
        json_close_object(out);
    }
    json_close_array(out);
}

bool review_decode(const Decoder *decoder, ReviewView *review)
{
    Judgement *moves = decode_room(decoder, "moves", sizeof(Judgement));

    *review = (ReviewView){.rules = rules_decode(decoder->json),
                           .first = (Side)decode_word(decoder->json, "first", SIDE_WORDS, SIDE_X),
                           .moves = moves};
    if (!rules_valid(&review->rules))
        return false;
    for (const cJSON *item = decode_first(decoder->json, "moves"); item; item = item->next) {
        moves[review->count] =
            (Judgement){(int)decode_whole(json_get(item, "chance"), 100, 50),
                        decode_cell(json_get(item, "best"), &review->rules),
                        (MoveVerdict)decode_word(item, "verdict", VERDICT_WORDS, VERDICT_NONE),
                        (Tactic)decode_word(item, "overlooked", TACTIC_WORDS, TACTIC_NONE),
                        read_variation(item, "line", &review->rules)};
        if (moves[review->count++].best == CELL_NONE || review->count > PLIES_MAX)
            return false;
    }
    return !json_get_text(decoder->json, "game") ||
           decode_code(decoder->json, "game", review->game, sizeof review->game);
}

void analysis_view_set(AnalysisView *view, const Board *board)
{
    *view = (AnalysisView){board->rules, board_next_stone(board),
                           .best.final = board->outcome != BOARD_OPEN,
                           .result = result_of_board(board)};
    if (board->outcome == BOARD_OPEN)
        view->forbidden_count = board_forbidden(board, view->forbidden);
}

int analysis_view_chance(const AnalysisView *view)
{
    if (view->best.count > 0)
        return view->best.lines[0].chance;
    return view->result.winner == SIDE_NONE ? 50 : 100 * (view->result.winner == SIDE_X);
}

void analysis_encode(GString *out, const AnalysisView *view)
{
    rules_encode(out, &view->rules);
    json_write_word(out, "turn", SIDE_WORDS[view->turn]);
    json_write_integer(out, "chance", analysis_view_chance(view));
    json_write_integer(out, "depth", view->best.depth);
    json_write_bool(out, "final", view->best.final);
    result_encode(out, &view->rules, &view->result);
    json_write_key(out, "forbidden");
    encode_cells(out, &view->rules, view->forbidden, view->forbidden_count);
    json_write_value(out, "lines", "[");
    for (const AnalysisLine *line = view->best.lines; line < view->best.lines + view->best.count;
         line++) {
        json_write_value(out, NULL, "{");
        put_variation(out, "moves", &view->rules, &line->variation);
        json_write_integer(out, "chance", line->chance);
        if (line->winner != SIDE_NONE) {
            json_write_word(out, "winner", SIDE_WORDS[line->winner]);
            json_write_integer(out, "plies", line->plies);
        }
        json_close_object(out);
    }
    json_close_array(out);
}

bool analysis_decode(const Decoder *decoder, AnalysisView *view)
{
    const cJSON *json = decoder->json;
    BestLines *best = &view->best;

    *view = (AnalysisView){
        rules_decode(json), decode_side(json, "turn"),
        .best = {0, decode_int(json, "depth", 0), .final = decode_switch(json, "final")}};
    if (!rules_valid(&view->rules) || view->turn == SIDE_NONE)
        return false;
    for (const cJSON *item = decode_first(json, "lines"); item && best->count < ANALYSIS_LINES_MAX;
         item = item->next) {
        best->lines[best->count] = (AnalysisLine){
            read_variation(item, "moves", &view->rules),
            (int)decode_whole(json_get(item, "chance"), 100, 50), decode_side(item, "winner"),
            (int)decode_whole(json_get(item, "plies"), PLIES_MAX, 0)};
        if (best->lines[best->count++].variation.length == 0)
            return false;
    }
    return result_decode(json_get(json, "result"), &view->rules, &view->result);
}
