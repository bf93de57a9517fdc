/* Cells, lists of moves and positions in JSON. */
#ifndef INAROW_COMMON_PROTOCOL_CELLS_H
#define INAROW_COMMON_PROTOCOL_CELLS_H

#include "common/base/json.h"
#include "common/rules/board.h"

/* No cell, and a pass, are null. */
void encode_cell(GString *out, const char *key, const Rules *rules, Cell cell);
/* CELL_NONE unless it is a cell of the board. */
Cell decode_cell(const cJSON *pair, const Rules *rules);
/* The same, but null is a pass. */
Cell decode_move(const cJSON *item, const Rules *rules);
/* Appends `[[2,2],[1,1]]`. */
void encode_cells(GString *out, const Rules *rules, const Cell *cells, int count);
/* Plays such a list on the board. False at the first that is no legal move. */
bool decode_moves(const cJSON *moves, Board *board);
void encode_proposals(GString *out, const char *key, const Rules *rules,
                      const Proposals *proposals);
Proposals decode_proposals(const cJSON *list, const Rules *rules);
void encode_board(GString *out, const Rules *rules, const uint8_t *marks);
bool decode_board(const cJSON *rows, const Rules *rules, uint8_t *marks);
/* Appends `{"board":[…],"turn":"o"}`. */
void encode_position(GString *out, const Rules *rules, const uint8_t *marks, Side turn);
/* Gives it to a board without moves. */
bool decode_position(const cJSON *position, Board *board);

#endif
