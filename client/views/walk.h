/* The way through a game in a replay: along its main line, and into its variations. */
#ifndef INAROW_CLIENT_VIEWS_WALK_H
#define INAROW_CLIENT_VIEWS_WALK_H

#include "common/formats/builder.h"
#include "common/render/text_writer.h"

typedef struct {
    Record game;
    MoveTree *tree; /* NULL without variations and comments; it is borrowed */
    Record line;    /* the game as the chosen variations have it */
    bool on_main_line;
    int ply;
    NodeId nodes[PLIES_MAX + 1]; /* of that line, by ply */
} Walk;

void walk_init(Walk *walk, const Record *game, MoveTree *tree, int ply);
/* To a node of its tree, and onto the line that goes on from there. */
void walk_go(Walk *walk, NodeId node);

/* Puts the next alternative in place of the last move or, if that has none, of the next one. After
 * the last alternative comes the first. False if neither move has one. */
bool walk_vary(Walk *walk);
/* The comment and the alternatives at this ply, without ending the line. False if there are none.
 */
bool walk_describe(const Walk *walk, const TextWriter *writer);

#endif
