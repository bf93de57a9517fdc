/* An analysis board: a tree of moves that the player grows, and the computer's view of the position
 * that is shown. It thinks in this process, so it needs no server. */
#ifndef INAROW_CLIENT_VIEWS_STUDY_H
#define INAROW_CLIENT_VIEWS_STUDY_H

#include "client/views/walk.h"
#include "common/computer/analysis.h"

typedef struct Study {
    Walk walk; /* it owns the tree */
    Engine *engine;
    Analysis *analysis;    /* NULL where the game is over */
    NodeId analysed;       /* the node that this is of */
    bool is_unsaved;       /* the player has added to it since it was opened or saved */
    struct Study *earlier; /* the board before stones were set up, or NULL */
} Study;

/* It copies the tree, which may be NULL. */
Study *study_new(const Record *record, const MoveTree *tree, NodeId node);
Study *study_new_empty(const Rules *rules);
void study_free(Study *study);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Study, study_free)

Board *study_board(const Study *study);

/* Adds the move to the tree, and goes there. False if it is not legal. */
bool study_play(Study *study, Cell cell);

/* Adds the moves as far as they are legal, and makes them the line ahead. */
void study_add_line(Study *study, const Variation *line);

/* A new study that begins with the shown position, but for this mark on the cell, or with CELL_NONE
 * the other side to move. It takes over this one. NULL if that would finish the game. */
Study *study_set_up(Study *study, Cell cell, Side mark);

/* Frees the study, and returns the one before it. */
Study *study_undo_set_up(Study *study);

/* Looks deeper into the shown position. False once it has looked for long enough. */
bool study_think(Study *study);

/* NULL until it has thought about the shown position. */
const BestLines *study_best(const Study *study);

void study_comment(Study *study, const char *text);

/* Whether it has more than its first position. */
bool study_has_tree(const Study *study);

/* With the boards before it. Returns new sentences on how it went. */
char *study_save(Study *latest);

/* This board, or one before it. */
bool study_is_unsaved(const Study *study);

#endif
