/* A game with its variations and comments. A node is an index, and stands for the position after
 * its move. A node's first child goes on with its line. */
#ifndef INAROW_COMMON_RULES_MOVE_TREE_H
#define INAROW_COMMON_RULES_MOVE_TREE_H

#include <glib.h>

#include "common/rules/geometry.h"

typedef int32_t NodeId;
enum { NODE_NONE = -1, NODE_ROOT = 0 };

typedef struct {
    NodeId parent;
    NodeId first_child;
    NodeId next_sibling;
    Cell move;
    int16_t ply;
    char *comment; /* or NULL */
} TreeNode;

/* Of TreeNode; a parent comes before its children. It is counted by references. */
typedef GArray MoveTree;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MoveTree, g_array_unref)

MoveTree *move_tree_new(void);
/* Each move's node is its number, from 1. */
MoveTree *move_tree_of_line(const Cell *moves, int count);
MoveTree *move_tree_copy(const MoveTree *tree);

/* The child with that move, which is made if there is none. */
NodeId move_tree_add(MoveTree *tree, NodeId parent, Cell move);
/* Adds a line to the node's comment. Whatever could steer a terminal becomes '?'. */
void move_tree_comment(MoveTree *tree, NodeId node, const char *text);
/* The end of the node's line. */
NodeId move_tree_leaf(const MoveTree *tree, NodeId node);
/* Fills in the nodes from the root to this one, by ply. Returns its ply. */
int move_tree_path(const MoveTree *tree, NodeId node, NodeId path[PLIES_MAX + 1]);
/* The next in depth-first order, or NODE_NONE. */
NodeId move_tree_next(const MoveTree *tree, NodeId node);

static inline TreeNode *move_tree_at(const MoveTree *tree, NodeId node)
{
    return &g_array_index(tree, TreeNode, node);
}

#endif
