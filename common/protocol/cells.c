#include "common/protocol/cells.h"

#include "common/base/json_writer.h"
#include "common/protocol/decoder.h"
#include "common/protocol/vocabulary.h"

void encode_cell(GString *out, const char *key, const Rules *rules, Cell cell)
{
    if (cell < 0) {
        json_write_word(out, key, NULL);
        return;
    }
    json_write_value(out, key, "[");
    json_write_integer(out, NULL, rules_row(rules, cell));
    json_write_integer(out, NULL, rules_col(rules, cell));
    json_close_array(out);
}

Cell decode_cell(const cJSON *pair, const Rules *rules)
{
    if (!cJSON_IsArray(pair) || cJSON_GetArraySize(pair) != 2)
        return CELL_NONE;
    return rules_cell(rules, (int)decode_whole(cJSON_GetArrayItem(pair, 0), BOARD_SIZE_MAX, 0),
                      (int)decode_whole(cJSON_GetArrayItem(pair, 1), BOARD_SIZE_MAX, 0));
}

Cell decode_move(const cJSON *item, const Rules *rules)
{
    return (Cell)(cJSON_IsNull(item) ? CELL_PASS : decode_cell(item, rules));
}

void encode_cells(GString *out, const Rules *rules, const Cell *cells, int count)
{
    json_write_literal(out, "[");
    for (int i = 0; i < count; i++)
        encode_cell(out, NULL, rules, cells[i]);
    json_close_array(out);
}

bool decode_moves(const cJSON *moves, Board *board)
{
    if (!cJSON_IsArray(moves))
        return false;
    for (const cJSON *item = moves->child; item; item = item->next) {
        const Cell cell = decode_move(item, &board->rules);

        if (!board_can_play(board, cell))
            return false;
        board_play(board, cell);
    }
    return true;
}

void encode_proposals(GString *out, const char *key, const Rules *rules, const Proposals *proposals)
{
    json_write_key(out, key);
    encode_cells(out, rules, proposals->cells, proposals->count);
}

Proposals decode_proposals(const cJSON *list, const Rules *rules)
{
    Proposals proposals = {0};

    for (const cJSON *pair = cJSON_IsArray(list) ? list->child : NULL; pair; pair = pair->next)
        if (decode_cell(pair, rules) != CELL_NONE && proposals.count < PROPOSALS_MAX)
            proposals.cells[proposals.count++] = decode_cell(pair, rules);
    return proposals;
}

void encode_board(GString *out, const Rules *rules, const uint8_t *marks)
{
    const int cols = rules->cols;

    json_write_value(out, "board", "[");
    for (int row = 0; row < rules->rows; row++) {
        char *at = json_write_begin_value(out, NULL, (size_t)cols + 2);

        *at++ = '"';
        for (int col = 0; col < cols; col++)
            *at++ = "xo."[*marks++];
        *at++ = '"';
        json_write_end(out, at);
    }
    json_close_array(out);
}

bool decode_board(const cJSON *rows, const Rules *rules, uint8_t *marks)
{
    if (!cJSON_IsArray(rows) || cJSON_GetArraySize(rows) != rules->rows)
        return false;
    for (const cJSON *row = rows->child; row; row = row->next) {
        const char *text = cJSON_GetStringValue(row);

        if (!text || strlen(text) != (size_t)rules->cols || text[strspn(text, "xo.")])
            return false;
        for (; *text; text++)
            *marks++ = *text == '.' ? SIDE_NONE : *text == 'x' ? SIDE_X : SIDE_O;
    }
    return true;
}

void encode_position(GString *out, const Rules *rules, const uint8_t *marks, Side turn)
{
    json_write_literal(out, "{");
    encode_board(out, rules, marks);
    json_write_word(out, "turn", SIDE_WORDS[turn]);
    json_close_object(out);
}

bool decode_position(const cJSON *position, Board *board)
{
    const Side turn = decode_side(position, "turn");
    uint8_t marks[CELLS_MAX] = {0};

    if (turn == SIDE_NONE || !decode_board(json_get(position, "board"), &board->rules, marks))
        return false;
    for (Cell cell = 0; cell < rules_cell_count(&board->rules); cell++)
        if (marks[cell] != SIDE_NONE)
            board_give_stone(board, cell, marks[cell]);
    board_give_turn(board, turn);
    return true;
}
