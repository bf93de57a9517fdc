#include "common/protocol/messages/review.h"

#include "common/base/json_writer.h"

void review_encode(GString *out, const ReviewView *review)
{
    json_write_word(out, "game", review->game);
    rules_encode(out, &review->rules);
    if (review->first != SIDE_X)
        json_write_word(out, "first", SIDE_WORDS[review->first]);
    json_write_value(out, "moves", "[");
    for (const Judgement *move = review->moves; move < review->moves + review->count; move++) {
        json_write_value(out, NULL, "{");
        json_write_integer(out, "chance", move->chance);
        encode_cell(out, "best", &review->rules, move->best);
        json_write_word(out, "verdict", VERDICT_WORDS[move->verdict]);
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
                        (MoveVerdict)decode_word(item, "verdict", VERDICT_WORDS, VERDICT_NONE)};
        if (moves[review->count++].best == CELL_NONE || review->count > PLIES_MAX)
            return false;
    }
    return decode_code(decoder->json, "game", review->game, sizeof review->game);
}
